//! A run, written up for the person who reviews the agent's work.
//!
//! [`Runs::report`] gathers a [`Report`], which renders as one self-contained HTML page or as a
//! short block of Markdown.

mod parts;
mod render;

use chainward_engine::{Actor, Graph, Run, RunState, Strictness, Topic, Variable};
use serde::Serialize;

pub use self::parts::{Entry, FileRow, StepRow, TestRow, VariableRow};
pub use self::render::Format;
use crate::{Error, Runs};

/// All that a report says. Times are in UTC, as RFC 3339.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// The run's id.
    pub id: String,
    /// The workflow's name.
    pub workflow: String,
    /// Whether its gates blocked, warned or only recorded.
    pub strictness: Strictness,
    /// The task's title.
    pub task: String,
    /// How the run stands.
    pub state: RunState,
    /// Why it is blocked, or why it ended.
    pub reason: Option<String>,
    /// When it started.
    pub started: String,
    /// From its start to its last move.
    pub seconds: u64,
    /// What an unfinished run lacks on the present content.
    pub missing: Vec<String>,
    /// Tolerated failures, other tests removed, skipped or edited, and changed snapshots.
    pub remarks: Vec<String>,
    /// Every step, in the workflow's order.
    pub steps: Vec<StepRow>,
    /// The values that were set or answered.
    pub variables: Vec<VariableRow>,
    /// Every test that was seen failing.
    pub tests: Vec<TestRow>,
    /// The files that the agent changed.
    pub files: Vec<FileRow>,
    /// How many calls in the timeline were refused or put to a person.
    pub refusals: u32,
    /// How many calls in the timeline drew a warning.
    pub warnings: u32,
    /// What happened, oldest first.
    pub timeline: Vec<Entry>,
    /// Entries from the middle of the timeline may have given way.
    pub abridged: bool,
    #[serde(skip)]
    graph: Graph,
}

impl Runs<'_> {
    /// The report on the run that [`Self::status`] shows, if there is one.
    pub fn report(&self, run: Option<&str>) -> Result<Option<Report>, Error> {
        let Some(progress) = self.status(run)? else { return Ok(None) };
        let run = self.project.find_run(&progress.status.id)?;
        let remarks = self.project.rehearse(Actor::Terminal, |engine| engine.test_remarks(&run))?;
        Ok(Some(Report::new(&run, progress.outlook.missing, remarks)))
    }
}

impl Report {
    fn new(run: &Run, missing: Vec<String>, remarks: Vec<String>) -> Self {
        let count = |topic| {
            run.timeline.iter().filter(|entry| entry.topic == topic).map(|it| it.count).sum()
        };
        let variable = |(name, Variable { value, basis }): (&String, &Variable)| VariableRow {
            name: name.clone(),
            value: value.to_string(),
            basis: *basis,
        };
        Self {
            id: run.id.clone(),
            workflow: run.workflow.name.clone(),
            strictness: run.workflow.strictness,
            task: run.task.clone(),
            state: run.state,
            reason: run.reason.clone(),
            started: parts::time(run.started),
            seconds: run.updated.saturating_sub(run.started),
            missing,
            remarks,
            steps: run.steps().map(|(step, progress)| StepRow::new(step, progress)).collect(),
            variables: run.variables.iter().map(variable).collect(),
            tests: TestRow::all(run),
            files: FileRow::all(run),
            refusals: count(Topic::Refusal),
            warnings: count(Topic::Warning),
            timeline: run.timeline.iter().map(Entry::from).collect(),
            abridged: run.is_timeline_full(),
            graph: Graph::of_run(run),
        }
    }
}
