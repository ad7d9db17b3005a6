use serde::{Deserialize, Serialize};

use super::{Grant, Request, SessionEvent, State, Stray, Touch};
use crate::{Action, Agent, Author, Change, RunEvent, Start};

/// One thing that happened. The journal is a list of these, and [`State`] is their fold.
///
/// Their JSON is the stored format: add to it, and never rename or remove.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Record {
    /// Everything before, folded. A compacted journal begins with one.
    Checkpoint(Box<State>),
    /// A run began.
    Started(Box<Start>),
    /// The router's request whose id has this digest got the run with this id.
    Routed(u64, String),
    /// Something happened in the run with this id.
    Run(String, RunEvent),
    /// The finished run with this id has moved to the history.
    Archived(String),
    /// Something happened in the session with this id.
    Session(String, SessionEvent),
    /// Writes were let through, so the changes that follow are their session's.
    Touched(Vec<Touch>),
    /// The writes to these paths have been seen, or will not come.
    Untouched(Vec<String>),
    /// Files changed.
    Changed {
        /// The root of their work tree.
        tree: String,
        /// Who changed them.
        author: Author,
        /// How.
        changes: Vec<Change>,
    },
    /// The work tree with this root was scanned with nothing to compare it with.
    FirstScan(String),
    /// A call changed a file behind a closed gate.
    Strayed(Stray),
    /// The stray changes to these absolute paths no longer matter.
    StraysSettled(Vec<String>),
    /// The agent needs something that only a person can give.
    Requested(Request),
    /// A person approved the request with this code.
    Approved(String),
    /// The approval with this code was used.
    Spent(String),
    /// A person's approval that outlives the run took effect.
    Granted(Grant),
    /// Gates are off until this time; `None` turns them on again.
    Paused(Option<u64>),
    /// A call drew a warning, a question or a refusal.
    Judged(Judgement),
}

/// A verdict other than a pass, as the log keeps it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Judgement {
    /// What the gates said.
    pub action: Action,
    /// The client.
    pub agent: Agent,
    /// The tool that was called.
    pub tool: String,
    /// The command, with credentials masked, or the path.
    pub subject: String,
    /// The rule, as `file:line`.
    pub source: String,
    /// The id of the session's run.
    pub run: Option<String>,
}
