//! Runs beginning, and giving way to others.

use xxhash_rust::xxh3::xxh3_64;

use super::{Engine, Refusal};
use crate::run::AMBIENT;
use crate::text::brief;
use crate::{
    Owner, Record, Run, RunEvent, RunState, SessionEvent, Start, Watch, Workflow, plan, secrets,
    testing,
};

const TITLE_LENGTH: usize = 100;
/// An untouched run lapses after this many seconds, or when this many newer ones are unfinished.
const UNTOUCHED_LIFE: u64 = 7 * 24 * 60 * 60;
const MOST_UNFINISHED: usize = 20;
/// Any run lapses behind this many, because each of them follows every change in the tree.
const MOST_BEGUN: usize = 100;

/// What a run is started for.
pub struct Task<'a> {
    /// The workflow to follow.
    pub workflow: &'a Workflow,
    /// The prompt or description. Only its title is kept.
    pub text: &'a str,
    /// The preset to take, or `full`; with none, the presets' conditions decide.
    pub preset: Option<&'a str>,
    /// Variables to set before the first step.
    pub values: &'a [(String, String)],
}

impl<'a> Task<'a> {
    /// A task with no preset named and no variables set.
    pub fn new(workflow: &'a Workflow, text: &'a str) -> Self {
        Self { workflow, text, preset: None, values: &[] }
    }
}

impl Engine<'_> {
    /// Starts a run for the actor's session, or for the next one to act, and gives its id. A session
    /// that already follows this workflow keeps its run.
    pub fn start(&mut self, task: &Task) -> Result<String, Refusal> {
        self.require_sound_config()?;
        task.preset.map_or(Ok(()), |name| self.check_preset(task.workflow, name))?;
        let unstarted = Run { workflow: task.workflow.clone(), ..Run::default() };
        self.check_settable(&unstarted, task.values)?;
        if self.own_run().is_some() {
            self.observe();
        }
        let present = self.own_run().or(self.waiting_run().filter(|_| !self.is_person));
        if let Some(run) = present {
            let is_same = run.workflow.name == task.workflow.name && task.preset.is_none();
            if is_same
                && run.state == RunState::Running
                && (run.is_in_progress() || run.task == title(task.text) || task.text.is_empty())
            {
                let id = run.id.clone();
                return self.set(&id, task.values).map(|()| id);
            }
            let is_harmless = self.view_of(run).may_give_way(run, task.workflow)
                && (task.preset.is_none() || !run.is_strict());
            if !is_harmless {
                let what = format!("replace the strict {} run {}", run.workflow.name, run.id);
                self.require_person(
                    &["start", "auto", "activate-route"],
                    &what,
                    &format!("start {}", task.workflow.name),
                )?;
            }
        }
        if let Some(advisory) = plan(self.policy, task.workflow, task.text).advisory {
            self.verdict.tell_person(format!("note: {advisory}"));
        }
        Ok(self.begin(task))
    }

    /// Starts a run unless an earlier request with this id has, and says whether it did. An empty id
    /// is like no other.
    pub fn start_once(&mut self, request: &str, task: &Task) -> Result<(String, bool), Refusal> {
        let digest = xxh3_64(request.as_bytes());
        if let Some((_, id)) = self.state.routed.iter().find(|(known, _)| *known == digest) {
            return Ok((id.clone(), false));
        }
        let id = self.start(task)?;
        if !request.is_empty() {
            self.record(Record::Routed(digest, id.clone()));
        }
        Ok((id, true))
    }

    pub(super) fn begin(&mut self, task: &Task) -> String {
        self.make_way();
        self.lapse_forgotten_runs();
        self.take_baseline();
        let plan = plan(self.policy, task.workflow, task.text);
        let owner = match self.caller.session.as_str() {
            "" => Owner::Next,
            session => Owner::Session(session.to_owned()),
        };
        if owner != Owner::Next {
            self.record_session(SessionEvent::Stops(crate::Stops::default()));
        }
        let id = self.facts.new_id();
        self.record_start(Start {
            id: id.clone(),
            workflow: plan.workflow,
            task: title(task.text),
            owner,
            skipped: plan.skipped,
            ..Start::default()
        });
        self.record_values(&id, task.values);
        let comet = self.pin_change(&id);
        let recorded = comet.as_ref().and_then(|file| file.get("workflow"));
        let is_known = |name: &&str| self.check_preset(task.workflow, name).is_ok();
        self.take_preset(&id, task.preset.or(recorded.filter(is_known)), task.text);
        if let Some(file) = &comet {
            self.take_up_phase(&id, file);
        }
        self.settle(&id, crate::view::Occasion::Evidence);
        id
    }

    /// Starts the hidden run that gathers evidence for the gates that are always on.
    pub(super) fn keep_ambient_run(&mut self) {
        if self.state.run(AMBIENT).is_none() && self.view().needs_ambient_run() {
            self.take_baseline();
            self.record_start(Start { id: AMBIENT.to_owned(), ..Start::default() });
        }
    }

    /// Ends the session's run if nothing was done in it, and otherwise sets it aside.
    pub(super) fn make_way(&mut self) {
        let Some(run) = self.own_run() else { return };
        let event = if run.is_in_progress() || run.state == RunState::Blocked {
            RunEvent::Owned(Owner::Parked)
        } else {
            RunEvent::Ended(RunState::Lapsed, "another task took its place".to_owned())
        };
        self.record_run(&run.id.clone(), event);
    }

    pub(super) fn lapse_forgotten_runs(&mut self) {
        let now = self.facts.now();
        let forgotten = self.state.unfinished().rev().enumerate().filter(|(newer, run)| {
            let is_old = *newer >= MOST_UNFINISHED || run.updated + UNTOUCHED_LIFE < now;
            (*newer >= MOST_BEGUN || (is_old && !run.is_in_progress() && run.owner != Owner::Next))
                && run.session() != Some(&self.caller.session)
        });
        for id in forgotten.map(|(_, run)| run.id.clone()).collect::<Vec<_>>() {
            self.record_run(
                &id,
                RunEvent::Ended(RunState::Lapsed, "nobody went on with it".to_owned()),
            );
        }
    }

    /// What changed before a run began is none of its business.
    fn take_baseline(&mut self) {
        if self.state.runs.iter().any(|run| !run.is_finished()) {
            self.observe();
        }
        self.facts.pin_ignore_rules();
        self.scan(&[Watch::Tree], None);
    }

    fn record_start(&mut self, start: Start) {
        let has_runner = testing::has_runner(self.policy, self.facts);
        let tree = self.facts.root().to_owned();
        self.record(Record::Started(Box::new(Start { has_runner, tree, ..start })));
    }
}

/// The first line of a task, without credentials.
pub(super) fn title(text: &str) -> String {
    let line = text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    brief(&secrets::mask_prose(&brief(line, 10 * TITLE_LENGTH)), TITLE_LENGTH)
}
