use chainward_engine::{Record, Run, RunEvent, RunState, State};
use serde_json::{Value, json};

use super::{Bus, continuity};

/// What `context-bus.json` and `CONTINUITY.md` show: one run in front, and the other unfinished ones.
pub struct Board {
    run: Run,
    others: Vec<Run>,
}

impl Board {
    /// A finished run stays in front only while no other is unfinished.
    pub(crate) fn of(state: &State, latest: Option<&Run>) -> Option<Self> {
        let unfinished = || state.unfinished().max_by_key(|run| run.updated);
        let run = latest.filter(|run| !run.is_finished()).or_else(unfinished).or(latest)?;
        let others = state.unfinished().filter(|other| other.id != run.id);
        Some(Self { run: run.clone(), others: others.cloned().collect() })
    }

    /// The bus of the run in front, with those of the others under `other_runs`.
    pub fn bus(&self) -> Value {
        let mut bus = json!(Bus::from(&self.run));
        bus["other_runs"] = self.others.iter().map(|run| json!(Bus::from(run))).collect();
        bus
    }

    /// The working memory, in Markdown.
    pub fn continuity(&self) -> String {
        continuity::page(&self.run, &self.others)
    }

    /// Each file's name and content.
    pub(crate) fn files(&self) -> Vec<(&'static str, String)> {
        vec![
            ("context-bus.json", format!("{:#}\n", self.bus())),
            ("CONTINUITY.md", self.continuity()),
        ]
    }
}

/// Tells whether a transaction changed what the board shows. Nearly all leave it alone.
pub(crate) struct Moves {
    /// A blocked run goes on by itself when work is seen, with no record that says so.
    blocked: Vec<String>,
}

impl Moves {
    pub(crate) fn from_here(state: &State) -> Self {
        let blocked = state.runs().filter(|run| run.state == RunState::Blocked);
        Self { blocked: blocked.map(|run| run.id.clone()).collect() }
    }

    /// The board after these records, if they moved a run.
    pub(crate) fn board(&self, state: &State, records: &[Record]) -> Option<Board> {
        let find = |id: &String| state.runs().find(|run| run.id == *id);
        let resumed =
            self.blocked.iter().filter_map(find).filter(|it| it.state != RunState::Blocked);
        let moved = records.iter().filter_map(moved_run).filter_map(find);
        let latest = resumed.chain(moved).max_by_key(|run| !run.is_finished())?;
        Board::of(state, Some(latest))
    }
}

fn moved_run(record: &Record) -> Option<&String> {
    match record {
        Record::Started(start) => Some(&start.id),
        Record::Run(
            id,
            RunEvent::Entered(_)
            | RunEvent::Left { .. }
            | RunEvent::ReachedEnd
            | RunEvent::Noted(..)
            | RunEvent::Set(..)
            | RunEvent::Blocked { .. }
            | RunEvent::Ended(..),
        ) => Some(id),
        _ => None,
    }
}
