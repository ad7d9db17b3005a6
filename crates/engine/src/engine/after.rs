//! A call has run.

use std::collections::BTreeMap;
use std::ops::Range;

use chainward_shell::Script;

use super::Engine;
use crate::gate::Subject;
use crate::testing::Reading;
use crate::text::sentence;
use crate::{
    Call, CommandRun, Evidence, Gap, Intent, Operation, Outcome, RunEvent, SessionEvent,
    run::{AMBIENT, FULL},
};

/// Commands, each with its exit code.
type ExitCodes = BTreeMap<String, i32>;

impl Engine<'_> {
    pub(super) fn after(&mut self, call: &Call, outcome: &Outcome, cwd: &str) {
        let open = self.session().and_then(|session| session.calls.get(&call.id)).cloned();
        let script = self.view().script(call, open.as_ref().map_or(cwd, |open| &open.cwd));
        let doings = self.view().doings(call, &script);
        self.adopt_run();
        self.note_loads(call, &script, Some(outcome));
        let meanwhile =
            open.as_ref().map_or(self.state.tick, |open| open.tick) + 1..self.state.tick + 1;
        let mut commands = self.evidence_commands(call, &script, outcome);
        let is_edit = matches!(call.operation, Operation::Edit(_));
        if !doings.is_read_only() || !commands.is_empty() || (is_edit && self.awaits_a_file()) {
            self.observe_after(doings);
        }
        if let Some(open) = open {
            for code in &open.approves {
                self.grant(code);
            }
            self.record_session(SessionEvent::CallClosed(call.id.clone()));
        }
        if outcome.background || script.commands.iter().any(|command| command.background) {
            let running = self.session().map(|session| session.background).unwrap_or_default();
            self.record_session(SessionEvent::Background(running.and(doings)));
        } else if !doings.is_read_only() {
            self.forget_touches();
        }
        self.settle_strays();
        if matches!(call.operation, Operation::Shell { .. }) && !doings.orders {
            for id in self.gathering_runs() {
                let commands = commands.remove(&id).unwrap_or_default();
                self.read_shell(&id, &script, outcome, commands, &meanwhile);
            }
        }
        self.settle_own_run();
    }

    /// Whether an edit may be just what the run is waiting for, or more than its preset allows.
    fn awaits_a_file(&self) -> bool {
        let is_file =
            |evidence: &Evidence| matches!(evidence, Evidence::File { .. } | Evidence::If(_));
        self.own_run().is_some_and(|run| {
            run.preset() != FULL || self.view().due(run, true).iter().any(is_file)
        })
    }

    fn read_shell(
        &mut self,
        id: &str,
        script: &Script,
        outcome: &Outcome,
        commands: ExitCodes,
        meanwhile: &Range<u64>,
    ) {
        let Some(run) = self.state.run(id) else { return };
        let reading = self.view_of(run).tests(run).read(script, outcome, meanwhile.clone());
        self.note_reading(id, reading);
        for (command, exit_code) in commands {
            self.note_command(id, command, exit_code, meanwhile);
        }
        let commits = script.commands.iter().any(|it| it.intents.contains(&Intent::Commit));
        if id == AMBIENT
            && commits
            && !outcome.failed
            && outcome.exit_code.is_none_or(|code| code == 0)
        {
            self.record_run(id, RunEvent::Committed);
        }
    }

    /// The commands that a call ran, for each run that takes any of them as evidence.
    fn evidence_commands(
        &self,
        call: &Call,
        script: &Script,
        outcome: &Outcome,
    ) -> BTreeMap<String, ExitCodes> {
        let Operation::Shell { command: text, .. } = &call.operation else {
            return BTreeMap::new();
        };
        let of_run = |id: String| {
            let view = self.view_of(self.state.run(&id)?);
            let ran = |evidence: &Evidence| match evidence {
                Evidence::Command { run, .. } => {
                    Some((run.clone(), view.exit_code_of(run, text, script, outcome)?))
                }
                _ => None,
            };
            let ran: ExitCodes =
                view.wanted_evidence(Subject::AwaitedInRun).filter_map(ran).collect();
            (!ran.is_empty()).then_some((id, ran))
        };
        self.gathering_runs().into_iter().filter_map(of_run).collect()
    }

    pub(super) fn note_reading(&mut self, id: &str, reading: Reading) {
        // With a run of its own, the agent hears each thing once.
        let speaks = id != AMBIENT || self.own_run().is_none();
        match reading {
            Reading::Unproven(why) if speaks => {
                self.verdict.tell_agent(sentence(&format!(
                    "chainward: this does not count as a test run: {why}"
                )));
            }
            Reading::Unrelated | Reading::Unproven(_) => {}
            Reading::Proven(record) => match self.strays_of(id) {
                None => self.record_run(id, RunEvent::Tested(record)),
                Some(gap) if speaks && self.stray_report.is_none() => {
                    let gap = self.offer(gap, Some(id.to_owned()));
                    self.verdict.tell_agent("chainward: this test run does not count.");
                    self.verdict.tell_agent(Gap::explain(&[gap]).join("\n"));
                }
                Some(_) => {}
            },
        }
    }

    /// Only a change behind a test gate can have made a test fail or pass unfairly.
    fn strays_of(&self, id: &str) -> Option<Gap> {
        let view = self.state.run(id).map(|run| self.view_of(run))?;
        view.stray_gap().filter(|_| view.strays().any(|stray| stray.taints_tests))
    }

    pub(super) fn note_command(
        &mut self,
        id: &str,
        command: String,
        exit_code: i32,
        meanwhile: &Range<u64>,
    ) {
        let Some(run) = self.state.run(id) else { return };
        let tree = self.facts.root().to_owned();
        if run
            .ledgers
            .get(&tree)
            .is_some_and(|it| it.files.values().any(|file| meanwhile.contains(&file.tick)))
        {
            self.verdict.tell_agent(format!(
                "chainward: `{command}` does not count: files changed while it ran."
            ));
            return;
        }
        let run = CommandRun {
            digest: self.view_of(run).content_digest(),
            exit_code,
            tick: self.state.tick + 1,
        };
        self.record_run(id, RunEvent::Checked { tree, command, run });
    }
}
