//! What the steps of a run leave for each other, in the forms that people and agents read.

mod board;
mod continuity;
mod handoff;

use chainward_engine::{Basis, Note, Run, RunState, StepProgress, StepState};
use jiff::Timestamp;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

pub use self::board::Board;
pub(crate) use self::board::Moves;
pub use self::handoff::{Handoff, HashedFile, Input, Sequel};

/// The resources that `CodyMaster`'s skills expect to find, if only as null.
const KNOWN_RESOURCES: [&str; 4] =
    ["skeleton_generated", "learnings_indexed", "codegraph_indexed", "qmd_synced"];

/// One run's context bus.
#[derive(Clone, Debug, Serialize)]
pub struct Bus {
    /// The version of this shape.
    pub version: &'static str,
    /// The run's id.
    pub session_id: String,
    /// The workflow's name.
    pub pipeline: String,
    /// The task's title.
    pub task: String,
    /// The run is running or blocked.
    pub active: bool,
    /// How the run stands.
    pub state: RunState,
    /// The id of the step that is due; `None` once the run is over.
    pub current_step: Option<String>,
    /// When the run started, in RFC 3339.
    pub started_at: String,
    /// When it last moved.
    pub updated_at: String,
    /// By step id, in the workflow's order. A step that has left nothing has no entry.
    #[serde(serialize_with = "as_map")]
    pub shared_context: Vec<(String, Entry)>,
    /// What the steps have said about things that they share, such as an index.
    pub resource_state: Map<String, Value>,
}

/// What one step has left.
#[derive(Clone, Debug, Serialize)]
pub struct Entry {
    /// What was done, in the agent's words.
    pub summary: Option<String>,
    /// The main file that it produced.
    pub output_path: Option<String>,
    /// The files that were seen to change during it.
    pub affected_files: Vec<String>,
    /// Anything else that it was given to pass on.
    pub metadata: Map<String, Value>,
    /// How the step stands.
    pub state: StepState,
    /// On what ground it ended.
    pub basis: Option<Basis>,
}

impl From<&Run> for Bus {
    fn from(run: &Run) -> Self {
        let entries = run.steps().map(|(step, progress)| (step.id.clone(), Entry::from(progress)));
        let unset = KNOWN_RESOURCES.map(|name| (name.to_owned(), Value::Null));
        let set = run.resources.iter().map(|(name, state)| (name.clone(), state.as_str().into()));
        Self {
            version: "1.0",
            session_id: run.id.clone(),
            pipeline: run.workflow.name.clone(),
            task: run.task.clone(),
            active: !run.is_finished(),
            state: run.state,
            current_step: run.step().map(|step| step.id.clone()),
            started_at: time(run.started),
            updated_at: time(run.updated),
            shared_context: entries.filter(|(_, entry)| !entry.is_empty()).collect(),
            resource_state: unset.into_iter().chain(set).collect(),
        }
    }
}

impl From<&StepProgress> for Entry {
    fn from(progress: &StepProgress) -> Self {
        let Note { summary, output_path, metadata, .. } = &progress.note;
        // Masking a credential may have left a value that is no longer JSON.
        let value = |json: &String| serde_json::from_str(json).unwrap_or_else(|_| (&**json).into());
        Self {
            summary: summary.clone(),
            output_path: output_path.clone(),
            affected_files: progress.files.iter().cloned().collect(),
            metadata: metadata.iter().map(|(key, json)| (key.clone(), value(json))).collect(),
            state: progress.state,
            basis: progress.basis,
        }
    }
}

impl Entry {
    fn is_empty(&self) -> bool {
        let has_text = self.summary.is_some() || self.output_path.is_some();
        !has_text && self.metadata.is_empty() && self.affected_files.is_empty()
    }

    /// "done, observed".
    pub fn standing(&self) -> String {
        self.basis.map_or_else(|| self.state.to_string(), |it| format!("{}, {it}", self.state))
    }
}

fn time(seconds: u64) -> String {
    Timestamp::from_second(seconds.try_into().unwrap_or_default()).unwrap_or_default().to_string()
}

fn as_map<S: Serializer>(entries: &[(String, Entry)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(entries.iter().map(|(step, entry)| (step, entry)))
}
