//! How each record changes a run.

use super::{
    Happening, Ledger, Moment, Owner, Run, RunEvent, RunState, Start, StepProgress, StepState,
    Topic, Variable, timeline,
};
use crate::testing::Role;
use crate::{Action, Author, Basis, Change, Grant, Judgement};

impl Run {
    pub(crate) fn new(start: Start, now: Moment) -> Self {
        let progress = start.workflow.steps.iter().map(|step| StepProgress {
            state: if start.skipped.contains(&step.id) {
                StepState::Skipped
            } else {
                StepState::Pending
            },
            ..StepProgress::default()
        });
        let mut run = Self {
            progress: progress.collect(),
            at_end: start.workflow.steps.is_empty(),
            id: start.id,
            workflow: start.workflow,
            task: start.task,
            owner: start.owner,
            has_runner: start.has_runner,
            ledgers: [(start.tree, Ledger::default())].into(),
            started: now.at,
            updated: now.at,
            ..Self::default()
        };
        run.tell(now, Topic::Run, format!("started {}", run.workflow.name));
        run
    }

    pub(crate) fn apply(&mut self, event: &RunEvent, now: Moment) {
        self.updated = now.at;
        match event {
            RunEvent::Owned(owner) => self.owner = owner.clone(),
            RunEvent::Entered(step) => self.enter(step, now),
            RunEvent::Left { step, state, basis } => {
                if let Some(progress) = self.progress_mut(step) {
                    (progress.state, progress.basis) = (*state, Some(*basis));
                }
                let topic = if *basis == Basis::Approved { Topic::Approval } else { Topic::Step };
                self.tell(now, topic, format!("{step} {state} ({basis})"));
                self.gain_evidence(now);
            }
            RunEvent::ReachedEnd => self.at_end = true,
            RunEvent::Noted(step, note) => {
                self.resources.extend(note.resources.clone());
                if let Some(progress) = self.progress_mut(step) {
                    progress.note.merge(note);
                }
            }
            RunEvent::Tested(record) => self.note_tests(record, now),
            RunEvent::Checked { tree, command, run } => {
                let commands = &mut self.ledgers.entry(tree.clone()).or_default().commands;
                let before = commands.insert(command.clone(), run.clone());
                if before
                    .is_none_or(|old| (old.digest, old.exit_code) != (run.digest, run.exit_code))
                {
                    self.gain_evidence(now);
                }
                let topic = if run.exit_code == 0 { Topic::Passed } else { Topic::Failed };
                self.tell(now, topic, format!("`{command}` exited with {}", run.exit_code));
            }
            RunEvent::Set(name, value, basis) => {
                self.variables
                    .insert(name.clone(), Variable { value: value.clone(), basis: *basis });
                let topic = if *basis == Basis::Approved { Topic::Approval } else { Topic::Step };
                self.tell(now, topic, format!("{name} = {value} ({basis})"));
            }
            RunEvent::Unset(names) => self.variables.retain(|name, _| !names.contains(name)),
            RunEvent::Claimed(what) => {
                self.claims.insert(what.clone(), now.tick);
                self.tell(now, Topic::Step, format!("claimed: {what}"));
            }
            RunEvent::SkillLoaded(name) => drop(self.skills.insert(name.clone())),
            RunEvent::Granted(grant, what) => {
                self.grant(grant, now);
                self.tell(now, Topic::Approval, format!("approved: {what}"));
            }
            RunEvent::Told(key) => drop(self.told.insert(key.clone())),
            RunEvent::Allowed(what) => self.tell(now, Topic::Approval, format!("approved: {what}")),
            RunEvent::Committed => {
                self.forget_failures();
                self.approvals.clear();
                self.ledgers.values_mut().for_each(Ledger::rebase);
            }
            RunEvent::Rerouted(reroute) => self.reroute(reroute, now),
            RunEvent::Stayed(signal) => self.stay(signal, now),
            RunEvent::Blocked { why, needs_person } => {
                (self.state, self.reason) = (RunState::Blocked, Some(why.clone()));
                self.needs_person |= needs_person;
                self.told.remove("blocked");
                self.tell(now, Topic::Run, format!("blocked: {why}"));
            }
            RunEvent::Resumed => {
                if std::mem::take(&mut self.needs_person) {
                    self.progress.iter_mut().for_each(|step| step.excused_visits = step.visits);
                }
                self.go_on(now);
            }
            RunEvent::Ended(state, why) => self.end(*state, why, now),
        }
    }

    pub(crate) fn note_changes(
        &mut self,
        tree: &str,
        author: &Author,
        changes: &[Change],
        now: Moment,
    ) {
        let own = match (author, &self.owner) {
            (Author::Agent(Some(session)), Owner::Session(owner)) => session == owner,
            (_, Owner::Parked) | (Author::Formatter | Author::TestRun | Author::Git, _) => false,
            (Author::Agent(_), _) => true,
            // Once a test of this run has failed, whoever edits is working on its fix.
            (Author::Person, _) => self.failures.values().any(|failure| failure.role == Role::Red),
        };
        if !own && !self.ledgers.contains_key(tree) {
            return;
        }
        let ledger = self.ledgers.entry(tree.to_owned()).or_default();
        for change in changes {
            ledger.note(change, author, own, now.tick);
        }
        if own && !changes.is_empty() {
            self.updated = now.at;
            if let Some(progress) = self.progress.get_mut(self.current) {
                progress.files.extend(changes.iter().map(|change| change.path.clone()));
            }
            self.go_on(now);
        }
    }

    /// Without the earlier scan nothing shows that a check is still fresh.
    pub(crate) fn lose_track(&mut self, tree: &str) {
        if let Some(ledger) = self.ledgers.get_mut(tree) {
            ledger.suites.clear();
            ledger.commands.clear();
            ledger.has_gap = true;
        }
    }

    pub(crate) fn note_judgement(&mut self, judgement: &Judgement, at: u64) {
        let (topic, verb) = match judgement.action {
            Action::Deny => (Topic::Refusal, "refused"),
            Action::Ask => (Topic::Refusal, "asked about"),
            Action::Warn | Action::Allow => (Topic::Warning, "warned about"),
        };
        let text = match judgement.subject.as_str() {
            "" => format!("{verb} {}", judgement.tool),
            subject => format!("{verb} {} `{subject}`", judgement.tool),
        };
        let rule = Some(judgement.source.clone());
        timeline::add(&mut self.timeline, Happening { at, topic, text, rule, count: 1 });
    }

    pub(crate) fn tell(&mut self, now: Moment, topic: Topic, text: String) {
        if !self.is_ambient() {
            let happening = Happening { at: now.at, topic, text, rule: None, count: 1 };
            timeline::add(&mut self.timeline, happening);
        }
    }

    pub(crate) fn gain_evidence(&mut self, now: Moment) {
        self.latest_evidence = now.tick;
        self.go_on(now);
    }

    fn go_on(&mut self, now: Moment) {
        if self.state == RunState::Blocked && !self.needs_person {
            (self.state, self.reason) = (RunState::Running, None);
            self.tell(now, Topic::Run, "resumed".to_owned());
        }
    }

    fn progress_mut(&mut self, step: &str) -> Option<&mut StepProgress> {
        self.progress.get_mut(self.workflow.position(step)?)
    }

    fn enter(&mut self, step: &str, now: Moment) {
        let Some(index) = self.workflow.position(step) else { return };
        let target = &self.progress[index];
        if target.visits > 0 && target.state != StepState::Pending {
            // Going back undoes the steps that were done on the way here.
            let first_entered = target.entered;
            for later in self.progress.iter_mut().filter(|later| later.entered >= first_entered) {
                if later.state != StepState::Skipped {
                    (later.state, later.basis, later.since) = (StepState::Pending, None, now.tick);
                }
            }
        }
        if self.progress[self.current].visits > 0 {
            let previous = self.workflow.steps[self.current].id.clone();
            *self.progress[index].came_from.entry(previous).or_default() += 1;
        }
        (self.current, self.at_end) = (index, false);
        let progress = &mut self.progress[index];
        (progress.state, progress.basis, progress.entered) = (StepState::Running, None, now.tick);
        progress.visits += 1;
        self.tell(now, Topic::Step, format!("entered {step}"));
    }

    fn grant(&mut self, grant: &Grant, now: Moment) {
        match grant {
            Grant::EditedTests(ids) => {
                let named = self.failures.iter_mut().filter(|(id, _)| ids.contains(id));
                named.for_each(|(_, failure)| failure.excused = true);
            }
            Grant::Evidence(what) => drop(self.approvals.insert(what.clone(), now.tick)),
            Grant::Call { .. } | Grant::Failures(_) | Grant::Strays(_) => {}
        }
        self.gain_evidence(now);
    }

    fn end(&mut self, state: RunState, why: &str, now: Moment) {
        self.state = state;
        self.reason = (!why.is_empty()).then(|| why.to_owned());
        for progress in &mut self.progress {
            progress.state = match (progress.state, state) {
                (StepState::Pending, RunState::Completed) if progress.visits == 0 => {
                    StepState::Skipped
                }
                (StepState::Pending, RunState::Completed) => StepState::Done,
                (StepState::Running, _) => StepState::Pending,
                (ended, _) => ended,
            };
        }
        self.tell(
            now,
            Topic::Run,
            if why.is_empty() { state.to_string() } else { format!("{state}: {why}") },
        );
    }
}
