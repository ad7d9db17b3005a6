mod record;
mod request;
mod session;
mod stray;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

pub use self::record::{Judgement, Record};
pub(crate) use self::request::APPROVAL_LIFE;
pub use self::request::{Grant, Request};
pub use self::session::{Load, OpenCall, Session, SessionEvent, Stops};
pub use self::stray::{Stray, Touch};
use crate::run::Moment;
use crate::{Lazy, Owner, Run};

/// The oldest are dropped beyond these, so that a hook's time does not grow with a project's age.
const MOST_SESSIONS: usize = 128;
const MOST_REQUESTS: usize = 32;
const MOST_ROUTED: usize = 1000;

/// What the journal adds up to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
    /// The number of records so far. It orders evidence, as wall-clock time cannot.
    pub(crate) tick: u64,
    /// Oldest first. A finished run stays only until it is archived.
    pub(crate) runs: Vec<Run>,
    pub(crate) sessions: BTreeMap<String, Lazy<Session>>,
    /// By absolute path.
    pub(crate) touched: BTreeMap<String, Touch>,
    pub(crate) strays: Vec<Stray>,
    pub(crate) requests: Vec<Request>,
    /// The digest of each router's request id, with the id of its run.
    pub(crate) routed: Lazy<Vec<(u64, String)>>,
    /// Tests that a person has allowed to fail.
    pub(crate) tolerated: BTreeSet<String>,
    pub(crate) paused_until: Option<u64>,
}

impl State {
    /// Folds in a record that was made at the time `at`.
    pub fn apply(&mut self, record: &Record, at: u64) {
        self.tick += 1;
        let now = Moment { tick: self.tick, at };
        match record {
            Record::Checkpoint(state) => self.clone_from(state),
            Record::Started(start) => self.runs.push(Run::new((**start).clone(), now)),
            Record::Run(id, event) => {
                if let Some(run) = self.run_mut(id) {
                    run.apply(event, now);
                }
            }
            Record::Routed(request, id) => {
                self.routed.push((*request, id.clone()));
                let excess = self.routed.len().saturating_sub(MOST_ROUTED);
                self.routed.drain(..excess);
            }
            Record::Archived(id) => self.runs.retain(|run| run.id != *id),
            Record::Session(id, event) => {
                self.sessions.entry(id.clone()).or_default().apply(event, at);
                self.forget_oldest_session(id);
            }
            Record::Touched(touches) => {
                self.touched
                    .extend(touches.iter().map(|touch| (touch.absolute.clone(), touch.clone())));
            }
            Record::Untouched(paths) => {
                for path in paths {
                    self.touched.remove(path);
                }
            }
            Record::Changed { tree, author, changes } => {
                self.unfinished_mut().for_each(|run| run.note_changes(tree, author, changes, now));
            }
            Record::FirstScan(tree) => self.unfinished_mut().for_each(|run| run.lose_track(tree)),
            Record::Strayed(stray) => self.strays.push(stray.clone()),
            Record::StraysSettled(paths) | Record::Granted(Grant::Strays(paths)) => {
                self.strays.retain(|stray| !paths.contains(&stray.absolute));
            }
            Record::Granted(Grant::Failures(ids)) => self.tolerated.extend(ids.iter().cloned()),
            Record::Granted(_) => {}
            Record::Requested(request) => {
                self.requests.retain(|known| known.code != request.code);
                self.requests.push(request.clone());
                self.requests.drain(..self.requests.len().saturating_sub(MOST_REQUESTS));
            }
            Record::Approved(code) => {
                for request in self.requests.iter_mut().filter(|request| request.code == *code) {
                    request.approved = Some(at);
                }
            }
            Record::Spent(code) => self.requests.retain(|request| request.code != *code),
            Record::Paused(until) => self.paused_until = *until,
            Record::Judged(judgement) => {
                if let Some(run) = judgement.run.as_ref().and_then(|id| self.run_mut(id)) {
                    run.note_judgement(judgement, at);
                }
            }
        }
    }

    /// The runs that have not moved to the history, oldest first.
    pub fn runs(&self) -> impl DoubleEndedIterator<Item = &Run> {
        self.runs.iter().filter(|run| !run.is_ambient())
    }

    /// The runs that are running or blocked, oldest first.
    pub fn unfinished(&self) -> impl DoubleEndedIterator<Item = &Run> {
        self.runs().filter(|run| !run.is_finished())
    }

    /// The unfinished run that belongs to a session.
    pub fn run_of(&self, session: &str) -> Option<&Run> {
        self.unfinished().rfind(|run| matches!(&run.owner, Owner::Session(own) if own == session))
    }

    /// Until when a person has turned the gates off. The time may have passed.
    pub fn paused_until(&self) -> Option<u64> {
        self.paused_until
    }

    /// Whether a call of this session has begun and not ended.
    pub fn is_in_call(&self, session: &str) -> bool {
        self.sessions.get(session).is_some_and(|session| !session.calls.is_empty())
    }

    /// Whether a session has business here that must outlive the removal of the config.
    pub fn is_following(&self, session: &str) -> bool {
        self.unfinished().any(|run| run.owner == Owner::Next)
            || self.run_of(session).is_some()
            || self.strays.iter().any(|stray| stray.session == session)
            || self.is_in_call(session)
    }

    pub(crate) fn run(&self, id: &str) -> Option<&Run> {
        self.runs.iter().find(|run| run.id == id)
    }

    fn run_mut(&mut self, id: &str) -> Option<&mut Run> {
        self.runs.iter_mut().find(|run| run.id == id)
    }

    fn unfinished_mut(&mut self) -> impl Iterator<Item = &mut Run> {
        self.runs.iter_mut().filter(|run| !run.is_finished())
    }

    fn forget_oldest_session(&mut self, keep: &str) {
        if self.sessions.len() > MOST_SESSIONS {
            let others = self.sessions.iter().filter(|(id, _)| *id != keep);
            if let Some(oldest) =
                others.min_by_key(|(_, session)| session.seen).map(|(id, _)| id.clone())
            {
                self.sessions.remove(&oldest);
                self.strays.retain(|stray| stray.session != oldest);
            }
        }
    }
}
