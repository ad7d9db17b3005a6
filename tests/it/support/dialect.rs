use std::path::PathBuf;

use serde_json::Value;

/// How one agent words what happens in a session.
pub trait Dialect: Sync {
    /// The argument of `chainward hook`.
    fn name(&self) -> &'static str;

    /// What the agent sets for its hooks and its shell.
    fn variables(&self, speaker: &Speaker) -> Vec<(&'static str, String)>;

    /// The payloads that the agent sends at this moment, in order; none if it has no such event.
    fn payloads(&self, speaker: &Speaker, moment: &Moment) -> Vec<Value>;
}

/// Who sends a payload, and from where.
#[derive(Clone)]
pub struct Speaker {
    pub session: String,
    pub subagent: Option<String>,
    pub attended: bool,
    pub root: PathBuf,
    pub cwd: PathBuf,
    pub home: PathBuf,
}

/// A point in a session at which hooks fire.
pub enum Moment<'a> {
    /// The session starts, from `startup`, `resume` or `clear`.
    Start(&'a str),
    Prompt(&'a str),
    Before {
        id: &'a str,
        act: &'a Act<'a>,
    },
    After {
        id: &'a str,
        act: &'a Act<'a>,
        ran: &'a Ran,
    },
    BatchEnd,
    Compact,
    /// The agent ends its turn, `again` if it was last refused.
    Stop {
        again: bool,
    },
    SubagentStart,
    SubagentStop {
        message: &'a str,
        again: bool,
    },
    End,
}

/// A tool call. Paths are absolute.
pub enum Act<'a> {
    Shell(&'a str),
    Write { path: PathBuf, text: &'a str },
    Edit { path: PathBuf, old: &'a str, new: &'a str },
    Read(PathBuf),
    Skill(&'a str),
    Tool { name: &'a str, input: Value },
}

/// What came of a tool call.
#[derive(Clone, Default)]
pub struct Ran {
    pub code: i32,
    /// A command's two streams in the order written, or the content of a file that was read.
    pub output: String,
    /// What a written file held before.
    pub original: Option<String>,
}
