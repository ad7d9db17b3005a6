use serde::{Deserialize, Serialize};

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
