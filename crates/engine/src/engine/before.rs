//! A call is about to run.

use chainward_shell::{Command, Script};

use super::{Engine, WAY_OUT};
use crate::effect::{Effect, effects};
use crate::run::AMBIENT;
use crate::text::brief;
use crate::view::{Doings, Ruling, View};
use crate::{
    Action, Agent, Call, Judgement, OpenCall, Operation, Record, Run, SessionEvent, Touch, Verdict,
    secrets,
};

impl Engine<'_> {
    /// What the gates say to a shell command. It may scan and record like any event, so a caller
    /// that wants nothing kept drops the records.
    pub fn eval(&mut self, command: &str, cwd: &str) -> Verdict {
        let sole_run =
            self.state.unfinished().next().filter(|_| self.state.unfinished().count() == 1);
        let stand_in =
            sole_run.filter(|_| self.caller.session.is_empty()).map(|run| run.id.clone());
        if !self.is_in_force() && stand_in.is_none() {
            return Verdict::default();
        }
        let operation = Operation::Shell { command: command.to_owned(), background: false };
        let call = Call {
            id: String::new(),
            tool: "Bash".to_owned(),
            subject: None,
            input_digest: 0,
            operation,
        };
        let script = self.view().script(&call, cwd);
        let effects = effects(&call, &script, self.facts);
        let stand_in = stand_in.as_deref();
        if !self.has_looked && self.view_as(stand_in).needs_scan(&effects) {
            self.has_looked = true;
            self.observe();
        }
        let ruling = self.view_as(stand_in).judge(&effects, &script);
        let gaps: Vec<_> = ruling.gaps().into_iter().map(|(_, gap)| gap).collect();
        match ruling.deciding().next().filter(|hit| hit.action != Action::Allow) {
            Some(hit) => Verdict {
                action: hit.action,
                message: Some(ruling.explain(&gaps)),
                source: Some(hit.source.clone()),
                notice: None,
            },
            None => Verdict::default(),
        }
    }

    /// The view from this run, or else from the actor's own.
    fn view_as(&self, run: Option<&str>) -> View<'_> {
        run.and_then(|id| self.state.run(id)).map_or_else(|| self.view(), |run| self.view_of(run))
    }

    pub(super) fn before(&mut self, call: &Call, cwd: &str) {
        let script = self.view().script(call, cwd);
        let effects = effects(call, &script, self.facts);
        let doings = self.view().doings(call, &script);
        let is_edit = matches!(call.operation, Operation::Edit(_));
        if let Some(fault) = self.fault.as_ref().filter(|_| !is_repair(&effects, &script, doings)) {
            self.verdict = Verdict::deny(format!(
                "chainward: this call is refused, because it cannot be judged.\nWhy: {}\n\
                 Next: mend that, or tell the user. Reading, `chainward validate` and `git merge --abort` still work.",
                brief(fault, 400)
            ));
            return;
        }
        // Claude Code runs one changing call at a time, so one that is still open was declined.
        if self.caller.agent == Agent::Claude && !self.marks_replies() {
            self.end_batch();
        }
        self.adopt_run_at_work();
        self.keep_ambient_run();
        let follows_last_call = self.caller.agent == Agent::Other;
        let has_scanned = follows_last_call
            || self.view().needs_scan(&effects)
            || (is_edit && self.lacks_baseline());
        if has_scanned {
            self.observe();
        }
        if follows_last_call {
            self.end_batch();
        }
        self.settle_strays();

        let mut ruling = self.view().judge(&effects, &script);
        // Where the run stands means nothing to a mere look, or to a refusal that no evidence lifts.
        let is_decided = match ruling.action() {
            Action::Deny => ruling.hits.iter().all(|hit| hit.gaps.is_empty()),
            _ => ruling.hits.is_empty() && doings.is_read_only() && !is_edit,
        };
        if !is_decided || !self.records.is_empty() {
            let tick = self.state.tick;
            self.settle_own_run();
            if self.state.tick != tick {
                ruling = self.view().judge(&effects, &script);
            }
        }
        let Some(approves) = self.rule(&ruling, call, &script) else { return };
        if !has_scanned && !doings.is_read_only() {
            self.observe();
        }
        self.let_through(&effects, doings, ruling.action() >= Action::Ask);
        self.warn_of_no_runner(&effects);
        let permits: Vec<_> = ruling.hits.iter().filter_map(|hit| hit.permit.clone()).collect();
        if !permits.is_empty() {
            self.record_session(SessionEvent::Permitted(permits));
        }
        if !doings.is_read_only() || !approves.is_empty() {
            let open = OpenCall {
                context: self.context().to_owned(),
                tree: self.facts.root().to_owned(),
                cwd: cwd.to_owned(),
                head_position: self.facts.head_position(),
                tick: self.state.tick,
                doings,
                approves,
            };
            self.record_session(SessionEvent::CallOpened(
                call.id.clone(),
                open,
                self.view().watches(),
            ));
        }
        if follows_last_call {
            self.note_loads(call, &script, None);
        }
    }

    /// Words a ruling. If the call may yet run, gives the codes of the requests that its running
    /// would approve.
    fn rule(&mut self, ruling: &Ruling, call: &Call, script: &Script) -> Option<Vec<String>> {
        let Some(hit) = ruling.deciding().next() else { return Some(Vec::new()) };
        let mut action = hit.action;
        if action == Action::Ask && self.spend_approval(call) {
            return Some(Vec::new());
        }
        let subject = secrets::subject(call, script, self.facts.root());
        self.log(call, &subject, action, hit.source.to_string());
        if action == Action::Allow {
            return Some(Vec::new());
        }
        let gaps = ruling.gaps();
        let is_approvable = !gaps.is_empty()
            && ruling.deciding().all(|hit| !hit.gaps.is_empty())
            && gaps.iter().all(|(_, gap)| gap.needs_person && gap.approval.is_some());
        let mut approves = Vec::new();
        let mut offered = Vec::new();
        for (run, gap) in gaps {
            if is_approvable && self.caller.can_ask && action >= Action::Ask {
                action = Action::Ask;
                approves.extend(
                    gap.approval.clone().map(|(what, grant)| self.request(what, grant, run)),
                );
                offered.push(gap);
            } else {
                offered.push(self.offer(gap, run));
            }
        }
        let mut lines = vec![ruling.explain(&offered)];
        if action == Action::Ask && !self.caller.can_ask {
            action = Action::Deny;
            let code = self.request_call(call, &subject);
            lines.push(format!("To have it approved, ask the user to send `chainward approve {code}`, then repeat this very call."));
            self.verdict.tell_person(format!(
                "chainward: to allow {}, send `chainward approve {code}`.",
                hit.subject
            ));
        }
        if action == Action::Deny
            && let Some(id) = self.own_run_id().filter(|_| !offered.is_empty())
        {
            lines.push(WAY_OUT.to_owned());
            self.introduce_run(&id);
        }
        (self.verdict.action, self.verdict.source) = (action, Some(hit.source.clone()));
        self.verdict.tell_agent(lines.join("\n"));
        (action != Action::Deny).then_some(approves)
    }

    /// The first refusal of a run tells the person what holds their agent, and how to end it.
    pub(super) fn introduce_run(&mut self, id: &str) {
        if self.is_news(id, "abort")
            && let Some(run) = self.state.run(id)
        {
            let name = &run.workflow.name;
            self.verdict.tell_person(format!("chainward: this task follows the {name} workflow. If it should not, send `chainward abort`."));
        }
    }

    fn log(&mut self, call: &Call, subject: &str, action: Action, source: String) {
        self.record(Record::Judged(Judgement {
            action,
            agent: self.caller.agent,
            tool: call.tool.clone(),
            subject: subject.to_owned(),
            source,
            run: self.own_run_id(),
        }));
    }

    /// The first write of source that tests should have vouched for says that none can.
    fn warn_of_no_runner(&mut self, effects: &[Effect]) {
        let is_source = |effect: &Effect| match effect {
            Effect::Write(write) => (write.location.relative.as_deref())
                .is_some_and(|file| self.policy.kinds.of(file) == crate::FileKind::Impl),
            _ => false,
        };
        let is_in_vain = |run: &&Run| {
            let is_due = !run.has_runner && !run.told.contains("runner");
            is_due
                && effects.iter().any(is_source)
                && self.view().tests(run).are_asked_for_in_vain()
        };
        let run = self.own_run().into_iter().chain(self.state.run(AMBIENT)).find(is_in_vain);
        if run.map(|run| run.id.clone()).is_some_and(|id| self.is_news(&id, "runner")) {
            let text = "chainward: no test runner was found, so the test gates are open. Name one with `test:` in chainward.yaml.";
            self.verdict.tell_person(text);
        }
    }

    /// Notes the writes that were judged, so that a later scan does not take them for strays.
    fn let_through(&mut self, effects: &[Effect], doings: Doings, approved: bool) {
        let is_followed = !doings.is_read_only()
            || !self.gathering_runs().is_empty()
            || self.state.sessions.values().any(|session| session.is_busy());
        let touch = |effect: &Effect| match effect {
            Effect::Write(write) if is_followed => Some(Touch {
                absolute: write.location.absolute.clone(),
                session: self.caller.session.clone(),
                content: write.expected_content(),
                approved,
            }),
            _ => None,
        };
        let touches: Vec<_> = effects.iter().filter_map(touch).collect();
        if !touches.is_empty() {
            self.record(Record::Touched(touches));
        }
    }
}

/// Whether a call only looks, or works on the config.
fn is_repair(effects: &[Effect], script: &Script, doings: Doings) -> bool {
    let backs_out = |command: &Command| {
        command.program == "git" && command.args.iter().any(|word| word.text == "--abort")
    };
    let is_harmless = |effect: &Effect| match effect {
        Effect::Write(write) => {
            let name = chainward_shell::path::base_name(&write.location.absolute);
            write
                .location
                .relative
                .as_deref()
                .map_or(matches!(name, "config.yaml" | "ccchain.conf"), crate::is_config)
        }
        Effect::Intent(_, command) => backs_out(command) || !command.writes.is_empty(),
        Effect::Run(command) => {
            command.losses.is_empty() || !command.writes.is_empty() || backs_out(command)
        }
        Effect::Tidy(_) | Effect::Read(_) | Effect::Tool(_) => true,
    };
    let only_backs_out = !script.commands.is_empty()
        && script.commands.iter().all(|it| {
            backs_out(it)
                || it.is_harmless_builtin()
                || it.reach == chainward_shell::Reach::ReadOnly
        });
    let is_plain = Doings { writes: false, orders: false, ..doings }.is_read_only();
    (is_plain || only_backs_out) && effects.iter().all(is_harmless)
}
