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

/// The same, for a command that also takes the run as its only argument.
#[derive(clap::Args)]
pub struct RunArgument {
    /// The run, by the start of its id
    #[arg(conflicts_with = "run")]
    id: Option<String>,
    #[command(flatten)]
    option: RunChoice,
}

impl RunArgument {
    pub fn id(&self) -> Option<&str> {
        self.option.id().or(self.id.as_deref())
    }
}

impl RunChoice {
    pub fn id(&self) -> Option<&str> {
        self.run.as_deref()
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
