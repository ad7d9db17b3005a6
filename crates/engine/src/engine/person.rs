//! The commands that loosen, which only a person gives.

use super::{Engine, Refusal};
use crate::text::{brief, list};
use crate::view::ANSWER;
use crate::{Basis, Grant, Record, RunEvent, StepState, Value};

impl Engine<'_> {
    /// Grants the request with this code, and says what follows from that.
    pub fn approve(&mut self, code: &str) -> Result<String, Refusal> {
        self.require_person(&["approve"], "approve a request", &format!("approve {code}"))?;
        let Some(request) = self.grant(code) else {
            let open =
                self.state.requests.iter().rev().filter(|request| request.approved.is_none());
            return Err(Refusal(match list(open.map(|it| format!("{} ({})", it.code, it.what))) {
                open if open.is_empty() => "nothing is waiting for approval".to_owned(),
                open => {
                    format!("no request has the code `{}`; waiting are {open}", brief(code, 20))
                }
            }));
        };
        if let Some(id) = &request.run {
            self.refresh(id);
        }
        Ok(match request.grant {
            Grant::Call { .. } => format!(
                "Approved, once and for 15 minutes: {}. The agent may now repeat that call.",
                request.what
            ),
            _ => format!("Approved: {}.", request.what),
        })
    }

    /// Answers the present step's question.
    pub fn answer(&mut self, id: &str, reply: &str) -> Result<(), Refusal> {
        self.require_person(&["answer"], "answer a decision", &format!("answer {reply}"))?;
        self.refresh(id);
        let run = self.unfinished(id)?;
        let step = run.step().filter(|_| !run.is_at_end());
        let (step, decision) = (step.and_then(|step| Some((step, step.decision.as_ref()?))))
            .ok_or_else(|| Refusal("the present step asks no question".to_owned()))?;
        let options = &decision.options;
        let by_number = || options.get(reply.parse::<usize>().ok()?.checked_sub(1)?);
        let option =
            options.iter().find(|it| it.to_lowercase() == reply.to_lowercase()).or_else(by_number);
        let option = option.ok_or_else(|| {
            Refusal(format!(
                "`{}` is not an option; the options are {}",
                brief(reply, 60),
                options.join(", ")
            ))
        })?;
        let is_not_yet = step.stays_on(option);
        let compares_text =
            step.next.iter().flat_map(|it| &it.when).any(|when| when.contains(['\'', '"']));
        let value =
            if compares_text { Value::Text(option.clone()) } else { Value::from(option.as_str()) };
        self.record_run(id, RunEvent::Set(ANSWER.to_owned(), value, Basis::Approved));
        if is_not_yet {
            self.record_run(id, RunEvent::Unset(vec![ANSWER.to_owned()]));
        }
        self.refresh(id);
        Ok(())
    }

    /// Leaves out a step, and with it the evidence that only it asks for.
    pub fn waive(&mut self, id: &str, step: &str, why: &str) -> Result<(), Refusal> {
        self.require_person(&["waive"], "waive a step", &format!("waive {step} WHY"))?;
        let run = self.unfinished(id)?;
        let index = run.find_step(step)?;
        let step = run.workflow.steps[index].id.clone();
        if run.progress[index].state == StepState::Skipped {
            return Err(Refusal(format!("the step {step} is already left out")));
        }
        self.leave_out(id, &step, why, Basis::Approved);
        Ok(())
    }

    /// Turns the gates off for this many seconds. Evidence is still gathered.
    pub fn pause(&mut self, seconds: u64) -> Result<(), Refusal> {
        self.require_person(&["pause"], "pause the gates", "pause")?;
        self.record(Record::Paused(Some(self.facts.now().saturating_add(seconds))));
        self.note_in_runs(&format!("a pause of {}", span(seconds)));
        Ok(())
    }

    /// Turns the gates on again, and says whether they were off.
    pub fn unpause(&mut self) -> Result<bool, Refusal> {
        self.require_person(&["unpause"], "end a pause", "unpause")?;
        let was_paused = self.view().is_paused();
        if self.state.paused_until.is_some() {
            self.record(Record::Paused(None));
            self.note_in_runs("the end of the pause");
        }
        Ok(was_paused)
    }

    pub(super) fn announce_pause(&mut self) {
        if let Some(until) = self.state.paused_until {
            let left = span(until.saturating_sub(self.facts.now()));
            self.verdict.tell_person(format!(
                "chainward: the gates are paused for another {left}. `chainward unpause` ends that."
            ));
        }
    }

    pub(super) fn end_pause_if_over(&mut self) {
        if self.state.paused_until.is_some() && !self.view().is_paused() {
            self.record(Record::Paused(None));
            self.verdict
                .tell_person("chainward: the pause is over, and the gates are in force again.");
        }
    }

    /// Passes for a person, and for an agent whose present call a person let run one of `verbs`.
    pub fn require_person(&self, verbs: &[&str], what: &str, order: &str) -> Result<(), Refusal> {
        let is_permitted = |permit: &String| permit.is_empty() || verbs.contains(&permit.as_str());
        if self.is_person || self.session().is_some_and(|it| it.permits.iter().any(is_permitted)) {
            return Ok(());
        }
        Err(Refusal(format!(
            "only a person may {what}.\nNext: ask the user to send `chainward {}` as a chat message, or to run it in their own terminal.",
            brief(order, 80)
        )))
    }

    fn note_in_runs(&mut self, what: &str) {
        for id in self.state.unfinished().map(|run| run.id.clone()).collect::<Vec<_>>() {
            self.record_run(&id, RunEvent::Allowed(what.to_owned()));
        }
    }
}

/// "40 seconds", "30 minutes", "3 hours".
fn span(seconds: u64) -> String {
    match seconds {
        0..120 => format!("{seconds} seconds"),
        120..=7200 => format!("{} minutes", seconds.div_ceil(60)),
        _ => format!("{} hours", seconds.div_ceil(3600)),
    }
}
