//! The commands that an agent may give as well as a person.

use std::fmt;

use super::Engine;
use crate::text::brief;
use crate::view::{ANSWER, Occasion, Outlook};
use crate::{Basis, Note, Owner, Run, RunEvent, RunState, StepState, Value, secrets};

/// Why an order was not carried out, and what to do instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(pub String);

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl std::error::Error for Refusal {}

impl Engine<'_> {
    /// The id of the unfinished run that an order means: the one with this prefix, else the
    /// session's, else the only one.
    pub fn choose_run(&mut self, prefix: Option<&str>) -> Result<String, Refusal> {
        if prefix.is_none() {
            self.adopt_run();
        }
        if let Some(id) = self.own_run_id().filter(|_| prefix.is_none()) {
            return Ok(id);
        }
        let mut runs: Vec<_> = self
            .state
            .unfinished()
            .filter(|run| run.id.starts_with(prefix.unwrap_or_default()))
            .collect();
        if prefix.is_none() && runs.iter().any(|run| run.owner != Owner::Parked) {
            runs.retain(|run| run.owner != Owner::Parked);
        }
        match (runs.as_slice(), prefix) {
            ([run], _) => Ok(run.id.clone()),
            ([], None) => Err(Refusal(
                "no run is active; start one with `chainward start WORKFLOW \"TASK\"`".to_owned(),
            )),
            ([], Some(prefix)) => {
                Err(Refusal(format!("no unfinished run has the id `{}`", brief(prefix, 40))))
            }
            (several, _) => {
                let line =
                    |run: &&Run| format!("\n  {}  {}  {}", run.id, run.workflow.name, run.task);
                let lines: String = several.iter().map(line).collect();
                Err(Refusal(format!("several runs are active; name one with `--run ID`:{lines}")))
            }
        }
    }

    /// Brings a run up to date with the files.
    pub fn refresh(&mut self, id: &str) {
        self.observe();
        self.settle_strays();
        self.settle(id, Occasion::Evidence);
    }

    /// What lies before a run.
    pub fn outlook(&self, run: &Run) -> Outlook {
        self.view_of(run).outlook(run)
    }

    /// What a reviewer should hear about a run's tests: tolerated failures, other tests removed,
    /// skipped or edited, and changed snapshots.
    pub fn test_remarks(&self, run: &Run) -> Vec<String> {
        self.view_of(run).tests(run).remarks()
    }

    /// What an agent is told when it enters the run's present step.
    pub fn briefing(&self, run: &Run) -> String {
        self.view_of(run).briefing(run)
    }

    /// Puts a note on the bus for the step with this id or skill.
    pub fn note(&mut self, id: &str, step: &str, mut note: Note) -> Result<(), Refusal> {
        let run = self.unfinished(id)?;
        let step = run.workflow.steps[run.find_step(step)?].id.clone();
        let values = note.metadata.values_mut().chain(note.resources.values_mut());
        values.chain(&mut note.summary).for_each(|text| *text = secrets::mask_prose(text));
        self.record_run(id, RunEvent::Noted(step, note));
        Ok(())
    }

    /// Leaves out the present step.
    pub fn skip(&mut self, id: &str, why: &str) -> Result<(), Refusal> {
        let run = self.unfinished(id)?;
        let step = run.step().filter(|_| !run.is_at_end()).ok_or_else(|| {
            Refusal("every step has ended; `chainward advance` completes the run".to_owned())
        })?;
        let name = step.id.clone();
        let basis = if self.is_person || (run.is_strict() && !step.optional) {
            self.require_person(&["skip"], &format!("skip the required step {name}"), "skip")?;
            Basis::Approved
        } else {
            Basis::Claimed
        };
        self.leave_out(id, &name, why, basis);
        Ok(())
    }

    pub(super) fn leave_out(&mut self, id: &str, step: &str, why: &str, basis: Basis) {
        if !why.is_empty() {
            let note = Note { summary: Some(secrets::mask_prose(why)), ..Note::default() };
            self.record_run(id, RunEvent::Noted(step.to_owned(), note));
        }
        if self.state.run(id).is_some_and(|run| run.needs_person) {
            self.record_run(id, RunEvent::Resumed);
        }
        self.record_run(
            id,
            RunEvent::Left { step: step.to_owned(), state: StepState::Skipped, basis },
        );
        self.refresh(id);
        if self.present_step(id).is_ok_and(|last| last == step) {
            self.complete_if_done(id);
        }
    }

    /// Gives variables values, as claimed. None is set unless all can be.
    pub fn set(&mut self, id: &str, values: &[(String, String)]) -> Result<(), Refusal> {
        self.check_settable(self.unfinished(id)?, values)?;
        self.record_values(id, values);
        self.observe();
        self.detect_preset(id);
        self.refresh(id);
        Ok(())
    }

    pub(super) fn check_settable(
        &self,
        run: &Run,
        values: &[(String, String)],
    ) -> Result<(), Refusal> {
        for (name, _) in values {
            let is_a_persons =
                run.variables.get(name).is_some_and(|it| it.basis == Basis::Approved);
            if self.view_of(run).is_measured(name) {
                return Err(Refusal(format!("{name} is measured, so it cannot be set")));
            } else if name == ANSWER {
                return Err(Refusal(format!(
                    "{name} is a person's to give, with `chainward answer OPTION`"
                )));
            } else if is_a_persons && !self.is_person {
                return Err(Refusal(format!(
                    "{name} was given by a person, so only a person changes it"
                )));
            }
        }
        Ok(())
    }

    pub(super) fn record_values(&mut self, id: &str, values: &[(String, String)]) {
        let basis = if self.is_person { Basis::Approved } else { Basis::Claimed };
        for (name, value) in values {
            self.record_run(id, RunEvent::Set(name.clone(), Value::from(value.as_str()), basis));
        }
    }

    /// Says that the work cannot go on, which lets the agent stop. The gates stay closed.
    pub fn block(&mut self, id: &str, why: &str) -> Result<(), Refusal> {
        self.unfinished(id)?;
        self.observe();
        let why = brief(&secrets::mask_prose(why), 500);
        self.record_run(id, RunEvent::Blocked { why, needs_person: false });
        Ok(())
    }

    /// The same for a session that has no run, only stray changes. False for any other.
    pub fn block_without_run(&mut self) -> bool {
        let applies = self.own_run().is_none() && self.has_strays();
        if applies {
            self.use_up_stops();
        }
        applies
    }

    pub(super) fn has_strays(&self) -> bool {
        self.view().stray_gap().is_some()
    }

    /// Ends a run unfinished.
    pub fn abort(&mut self, id: &str) -> Result<(), Refusal> {
        let run = self.unfinished(id)?;
        if run.is_strict() {
            self.require_person(
                &["abort"],
                &format!("end the strict {} run {id}", run.workflow.name),
                "abort",
            )?;
        }
        self.observe();
        self.record_run(id, RunEvent::Ended(RunState::Aborted, String::new()));
        Ok(())
    }

    /// Goes on with a run in the actor's session, or in the next one to act.
    pub fn resume(&mut self, id: &str) -> Result<(), Refusal> {
        let run = self.unfinished(id)?;
        let order = format!("resume {id}");
        if run.needs_person {
            self.require_person(&["resume"], "resume a run at its retry limit", &order)?;
        }
        let (is_blocked, stays) = (
            run.state == RunState::Blocked,
            self.caller.session.is_empty() && run.session().is_some(),
        );
        if let Some(present) = self.own_run().filter(|present| present.id != id) {
            if present.is_strict() {
                self.require_person(
                    &["resume"],
                    &format!("replace the strict run {}", present.id),
                    &order,
                )?;
            }
            self.make_way();
        }
        self.observe();
        match self.caller.session.clone() {
            session if !session.is_empty() => {
                self.record_run(id, RunEvent::Owned(Owner::Session(session)));
            }
            _ if stays && is_blocked => {}
            _ => self.record_run(id, RunEvent::Owned(Owner::Next)),
        }
        if is_blocked {
            self.record_run(id, RunEvent::Resumed);
        }
        self.settle(id, Occasion::Evidence);
        Ok(())
    }

    pub(super) fn unfinished(&self, id: &str) -> Result<&Run, Refusal> {
        let run = self.state.run(id).filter(|run| !run.is_finished());
        run.ok_or_else(|| Refusal(format!("the run {id} is over")))
    }

    pub(super) fn require_sound_config(&self) -> Result<(), Refusal> {
        self.fault.as_ref().map_or(Ok(()), |fault| Err(Refusal(fault.clone())))
    }
}
