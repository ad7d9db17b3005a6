use serde::{Deserialize, Serialize};

use super::{Run, RunState, StepState};
use crate::Basis;

/// Where a run stands, as `status --json` and `history --json` print it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    /// It is running or blocked.
    pub active: bool,
    /// The run's id.
    pub id: String,
    /// The workflow's name.
    pub workflow: String,
    /// The task's title.
    pub task: String,
    /// How it stands.
    pub state: RunState,
    /// Why it is blocked, or why it ended.
    pub reason: Option<String>,
    /// The id of the present step; `None` once the run is over.
    pub step: Option<String>,
    /// Every step, in the workflow's order.
    pub steps: Vec<StepStatus>,
    /// When it started, in seconds since the Unix epoch.
    pub started: u64,
    /// When it last moved.
    pub updated: u64,
}

/// Where one step stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StepStatus {
    /// The step's id.
    pub id: String,
    /// How it stands.
    pub state: StepState,
    /// On what ground it ended.
    pub basis: Option<Basis>,
}

impl From<&Run> for Status {
    fn from(run: &Run) -> Self {
        let steps = run.steps().map(|(step, progress)| StepStatus {
            id: step.id.clone(),
            state: progress.state,
            basis: progress.basis,
        });
        Self {
            active: !run.is_finished(),
            id: run.id.clone(),
            workflow: run.workflow.name.clone(),
            task: run.task.clone(),
            state: run.state,
            reason: run.reason.clone(),
            step: run.step().map(|step| step.id.clone()),
            steps: steps.collect(),
            started: run.started,
            updated: run.updated,
        }
    }
}
