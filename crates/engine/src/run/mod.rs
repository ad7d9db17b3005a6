mod event;
mod fold;
mod ledger;
mod shortcut;
mod status;
mod timeline;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};

pub use self::event::{Note, RunEvent, Start};
pub use self::ledger::{CommandRun, Fate};
pub(crate) use self::ledger::{FileHistory, Ledger, TestHistory};
pub use self::shortcut::Reroute;
use self::shortcut::Shortcut;
pub(crate) use self::shortcut::{FULL, OUTGROWN};
pub use self::status::{Status, StepStatus};
pub use self::timeline::{Happening, Topic};
use crate::testing::Failure;
use crate::text::brief;
use crate::view::names_skill;
use crate::{Basis, Evidence, Lazy, Refusal, Step, Strictness, Value, Workflow};

/// The id of the hidden run that gathers evidence for gates that are always on.
pub(crate) const AMBIENT: &str = "ambient";

/// One task going through one workflow.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Run {
    /// Eight hexadecimal digits.
    pub id: String,
    /// The workflow as it stood when the run started.
    pub workflow: Workflow,
    /// The task's title.
    pub task: String,
    /// Who works on it.
    pub owner: Owner,
    /// How it stands.
    pub state: RunState,
    /// Why it is blocked, or why it ended.
    pub reason: Option<String>,
    /// When it started, in seconds since the Unix epoch.
    pub started: u64,
    /// When it last moved.
    pub updated: u64,
    /// One entry for each of the workflow's steps.
    pub progress: Vec<StepProgress>,
    /// Values that were set or answered.
    pub variables: BTreeMap<String, Variable>,
    /// What its steps have said about things that they share, such as an index.
    pub resources: BTreeMap<String, String>,
    /// Every test that was seen failing, by the runner's id for it.
    pub failures: Lazy<BTreeMap<String, Failure>>,
    /// Its story, oldest first.
    pub timeline: Lazy<Vec<Happening>>,
    pub(crate) current: usize,
    pub(crate) shortcut: Option<Shortcut>,
    /// Every step on its way has ended.
    pub(crate) at_end: bool,
    pub(crate) needs_person: bool,
    pub(crate) has_runner: bool,
    /// By the root of the work tree.
    pub(crate) ledgers: BTreeMap<String, Ledger>,
    pub(crate) skills: BTreeSet<String>,
    /// Each with the tick at which it was made.
    pub(crate) claims: BTreeMap<String, u64>,
    pub(crate) approvals: BTreeMap<String, u64>,
    pub(crate) told: BTreeSet<String>,
    /// The tick of the latest evidence that said something new.
    pub(crate) latest_evidence: u64,
    pub(crate) latest_test_digest: u64,
}

/// Who works on a run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Owner {
    /// The session with this id, and its subagents.
    Session(String),
    /// Whichever session acts next.
    #[default]
    Next,
    /// Nobody, until it is resumed.
    Parked,
}

/// How a run stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RunState {
    /// Under way.
    #[default]
    Running,
    /// Every step is done, on fresh evidence.
    Completed,
    /// The agent could not go on. Its gates stay closed.
    Blocked,
    /// Ended by a person, or replaced.
    Aborted,
    /// It turned out not to apply.
    Lapsed,
}

/// How a step stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StepState {
    /// Not begun.
    #[default]
    Pending,
    /// The present step.
    Running,
    /// Ended on its evidence.
    Done,
    /// Left out or waived.
    Skipped,
}

/// What has happened in one step.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct StepProgress {
    /// How it stands.
    pub state: StepState,
    /// On what ground it ended.
    pub basis: Option<Basis>,
    /// How often it has begun.
    pub visits: u32,
    /// How often it has begun after each step, by that step's id.
    pub came_from: BTreeMap<String, u32>,
    /// Its entry on the bus.
    pub note: Note,
    /// The files that the agent was seen to change during it.
    pub files: BTreeSet<String>,
    /// The tick at which it last began.
    pub(crate) entered: u64,
    /// Evidence must be newer than this tick: a step that is done again needs it anew.
    pub(crate) since: u64,
    /// Visits that a person has looked at, which no longer count against the retry limit.
    pub(crate) excused_visits: u32,
}

/// A variable's value, and who gave it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variable {
    /// The value.
    pub value: Value,
    /// `Approved` if a person gave it.
    pub basis: Basis,
}

/// A point in the journal and on the clock.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    pub(crate) tick: u64,
    pub(crate) at: u64,
}

impl Run {
    /// Whether it is over for good.
    pub fn is_finished(&self) -> bool {
        !matches!(self.state, RunState::Running | RunState::Blocked)
    }

    /// The present step, while the run is unfinished.
    pub fn step(&self) -> Option<&Step> {
        self.workflow.steps.get(self.current).filter(|_| !self.is_finished())
    }

    /// Each step with what has happened in it.
    pub fn steps(&self) -> impl Iterator<Item = (&Step, &StepProgress)> {
        self.workflow.steps.iter().zip(&self.progress)
    }

    /// The index of the step with this id or skill.
    pub fn find_step(&self, name: &str) -> Result<usize, Refusal> {
        let steps = &self.workflow.steps;
        let by_skill = || {
            steps.iter().position(|step| names_skill(step.skill.as_ref().unwrap_or(&step.id), name))
        };
        self.workflow.position(name).or_else(by_skill).ok_or_else(|| {
            let known: Vec<_> = steps.iter().map(|step| step.id.as_str()).collect();
            Refusal(format!(
                "{} has no step `{}`; its steps are {}",
                self.workflow.name,
                brief(name, 60),
                known.join(", ")
            ))
        })
    }

    /// The files that its agent has changed, in any work tree.
    pub fn changed_files(&self) -> BTreeSet<&str> {
        self.ledgers.values().flat_map(Ledger::own_edits).map(|(path, _)| path).collect()
    }

    /// The same files, each with what became of it.
    pub fn file_fates(&self) -> BTreeMap<&str, Fate> {
        let edits = self.ledgers.values().flat_map(Ledger::own_edits);
        edits.map(|(path, file)| (path, file.fate())).collect()
    }

    /// Whether its timeline is so long that entries from the middle may have given way.
    pub fn is_timeline_full(&self) -> bool {
        self.timeline.len() >= timeline::MOST_ENTRIES
    }

    /// The files that anyone has changed since it started.
    pub(crate) fn edited_files(&self) -> impl Iterator<Item = &str> {
        self.ledgers.values().flat_map(Ledger::edited).map(|(path, _)| path)
    }

    /// Whether it has seen work in the work tree with this root, or started there.
    pub fn works_in(&self, tree: &str) -> bool {
        self.ledgers.contains_key(tree)
    }

    /// What starts it again, without anything that it has gathered.
    pub fn restart(&self) -> Start {
        let left_out = self.steps().filter(|(_, progress)| {
            progress.state == StepState::Skipped && progress.basis.is_none()
        });
        Start {
            id: self.id.clone(),
            workflow: self.workflow.clone(),
            task: self.task.clone(),
            owner: self.owner.clone(),
            skipped: left_out.map(|(step, _)| step.id.clone()).collect(),
            has_runner: self.has_runner,
            tree: self.ledgers.keys().next().cloned().unwrap_or_default(),
        }
    }

    /// Whether every step on its way has ended, so that only its completion remains.
    pub fn is_at_end(&self) -> bool {
        self.at_end
    }

    /// Whether anything has been done in it that a new task should not sweep away.
    pub(crate) fn is_in_progress(&self) -> bool {
        self.ledgers.values().any(|ledger| ledger.has_gap || ledger.own_edits().next().is_some())
            || self
                .progress
                .iter()
                .any(|step| step.state == StepState::Done || step.basis.is_some())
    }

    /// Whether every step that asks for this evidence is left out, and at least one does.
    pub(crate) fn has_waived(&self, evidence: &Evidence) -> bool {
        let mut asking = self.steps().filter(|(step, _)| step.done.contains(evidence)).peekable();
        asking.peek().is_some() && asking.all(|(_, progress)| progress.state == StepState::Skipped)
    }

    pub(crate) fn is_ambient(&self) -> bool {
        self.id == AMBIENT
    }

    pub(crate) fn is_strict(&self) -> bool {
        self.workflow.strictness == Strictness::Strict
    }

    pub(crate) fn session(&self) -> Option<&str> {
        match &self.owner {
            Owner::Session(session) => Some(session),
            Owner::Next | Owner::Parked => None,
        }
    }
}

impl fmt::Display for RunState {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

impl fmt::Display for StepState {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}
