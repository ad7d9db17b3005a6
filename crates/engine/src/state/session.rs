use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::{Agent, Doings, Watch};

/// What is remembered about one conversation.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Session {
    pub(crate) agent: Agent,
    /// When it last did something that was recorded.
    pub(crate) seen: u64,
    /// By subagent id; the main conversation is "".
    pub(crate) contexts: BTreeMap<String, Loads>,
    /// Calls that may change files and have not ended, by id.
    pub(crate) calls: BTreeMap<String, OpenCall>,
    /// What was scanned before the latest of them.
    pub(crate) watches: Vec<Watch>,
    /// What the commands that it left running may still do.
    pub(crate) background: Doings,
    /// The person's commands that its present call may run.
    pub(crate) permits: Vec<String>,
    pub(crate) stops: Stops,
    /// It ended with `/clear`.
    pub(crate) cleared: bool,
    /// Its client has reported the end of a reply, though its payloads promise none.
    pub(crate) marks_replies: bool,
}

/// What one context has in front of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Loads {
    pub(crate) seen: BTreeSet<Load>,
    /// Loaded in the reply that is still running, which the model wrote without them.
    pub(crate) arriving: BTreeSet<Load>,
    /// Lost to a compaction.
    #[serde(default)]
    pub(crate) lapsed: BTreeSet<Load>,
}

/// Something that was put into a conversation.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Load {
    /// A skill, by the name it was loaded under.
    Skill(String),
    /// A whole file, by its absolute path.
    File(String),
}

/// A call between its two hooks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpenCall {
    pub(crate) context: String,
    pub(crate) tree: String,
    /// A client may report another directory once the call has changed it.
    pub(crate) cwd: String,
    pub(crate) head_position: u64,
    /// The state's clock when it began.
    pub(crate) tick: u64,
    pub(crate) doings: Doings,
    /// The codes of the requests that a person approves by letting it run.
    pub(crate) approves: Vec<String>,
}

/// Refusals to stop, counted while the evidence stays the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stops {
    pub(crate) evidence: u64,
    pub(crate) refused: u32,
}

/// A change to a [`Session`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SessionEvent {
    /// It belongs to this agent.
    Met(Agent),
    /// A context got something.
    Loaded {
        /// Which context.
        context: String,
        /// What it got.
        load: Load,
        /// The model has yet to see it.
        arriving: bool,
    },
    /// This context's reply has run, so the model sees what it loaded.
    BatchEnded(String),
    /// This context lost what it had loaded.
    Forgot(String),
    /// A call with this id began, after these watches were scanned.
    CallOpened(String, OpenCall, Vec<Watch>),
    /// The call with this id ended.
    CallClosed(String),
    /// Background work began or ended.
    Background(Doings),
    /// The agent's turn is over, or a new one begins.
    TurnChanged,
    /// The person's commands that the present call may run.
    Permitted(Vec<String>),
    /// The count of refusals to stop.
    Stops(Stops),
    /// It ended with `/clear`, or its successor has arrived.
    Cleared(bool),
    /// Its client reports the end of each reply.
    MarksReplies,
}

impl Session {
    pub(crate) fn apply(&mut self, event: &SessionEvent, at: u64) {
        self.seen = at;
        match event {
            SessionEvent::Met(agent) => self.agent = *agent,
            SessionEvent::Loaded { context, load, arriving } => {
                let loads = self.contexts.entry(context.clone()).or_default();
                let set = if *arriving { &mut loads.arriving } else { &mut loads.seen };
                set.insert(load.clone());
            }
            SessionEvent::BatchEnded(context) => self.end_batch(context),
            SessionEvent::Forgot(context) => {
                let loads = self.contexts.entry(context.clone()).or_default();
                loads.lapsed.append(&mut loads.seen);
                loads.lapsed.append(&mut loads.arriving);
            }
            SessionEvent::CallOpened(id, call, watches) => {
                self.calls.insert(id.clone(), call.clone());
                self.watches.clone_from(watches);
            }
            SessionEvent::CallClosed(id) => {
                self.calls.remove(id);
                self.permits.clear();
            }
            SessionEvent::Background(running) => self.background = *running,
            SessionEvent::TurnChanged => self.end_batch(""),
            SessionEvent::Permitted(commands) => self.permits.clone_from(commands),
            SessionEvent::Stops(stops) => self.stops = *stops,
            SessionEvent::Cleared(cleared) => self.cleared = *cleared,
            SessionEvent::MarksReplies => self.marks_replies = true,
        }
    }

    /// Whether something that it started may be changing files.
    pub(crate) fn is_busy(&self) -> bool {
        !self.calls.is_empty() || !self.background.is_read_only()
    }

    pub(crate) fn is_giving_orders(&self) -> bool {
        self.calls.values().any(|call| call.doings.orders)
    }

    /// Whether the end of a batch would change anything.
    pub(crate) fn is_in_batch(&self, context: &str) -> bool {
        !self.permits.is_empty()
            || self.calls.values().any(|call| call.context == context)
            || self.contexts.get(context).is_some_and(|loads| !loads.arriving.is_empty())
    }

    /// A call that was refused elsewhere, or declined, never reports its end.
    fn end_batch(&mut self, context: &str) {
        self.permits.clear();
        self.calls.retain(|_, call| call.context != context);
        if let Some(loads) = self.contexts.get_mut(context) {
            loads.seen.append(&mut loads.arriving);
        }
    }
}
