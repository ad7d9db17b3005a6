//! The rows of a report's tables.

use chainward_engine::{Basis, Fate, Happening, Role, Run, Step, StepProgress, StepState, Topic};
use jiff::Timestamp;
use serde::Serialize;

/// One step, and what came of it.
#[derive(Clone, Debug, Serialize)]
pub struct StepRow {
    /// The step's id.
    pub id: String,
    /// Its title for people.
    pub name: Option<String>,
    /// How it stands.
    pub state: StepState,
    /// On what ground it ended.
    pub basis: Option<Basis>,
    /// How often it began.
    pub visits: u32,
    /// The evidence that it asks for, in words.
    pub evidence: Vec<String>,
    /// The question that a person must answer in it.
    pub question: Option<String>,
    /// What the agent said of it, or why it was left out.
    pub summary: Option<String>,
    /// The main file that the agent says it produced.
    pub output_path: Option<String>,
}

/// A value that conditions read.
#[derive(Clone, Debug, Serialize)]
pub struct VariableRow {
    /// The variable.
    pub name: String,
    /// Its latest value.
    pub value: String,
    /// Who gave it.
    pub basis: Basis,
}

/// A test that was seen failing.
#[derive(Clone, Debug, Serialize)]
pub struct TestRow {
    /// The runner's id for it.
    pub id: String,
    /// What its failing means to the run.
    pub role: Role,
    /// It has passed since it last failed.
    pub passed: bool,
    /// A person accepted an edit to it.
    pub excused: bool,
}

/// A file that the agent changed.
#[derive(Clone, Debug, Serialize)]
pub struct FileRow {
    /// Relative to the root of its work tree.
    pub path: String,
    /// What became of it.
    pub change: Fate,
    /// The ids of the steps during which it changed.
    pub steps: Vec<String>,
}

/// One line of the timeline.
#[derive(Clone, Debug, Serialize)]
pub struct Entry {
    /// When it first happened.
    pub at: String,
    /// What sort of thing it is.
    pub topic: Topic,
    /// In words.
    pub text: String,
    /// The rule behind a refusal or a warning, as `file:line`.
    pub rule: Option<String>,
    /// How often in a row.
    pub count: u32,
}

impl StepRow {
    pub(super) fn new(step: &Step, progress: &StepProgress) -> Self {
        Self {
            id: step.id.clone(),
            name: step.name.clone().filter(|name| *name != step.id),
            state: progress.state,
            basis: progress.basis,
            visits: progress.visits,
            evidence: step.done.iter().map(ToString::to_string).collect(),
            question: step.decision.as_ref().map(|decision| decision.question.clone()),
            summary: progress.note.summary.clone(),
            output_path: progress.note.output_path.clone(),
        }
    }
}

impl TestRow {
    /// Those that show the task come first.
    pub(super) fn all(run: &Run) -> Vec<Self> {
        let rows = run.failures.iter().map(|(id, failure)| Self {
            id: id.clone(),
            role: failure.role,
            passed: failure.has_passed(),
            excused: failure.excused,
        });
        let mut rows: Vec<_> = rows.collect();
        rows.sort_by_key(|row| row.role != Role::Red);
        rows
    }
}

impl FileRow {
    pub(super) fn all(run: &Run) -> Vec<Self> {
        let rows = run.file_fates().into_iter().map(|(path, change)| {
            let during = run.steps().filter(|(_, progress)| progress.files.contains(path));
            let steps = during.map(|(step, _)| step.id.clone()).collect();
            Self { path: path.to_owned(), change, steps }
        });
        rows.collect()
    }
}

impl From<&Happening> for Entry {
    fn from(happening: &Happening) -> Self {
        let Happening { at, topic, text, rule, count } = happening.clone();
        Self { at: time(at), topic, text, rule, count }
    }
}

pub(super) fn time(seconds: u64) -> String {
    Timestamp::from_second(seconds.cast_signed()).unwrap_or_default().to_string()
}
