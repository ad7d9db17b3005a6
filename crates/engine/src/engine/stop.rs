//! The agent wants to end its turn.

use xxhash_rust::xxh3::xxh3_64;

use super::Engine;
use crate::view::Occasion;
use crate::{
    Action, Agent, Evidence, Gap, Judgement, Record, Run, RunEvent, RunState, SessionEvent,
    StepState, Stops, Strictness,
};

/// After this many refusals with no new evidence, the agent is let go.
const BUDGET: u32 = 3;

impl Engine<'_> {
    pub(super) fn stop(&mut self, background: Option<bool>) {
        if self.fault.is_some() {
            return self.change_turn();
        }
        self.adopt_run_at_work();
        if self.has_business() {
            self.observe();
        }
        self.change_turn();
        if background != Some(true) {
            self.end_background();
            self.end_abandoned_calls();
        }
        self.forget_touches();
        self.settle_strays();
        let gaps = self.gaps_at_stop();
        if gaps.is_empty() || background == Some(true) || self.view().is_paused() {
            return;
        }
        let has_strays = self.view().stray_gap().is_some();
        let Some(run) = self.own_run() else { return self.refuse_stop(gaps) };
        let (id, heading) =
            (run.id.clone(), format!("chainward: the {} run {}", run.workflow.name, run.id));
        match (run.state, run.workflow.strictness) {
            (RunState::Blocked, _) => {
                let why = run.reason.clone().unwrap_or_default();
                if self.is_news(&id, "blocked") {
                    self.verdict.tell_person(format!(
                        "{heading} is blocked, and its gates stay closed: {why}"
                    ));
                }
            }
            (_, Strictness::Advisory | Strictness::Permissive) if has_strays => {
                self.refuse_stop(gaps);
            }
            (_, Strictness::Permissive) => {}
            _ if gaps.iter().all(|gap| gap.needs_person) => {
                let gaps = self.offer_all(gaps);
                self.verdict.notice = None;
                let lines = Gap::explain(&gaps).join("\n").replace("ask the user to send", "send");
                self.verdict.tell_person(format!("{heading} waits for you.\n{lines}"));
            }
            (_, Strictness::Advisory) => {
                let why: Vec<_> = gaps.iter().map(|gap| gap.why.as_str()).collect();
                self.verdict.tell_person(format!("{heading} is unfinished: {}.", why.join("; ")));
            }
            (_, Strictness::Strict) => self.refuse_stop(gaps),
        }
    }

    /// Completes or lapses the session's run where it can, and otherwise gives what is missing.
    fn gaps_at_stop(&mut self) -> Vec<Gap> {
        let Some(id) = self.own_run_id() else { return self.view().leftovers() };
        self.settle(&id, Occasion::Evidence);
        let has_worked = self.own_run().is_some_and(|run| self.has_worked(run));
        if has_worked {
            self.settle(&id, Occasion::Stop);
        }
        if self.complete_if_done(&id) {
            return Vec::new();
        }
        let (view, mut gaps) = (self.view(), self.view().leftovers());
        let Some(run) = view.run else { return gaps };
        let present = view.present_gaps(run, Occasion::Stop);
        let awaits_person = present.iter().all(|gap| gap.needs_person);
        if has_worked || awaits_person || run.state == RunState::Blocked {
            gaps.extend(present);
        } else if gaps.is_empty() && !run.changed_files().is_empty() && !has_ended_a_step(run) {
            let why = "it changed only files that it does not watch".to_owned();
            self.record_run(&id, RunEvent::Ended(RunState::Lapsed, why));
        }
        gaps
    }

    /// Whether the run has changed a file that it watches, or may have.
    fn has_worked(&self, run: &Run) -> bool {
        let view = self.view_of(run);
        let has_gap = run.ledgers.values().any(|ledger| ledger.has_gap);
        // A fix may lie in a file of any kind, once a test has shown the fault.
        let shows_fault = run.failures.values().any(|failure| failure.role == crate::Role::Red);
        let is_relevant = |path: &&str| {
            view.is_watched(run, path)
                || (shows_fault && self.policy.kinds.of(path) == crate::FileKind::Config)
        };
        let delivers = |evidence: &Evidence| matches!(evidence, Evidence::File { .. });
        let has_delivered = run
            .steps()
            .any(|(step, it)| it.state == StepState::Done && step.done.iter().any(delivers));
        // Whoever wrote it, a new test that the agent has seen fail makes the task a begun one.
        let is_left_red = shows_fault && run.edited_files().any(|path| is_relevant(&path));
        has_gap
            || is_left_red
            || run.changed_files().iter().any(is_relevant)
            || (has_delivered && !run.changed_files().is_empty())
    }

    fn refuse_stop(&mut self, gaps: Vec<Gap>) {
        let stops = self.stops();
        let run = self.own_run().map(|run| (run.id.clone(), run.workflow.name.clone()));
        if stops.refused >= BUDGET {
            let why: Vec<_> = gaps.iter().map(|gap| gap.why.as_str()).collect();
            let why = why.join("; ");
            self.verdict.tell_person(format!("chainward: the agent stopped with its work unfinished, and the gates stay closed: {why}."));
            if let Some((id, _)) = run {
                self.record_run(&id, RunEvent::Blocked { why, needs_person: false });
                self.is_news(&id, "blocked");
                self.record_session(SessionEvent::Stops(Stops::default()));
            }
            return;
        }
        self.record_session(SessionEvent::Stops(Stops { refused: stops.refused + 1, ..stops }));
        let gaps = self.offer_all(gaps);
        let heading = match &run {
            Some((_, name)) => format!("chainward: the {name} workflow is not finished."),
            None => "chainward: the work is not finished.".to_owned(),
        };
        self.verdict.action = Action::Deny;
        self.verdict.tell_agent(
            [vec![heading], Gap::explain(&gaps), vec![super::WAY_OUT.to_owned()]]
                .concat()
                .join("\n"),
        );
        self.record(Record::Judged(Judgement {
            action: Action::Deny,
            agent: self.caller.agent,
            tool: if self.caller.agent == Agent::Gemini { "AfterAgent" } else { "Stop" }.to_owned(),
            subject: String::new(),
            source: self
                .own_run()
                .map_or_else(|| crate::protection::source(6), |run| run.workflow.source.clone())
                .to_string(),
            run: run.as_ref().map(|(id, _)| id.clone()),
        }));
        if let Some((id, _)) = run {
            self.introduce_run(&id);
        }
    }

    /// Lets the next stop pass, whatever is missing now.
    pub(super) fn use_up_stops(&mut self) {
        self.record_session(SessionEvent::Stops(Stops { refused: BUDGET, ..self.stops() }));
    }

    /// The refusals since the evidence last changed.
    fn stops(&self) -> Stops {
        let strays: Vec<_> = self.view().strays().map(|stray| &stray.absolute).collect();
        let latest = self.own_run().map(|run| run.latest_evidence);
        let evidence = xxh3_64(format!("{latest:?} {strays:?}").as_bytes());
        let known =
            self.session().map(|session| session.stops).filter(|it| it.evidence == evidence);
        known.unwrap_or(Stops { evidence, refused: 0 })
    }

    pub(super) fn offer_all(&mut self, gaps: Vec<Gap>) -> Vec<Gap> {
        gaps.into_iter().map(|gap| self.offer(gap, self.own_run_id())).collect()
    }
}

fn has_ended_a_step(run: &Run) -> bool {
    run.progress.iter().any(|progress| progress.state == StepState::Done)
}
