//! Sessions beginning and ending, and the prompts between.

use std::collections::BTreeSet;

use super::start::title;
use super::{Engine, Task};
use crate::text::list;
use crate::view::{Doings, offer};
use crate::{Evidence, Mode, Owner, Run, RunEvent, RunState, SessionEvent, Watch, route};

impl Engine<'_> {
    pub(super) fn start_session(&mut self, cleared: bool) {
        if cleared {
            self.inherit_run();
        }
        self.change_turn();
        self.lapse_forgotten_runs();
        if let Some(fault) = &self.fault {
            let text = format!(
                "chainward: only reading and repair will pass, until this is mended: {fault}"
            );
            self.verdict.tell_person(&text);
            self.verdict.tell_agent(text);
        }
        self.announce_pause();
        self.warn_of_missing_skills();
        if self.own_run().or(self.waiting_run()).is_none() {
            self.offer_unfinished_runs();
        }
    }

    pub(super) fn end_session(&mut self, cleared: bool) {
        if cleared && self.own_run().is_some() {
            self.record_session(SessionEvent::Cleared(true));
        }
        self.change_turn();
    }

    pub(super) fn read_prompt(&mut self, prompt: &str) {
        self.change_turn();
        if self.fault.is_some() {
            return;
        }
        // A run that a person has just started by hand is the one that they mean.
        let is_chosen = self.adopt_run();
        self.keep_ambient_run();
        if self.has_business() {
            self.observe_between_turns();
        }
        if !is_chosen && self.policy.configured && !self.view().is_paused() {
            self.route_prompt(prompt);
        }
        self.load_mentioned_skills(prompt);
    }

    /// A person who types a prompt has had the files to themselves, whatever runs in the background.
    fn observe_between_turns(&mut self) {
        let mut watches = self.view().watches();
        watches.extend(self.session().into_iter().flat_map(|it| it.watches.clone()));
        self.scan(&watches, None);
        self.settle_strays();
        self.forget_touches();
    }

    fn route_prompt(&mut self, prompt: &str) {
        let route = route(self.policy, prompt);
        let Some(workflow) = route.workflow.and_then(|name| self.policy.workflow(&name)) else {
            return;
        };
        let has_strays = self.view().stray_gap().is_some();
        let goes_on = |run: &Run| {
            let is_repeated = run.workflow.name == workflow.name && run.task == title(prompt);
            run.is_in_progress() || has_strays || is_repeated
        };
        match self.own_run() {
            Some(run) if run.state == RunState::Running && goes_on(run) => {}
            Some(_) if route.mode != Mode::Immediate => {}
            None if route.mode != Mode::Immediate => self.verdict.tell_agent(format!(
                "chainward: if this is a task for the {0} workflow, start it with `chainward start {0} \"TASK\"`.",
                workflow.name
            )),
            _ => drop(self.begin(&Task::new(workflow, prompt))),
        }
    }

    /// Takes over a run that was started for whichever session acts next.
    pub(super) fn adopt_run(&mut self) -> bool {
        let waiting = self
            .waiting_run()
            .filter(|_| !self.caller.session.is_empty())
            .map(|run| run.id.clone());
        let Some(id) = waiting.filter(|_| self.own_run().is_none_or(|run| !run.is_in_progress()))
        else {
            return false;
        };
        self.make_way();
        self.record_run(&id, RunEvent::Owned(Owner::Session(self.caller.session.clone())));
        true
    }

    /// The same in the middle of a turn, where what has changed since the run started is its work.
    pub(super) fn adopt_run_at_work(&mut self) {
        if self.waiting_run().is_some() && !self.has_business() {
            self.scan(&[Watch::Tree], None);
        }
        self.adopt_run();
    }

    pub(super) fn waiting_run(&self) -> Option<&Run> {
        self.state.unfinished().rfind(|run| run.owner == Owner::Next)
    }

    /// Calls that never reported their end are over once the turn is.
    pub(super) fn change_turn(&mut self) {
        if self.session().is_some_and(|session| session.is_in_batch("")) {
            self.record_session(SessionEvent::TurnChanged);
        }
    }

    /// A subagent's call that failed or was declined may never have reported its end.
    pub(super) fn end_abandoned_calls(&mut self) {
        let calls = self.session().into_iter().flat_map(|session| session.calls.values());
        for context in calls.map(|call| call.context.clone()).collect::<BTreeSet<_>>() {
            self.record_session(SessionEvent::BatchEnded(context));
        }
    }

    pub(super) fn end_background(&mut self) {
        if self.session().is_some_and(|session| !session.background.is_read_only()) {
            self.record_session(SessionEvent::Background(Doings::default()));
        }
    }

    /// `/clear` gives the same conversation a new id.
    fn inherit_run(&mut self) {
        let with_session = |run: &Run| {
            let session = self.state.sessions.get(run.session()?)?;
            (session.agent == self.caller.agent)
                .then(|| (session.cleared, session.seen.max(run.updated), run.id.clone()))
        };
        if let Some((.., id)) = self
            .state
            .unfinished()
            .filter_map(with_session)
            .max()
            .filter(|_| self.own_run().is_none())
        {
            self.record_session(SessionEvent::Cleared(false));
            self.record_run(&id, RunEvent::Owned(Owner::Session(self.caller.session.clone())));
        }
    }

    fn offer_unfinished_runs(&mut self) {
        let runs = self
            .state
            .unfinished()
            .rev()
            .filter(|run| run.is_in_progress() || run.state == RunState::Blocked);
        if let Some(offer) = offer(&runs.take(3).collect::<Vec<_>>()) {
            self.verdict.tell_agent(offer);
        }
    }

    fn warn_of_missing_skills(&mut self) {
        let required: BTreeSet<_> = (self.policy.gates.iter().flat_map(|gate| &gate.until))
            .filter_map(
                |evidence| if let Evidence::Skill(name) = evidence { Some(name) } else { None },
            )
            .collect();
        let missing = list(
            required
                .into_iter()
                .filter(|name| self.facts.find_skill(name, self.caller.agent).is_none()),
        );
        if !missing.is_empty() {
            let text = format!(
                "chainward: these required skills are not installed, so their gates stay open: {missing}."
            );
            self.verdict.tell_person(&text);
            self.verdict.tell_agent(text);
        }
    }
}
