use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{CommandRun, Owner, Reroute, RunState, StepState};
use crate::testing::TestRecord;
use crate::{Basis, Grant, Value, Workflow};

/// All that a run is given when it starts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Start {
    /// The run's id.
    pub id: String,
    /// The workflow as it stood then; later edits of the config do not reach the run.
    pub workflow: Workflow,
    /// The task's title.
    pub task: String,
    /// Who works on it.
    pub owner: Owner,
    /// The ids of the steps that it leaves out.
    pub skipped: Vec<String>,
    /// The project had a test runner, so losing it later opens nothing.
    pub has_runner: bool,
    /// The root of the work tree.
    pub tree: String,
}

/// A change to a [`Run`](super::Run).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RunEvent {
    /// It passed to another owner.
    Owned(Owner),
    /// The step with this id began.
    Entered(String),
    /// A step ended.
    Left {
        /// Its id.
        step: String,
        /// Done or skipped.
        state: StepState,
        /// On what ground.
        basis: Basis,
    },
    /// No step follows the last one that ended.
    ReachedEnd,
    /// Something was put on the bus for the step with this id.
    Noted(String, Note),
    /// Tests ran.
    Tested(TestRecord),
    /// A command that is evidence ran.
    Checked {
        /// The root of the work tree.
        tree: String,
        /// The command, as the workflow spells it.
        command: String,
        /// How it ended.
        run: CommandRun,
    },
    /// A variable got a value.
    Set(String, Value, Basis),
    /// These variables lost theirs, because their step begins again.
    Unset(Vec<String>),
    /// The agent claimed what this text says.
    Claimed(String),
    /// A skill of this name was loaded.
    SkillLoaded(String),
    /// A person approved something, described in words.
    Granted(Grant, String),
    /// A person allowed what this text says, which changes nothing in the run itself.
    Allowed(String),
    /// A notice with this key was given, and is not to be repeated.
    Told(String),
    /// The work was committed, so the failures before it are history.
    Committed,
    /// It moved to another preset.
    Rerouted(Box<Reroute>),
    /// A person kept it on its preset, despite the signal with this name.
    Stayed(String),
    /// It cannot go on.
    Blocked {
        /// The reason.
        why: String,
        /// Only a person may resume it.
        needs_person: bool,
    },
    /// It goes on.
    Resumed,
    /// It is over, for this reason.
    Ended(RunState, String),
}

/// What a step leaves on the bus for the steps after it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Note {
    /// What was done, in the agent's words.
    pub summary: Option<String>,
    /// The main file that it produced.
    pub output_path: Option<String>,
    /// Anything else, each value as JSON.
    pub metadata: BTreeMap<String, String>,
    /// The state of things that all steps share. It goes to [`Run::resources`](super::Run::resources).
    pub resources: BTreeMap<String, String>,
}

impl Note {
    pub(crate) fn merge(&mut self, newer: &Self) {
        self.summary = newer.summary.clone().or(self.summary.take());
        self.output_path = newer.output_path.clone().or(self.output_path.take());
        self.metadata.extend(newer.metadata.clone());
    }
}
