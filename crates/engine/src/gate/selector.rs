use serde::{Deserialize, Serialize};

use super::{PathPattern, RunPattern};

/// Which effects a case applies to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Selector {
    /// Creating, changing or deleting a file that matches any of these.
    Write(Vec<PathPattern>),
    /// Reading a file that matches any of these.
    Read(Vec<PathPattern>),
    /// Running a command.
    Run(Box<RunPattern>),
    /// Any of these intents.
    Intent(Vec<Intent>),
    /// Calling a tool whose name matches any of these globs.
    Tool(Vec<String>),
}

/// What a command is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Intent {
    /// Recording a commit.
    Commit,
    /// Pushing commits.
    Push,
    /// Deploying or publishing.
    Deploy,
    /// Deleting files or branches.
    Delete,
}
