use std::fmt;

use serde::{Deserialize, Serialize};

/// A fact that can be checked. It opens a gate or ends a step.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Evidence {
    /// The skill is loaded in the calling context. It holds if the skill is not installed.
    Skill(String),
    /// The file, relative to the root, was read whole. It holds if there is no such file.
    Read(String),
    /// A test failed, or the suite passed.
    Tests(TestGoal),
    /// A command ended with this exit code, on the present content.
    Command {
        /// Bash text, run at the root.
        run: String,
        /// The code that counts as success.
        exit_code: i32,
    },
    /// A file matches the glob.
    File {
        /// Relative to the root.
        glob: String,
        /// What the file must hold.
        contains: Option<TextPattern>,
        /// The file must have changed in this run.
        changed: bool,
    },
    /// The step with this id has ended.
    Step(String),
    /// All evidence under this name in [`Workflow::checks`](crate::Workflow::checks) holds.
    Capability(String),
    /// A person approved what this text describes.
    Approval(String),
    /// This CEL expression is true.
    If(String),
    /// The agent says that this is so. It is never more than [`Basis::Claimed`].
    Claim(String),
    /// Git shows that the work is set apart in this way.
    Isolation(Isolation),
}

/// The two things that a test run can prove.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TestGoal {
    /// A test that belongs to this task really fails.
    Fail,
    /// The whole suite passes, with the tests that failed.
    Pass,
}

/// What to look for in a file.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TextPattern {
    /// This very text.
    Literal(String),
    /// A match of this regular expression.
    Regex(String),
}

/// Where work happens, from the least set apart to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Isolation {
    /// Anywhere.
    Current,
    /// On a branch other than the default one.
    Branch,
    /// In a linked git worktree.
    Worktree,
}

/// Why a piece of evidence is believed, from the weakest ground to the firmest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    /// The agent said so.
    Claimed,
    /// A person said so.
    Approved,
    /// A hook saw it.
    Observed,
}

impl fmt::Display for Isolation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

impl fmt::Display for Basis {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// Reads as the end of "until ...".
impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Skill(name) => write!(f, "the skill {name} is loaded"),
            Self::Read(path) => write!(f, "{path} is read"),
            Self::Tests(TestGoal::Fail) => f.write_str("a test fails"),
            Self::Tests(TestGoal::Pass) => f.write_str("the tests pass"),
            Self::Command { run, exit_code: 0 } => write!(f, "`{run}` succeeds"),
            Self::Command { run, exit_code } => write!(f, "`{run}` exits with {exit_code}"),
            Self::File { glob, contains, changed } => {
                let name = as_written(glob);
                write!(f, "{name} {}", if *changed { "is changed" } else { "exists" })?;
                match contains {
                    Some(TextPattern::Literal(text)) => write!(f, " and contains `{text}`"),
                    Some(TextPattern::Regex(regex)) => write!(f, " and matches `{regex}`"),
                    None => Ok(()),
                }
            }
            Self::Step(id) => write!(f, "the step {id} is done"),
            Self::Capability(name) => write!(f, "{name} holds"),
            Self::Approval(what) => write!(f, "a person approves \"{what}\""),
            Self::If(condition) => write!(f, "`{condition}` is true"),
            Self::Claim(what) => write!(f, "\"{what}\" is claimed"),
            Self::Isolation(Isolation::Current) => f.write_str("the work is in this checkout"),
            Self::Isolation(Isolation::Branch) => f.write_str("the work is on its own branch"),
            Self::Isolation(Isolation::Worktree) => f.write_str("the work is in its own worktree"),
        }
    }
}

/// A glob as its author wrote it: `{docs,docs/**}` stands for a name that may be a folder.
pub(crate) fn as_written(glob: &str) -> &str {
    let alternatives =
        glob.strip_prefix('{').and_then(|rest| rest.strip_suffix("/**}")?.split_once(','));
    match alternatives {
        Some((file, folder)) if file == folder => file,
        _ if glob == "**" => "a file",
        _ => glob,
    }
}
