use std::path::Path;

use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, Error, UndefinedBehavior, path_loader};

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

    escape::as_markdown(&mut environment);
    environment.add_filter("shell", escape::shell);
    Ok(environment)
}
