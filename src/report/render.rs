use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, Error, UndefinedBehavior, Value, context};

use super::Report;
use crate::generate::escape;

/// The forms of a report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// One page, with no script and nothing to fetch.
    #[default]
    Html,
    /// A short block for a pull request.
    #[value(alias = "md")]
    Markdown,
}

impl Report {
    /// The report as a document, in which the run's own text is escaped.
    pub fn render(&self, format: Format) -> Result<String, Error> {
        let mut environment = Environment::new();
        let mut syntax = SyntaxConfig::builder();
        syntax.trim_blocks(true).lstrip_blocks(true).keep_trailing_newline(true);
        environment.set_syntax(syntax.build()?);
        environment.set_undefined_behavior(UndefinedBehavior::Strict);
        environment.add_filter("span", span);
        let (name, template) = match format {
            Format::Html => {
                environment.add_template("page.css", include_str!("templates/page.css"))?;
                ("page.html", include_str!("templates/page.html"))
            }
            Format::Markdown => {
                escape::as_markdown(&mut environment);
                ("block.md.j2", include_str!("templates/block.md.j2"))
            }
        };
        let picture = Value::from_safe_string(self.graph.svg());
        environment.render_named_str(name, template, context!(run => Serde(self), picture))
    }
}

fn span(seconds: u64) -> String {
    match (seconds / 3600, seconds / 60 % 60) {
        (0, 0) => format!("{seconds} s"),
        (0, minutes) => format!("{minutes} min"),
        (hours, minutes) => format!("{hours} h {minutes} min"),
    }
}
