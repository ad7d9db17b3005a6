use chainward_shell::Command;
use serde::{Deserialize, Serialize};

use crate::Facts;

/// A kind of shell command.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunPattern {
    /// The program, then its subcommands and flags.
    pub words: Vec<String>,
    /// It must get its input from one of these programs, if any are named.
    pub piped_from: Vec<String>,
    /// It must be run by one of these wrappers, if any are named.
    pub run_by: Vec<String>,
    /// A regular expression that its arguments, joined by spaces, must match.
    pub args: Option<String>,
}

impl RunPattern {
    pub(crate) fn matches(&self, command: &Command, _facts: &dyn Facts) -> bool {
        let Some((program, words)) = self.words.split_first() else { return false };
        *program == command.program
            && words.iter().all(|word| command.args.iter().any(|arg| arg.text == *word))
    }
}
