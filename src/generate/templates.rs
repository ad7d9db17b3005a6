use std::path::Path;

use minijinja::syntax::SyntaxConfig;
use minijinja::{AutoEscape, Environment, Error, UndefinedBehavior, Value, path_loader};

use super::escape;

macro_rules! templates {
    ($($name:literal,)*) => { [$(($name, include_str!(concat!("templates/", $name))),)*] };
}

const BUILT_IN: [(&str, &str); 11] = templates![
    "en/skill.md.j2",
    "en/state-router.j2",
    "en/decision-points.j2",
    "en/guard.j2",
    "zh-CN/skill.md.j2",
    "zh-CN/state-router.j2",
    "zh-CN/decision-points.j2",
    "zh-CN/guard.j2",
    "scripts/state.sh.j2",
    "scripts/guard.sh.j2",
    "scripts/handoff.sh.j2",
];

/// The language of a skill's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    /// English.
    #[default]
    En,
    /// Simplified Chinese.
    #[value(name = "zh-CN", alias = "zh")]
    ZhCn,
}

impl Language {
    pub(super) fn tag(self) -> &'static str {
        match self {
            Self::En => "en",
            Self::ZhCn => "zh-CN",
        }
    }

    /// The source of a template that ships with chainward.
    pub fn template(self, name: &str) -> Option<&'static str> {
        let translated = format!("{}/{name}", self.tag());
        BUILT_IN.iter().find(|(path, _)| [name, &translated].contains(path)).map(|(_, text)| *text)
    }
}

/// The templates of a language, with those in `overrides` in place of the built-in ones.
///
/// Whatever a page prints is escaped as Markdown, unless a filter has escaped it otherwise.
pub(super) fn environment(
    language: Language,
    overrides: &Path,
) -> Result<Environment<'static>, Error> {
    let mut environment = Environment::new();
    let mut syntax = SyntaxConfig::builder();
    environment.set_syntax(syntax.trim_blocks(true).keep_trailing_newline(true).build()?);
    environment.set_undefined_behavior(UndefinedBehavior::Strict);

    let own = path_loader(overrides.to_owned());
    environment.set_loader(move |name| {
        let own = own(&format!("{}/{name}", language.tag()))?.or(own(name)?);
        let built_in = language.template(name.strip_prefix("built-in/").unwrap_or(name));
        let text = own.as_ref().map(minijinja::TemplateSource::source).or(built_in);
        Ok(text.map(super::artifact::tidy))
    });

    environment.set_auto_escape_callback(|name| {
        if name.ends_with(".sh.j2") {
            AutoEscape::None
        } else {
            AutoEscape::Custom("markdown".into())
        }
    });
    environment.set_formatter(|out, state, value| {
        let text = value.to_string();
        let is_verbatim = value.is_safe() || matches!(state.auto_escape(), AutoEscape::None);
        Ok(out.write_str(&if is_verbatim { text } else { escape::markdown(&text) })?)
    });
    let filters = [
        ("code", escape::code as fn(&str) -> String),
        ("cell", escape::cell),
        ("yaml", escape::yaml),
    ];
    for (name, filter) in filters {
        environment.add_filter(name, move |text: &str| Value::from_safe_string(filter(text)));
    }
    environment.add_filter("shell", escape::shell);
    Ok(environment)
}
