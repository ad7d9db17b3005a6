use anyhow::{Result, ensure};
use chainward::{Error, Project};

use super::Usage;

/// The option by which every run command names its run.
#[derive(clap::Args)]
pub struct RunChoice {
    /// The run, by the start of its id [default: this session's, or the only active one]
    #[arg(long, value_name = "ID")]
    run: Option<String>,
}

impl RunChoice {
    pub fn id(&self) -> Option<&str> {
        self.run.as_deref()
    }

    /// The run named by the option, or else by an argument.
    pub fn or<'a>(&'a self, argument: Option<&'a str>) -> Option<&'a str> {
        self.id().or(argument)
    }

    /// Reads the arguments of `COMMAND [ID] [TEXT]` as a run and a text.
    pub fn with_text(
        &self,
        words: &[String],
        project: &Project,
    ) -> Result<(Option<String>, String)> {
        // A mistyped id must not pass for a summary, nor "added" for an id.
        let is_id = |word: &str| {
            word.bytes().all(|byte| byte.is_ascii_hexdigit())
                && (word.len() >= 8
                    || word.bytes().any(|byte| byte.is_ascii_digit())
                    || !matches!(project.find_run(word), Err(Error::UnknownRun(_))))
        };
        let (id, text) = match words {
            [id, text] => (Some(id), text.as_str()),
            [word] if self.run.is_none() && is_id(word) => (Some(word), ""),
            _ => (None, words.first().map_or("", String::as_str)),
        };
        ensure!(
            id.is_none() || self.run.is_none(),
            Usage("put the text in quotes, as one argument".to_owned())
        );
        Ok((id.or(self.run.as_ref()).cloned(), text.to_owned()))
    }
}
