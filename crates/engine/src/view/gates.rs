//! The one loop that puts effects to gates.

use std::collections::BTreeMap;
use std::ptr;

use chainward_shell::{Script, Unknown};

use super::{Hit, Purpose, Ruling, View};
use crate::effect::{Effect, FileWrite};
use crate::gate::{Clue, Subject, filled};
use crate::run::AMBIENT;
use crate::text::brief;
use crate::{
    Action, Agent, Case, Evidence, FileKind, Gap, Gate, Gates, Intent, Operation, Run, Selector,
    Source, Strictness, TestGoal, protection,
};

/// Whose rule a gate is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layer {
    Protection,
    Project,
    Run,
}

/// What the rest of a call means for one of its effects.
#[derive(Clone, Copy, Default)]
pub(crate) struct Setting {
    /// Only self-protection applies.
    pub(crate) is_exempt: bool,
    /// The call may change files before this effect, so no check can vouch for their content.
    follows_changes: bool,
    /// The call runs tests before this effect, and their result is not known yet.
    follows_tests: bool,
}

/// What each gate lacks, for a write and otherwise. One call may write thousands of files.
pub(super) type KnownGaps = BTreeMap<(*const Gate, bool), Vec<Gap>>;

impl<'a> View<'a> {
    /// Everything that stands against a call with these effects.
    pub(crate) fn judge(self, effects: &[Effect], script: &Script) -> Ruling {
        let (mut hits, known) = (Vec::new(), &mut KnownGaps::new());
        let mut setting = Setting::default();
        let mut changes_files = false;
        for (index, effect) in effects.iter().enumerate() {
            match effect {
                Effect::Run(command) => {
                    hits.extend(self.own_command(command));
                    hits.extend(self.hidden_shell(command));
                    let writes =
                        effects[index + 1..].iter().take_while(|it| !matches!(it, Effect::Run(_)));
                    setting.follows_changes |= std::mem::take(&mut changes_files);
                    setting.is_exempt = self.is_generator(command);
                    if self.only_puts_back(writes) {
                        continue;
                    }
                    let is_before_intent =
                        effects[index..].iter().any(|it| matches!(it, Effect::Intent(..)));
                    let doings = (is_before_intent && command.intents.is_empty())
                        .then(|| self.doings_of(command));
                    changes_files = doings.is_some_and(|it| it.opaque);
                    setting.follows_tests |= doings.is_some_and(|it| it.tests);
                }
                Effect::Write(write) => {
                    let kind =
                        write.location.relative.as_deref().map(|it| self.policy.kinds.of(it));
                    changes_files |=
                        !matches!(kind, None | Some(FileKind::Docs | FileKind::Ignore));
                    hits.extend(self.removed_reading(write));
                    // To learn what a restored file would hold starts git, and cannot undo a refusal.
                    let is_moot = write.is_restore() && hits.iter().any(Hit::is_final);
                    if is_moot || self.puts_back(write) {
                        continue;
                    }
                    let is_exempt = setting.is_exempt || self.stray_at(write).is_some();
                    hits.extend(self.hits(effect, Setting { is_exempt, ..setting }, known));
                    continue;
                }
                Effect::Intent(Intent::Commit, _) => hits.extend(self.unclean_commit()),
                Effect::Intent(..) | Effect::Tidy(_) | Effect::Read(_) | Effect::Tool(_) => {}
            }
            let found = self.hits(effect, Setting { is_exempt: false, ..setting }, known);
            hits.extend(found.into_iter().map(|hit| self.worded(hit, effect, &effects[0])));
        }
        // Last, so that a rule which knows more is the one that a refusal names.
        let unknowns = script.unknowns.iter().filter(|_| !self.is_paused());
        hits.extend(unknowns.map(|unknown| self.unreadable(unknown)));
        Ruling { hits }
    }

    /// The hit with the placeholders of its reason filled in.
    fn worded(self, mut hit: Hit, effect: &Effect, call: &Effect) -> Hit {
        if let (Effect::Run(command), Effect::Tool(call)) = (effect, call)
            && let Operation::Shell { command: whole, .. } = &call.operation
        {
            hit.reason = hit.reason.map(|reason| filled(&reason, command, whole, self.facts));
        }
        hit
    }

    /// A part of a script that cannot be checked needs a person, unless a rule is stricter.
    fn unreadable(self, unknown: &Unknown) -> Hit {
        let hit = unreadable(unknown);
        let mut cases = self.gates(Subject::Unknown).flat_map(|(_, gate)| &gate.cases);
        match cases.find(|case| case.selector == Selector::Unknown && case.action > hit.action) {
            Some(case) => Hit { action: case.action, source: case.source.clone(), ..hit },
            None => hit,
        }
    }

    /// The closed gates that select an effect.
    pub(super) fn hits(self, effect: &Effect, setting: Setting, known: &mut KnownGaps) -> Vec<Hit> {
        let (protection, project, run) = self.layers(setting.is_exempt);
        let of_project = project.into_iter().flat_map(|it| it.deciding(effect, self.scene()));
        let decide = |gate: &'a Gate| Some((gate, gate.deciding_case(effect, self.scene())?));
        let mut hits: Vec<_> = in_layers(
            protection.iter().filter_map(decide),
            of_project,
            run.iter().filter_map(decide),
        )
        .filter(|(_, (_, case))| case.action != Action::Allow)
        .filter_map(|(layer, (gate, case))| self.hit(layer, gate, case, effect, setting, known))
        .collect();
        let is_overruled =
            || self.gates(effect).any(|(_, gate)| gate.overrules_packs(effect, self.scene()));
        if hits.iter().any(|hit| hit.source.is_pack()) && is_overruled() {
            hits.retain(|hit| !hit.source.is_pack());
        }
        hits
    }

    /// The gates in force that may be about something. The project's come one case at a time.
    pub(super) fn gates(self, about: impl Into<Clue>) -> impl Iterator<Item = (Layer, &'a Gate)> {
        let ((protection, project, run), clue) = (self.layers(false), about.into());
        in_layers(
            protection.iter(),
            project.into_iter().flat_map(move |it| it.about(clue)),
            run.iter(),
        )
    }

    /// The gates in force, by [`Layer`]. A pause leaves only the state protected.
    pub(super) fn layers(self, is_exempt: bool) -> (&'a [Gate], Option<&'a Gates>, &'a [Gate]) {
        let is_on = !self.is_paused();
        let protection = protection::gates(is_on, self.run.is_some_and(Run::is_strict));
        let applies = is_on && !is_exempt;
        let project = (applies && self.policy.configured).then_some(&self.policy.gates);
        let run = self.run.filter(|_| applies).map_or(&[][..], |run| &run.workflow.gates);
        (protection, project, run)
    }

    /// The view from the run that holds a gate's evidence. A gate that is always on must not
    /// depend on which run happens to be under way, unless it names a part of one.
    pub(super) fn behind(self, layer: Layer, gate: &Gate) -> Self {
        if layer == Layer::Project && gate.until.iter().all(|it| !it.belongs_to_a_run()) {
            return Self { run: self.state.run(AMBIENT), ..self };
        }
        self
    }

    /// Whether judging these effects depends on the present content of the tree.
    pub(crate) fn needs_scan(self, effects: &[Effect]) -> bool {
        let is_commit = |effect: &Effect| matches!(effect, Effect::Intent(Intent::Commit, _));
        let (_, project, run) = self.layers(false);
        let project = project.filter(|gates| gates.any_waits);
        effects.iter().any(is_commit)
            || effects.iter().any(|effect| {
                let of_project = project.into_iter().flat_map(|it| it.about(effect.into()));
                of_project.chain(run).any(|gate| {
                    !gate.until.is_empty()
                        && gate.deciding_case(effect, self.scene()).is_some()
                        && gate.until.iter().any(|it| self.reads_the_tree(it))
                })
            })
    }

    fn hit(
        self,
        layer: Layer,
        gate: &Gate,
        case: &Case,
        effect: &Effect,
        setting: Setting,
        known: &mut KnownGaps,
    ) -> Option<Hit> {
        if matches!(effect, Effect::Tidy(_)) && (layer != Layer::Project || !gate.until.is_empty())
        {
            return None;
        }
        let view = self.behind(layer, gate);
        let is_write = matches!(effect, Effect::Write(_));
        let find = || view.gaps(&gate.until, Purpose::gate(!is_write));
        let mut gaps = known.entry((ptr::from_ref(gate), is_write)).or_insert_with(find).clone();
        let is_premature =
            if gaps.is_empty() { setting.follows_changes } else { setting.follows_tests };
        if is_premature && !is_write && view.perishes(&gate.until) {
            gaps.push(call_of_its_own(gaps.is_empty()));
        }
        if !gate.until.is_empty()
            && (gaps.is_empty() || view.lets_through(layer, gate, effect, setting))
        {
            return None;
        }
        let run = self.run.filter(|_| layer == Layer::Run);
        let only_warns = case.action == Action::Ask && case.warns_unattended && !self.can_ask;
        let action = if only_warns { Action::Warn } else { case.action };
        let wants_red = view.behind_steps(&gate.until).contains(&Evidence::Tests(TestGoal::Fail));
        let is_experiment =
            wants_red && matches!(effect, Effect::Write(it) if it.is_new_and_loose());
        let hint = is_experiment.then(|| "A throw-away script can go in tmp/".to_owned());
        Some(Hit {
            reason: case.reason.clone().or(hint),
            gaps,
            concerns_tests: layer == Layer::Protection || wants_red,
            run: view.run.map(|run| run.id.clone()),
            workflow: run.map(|run| run.workflow.name.clone()),
            ..Hit::new(softened(action, run), describe(effect), case.source.clone())
        })
    }

    /// Whether an effect is no business of a closed gate.
    fn lets_through(self, layer: Layer, gate: &Gate, effect: &Effect, setting: Setting) -> bool {
        match (effect, self.run) {
            (Effect::Write(write), run) => {
                let is_output =
                    layer == Layer::Run && run.is_some_and(|run| is_declared_output(run, write));
                is_output || (self.awaits_red(&gate.until) && write.leaves_code_alone())
            }
            (Effect::Intent(Intent::Commit | Intent::Push, _), Some(run))
                if layer == Layer::Run =>
            {
                !setting.follows_changes
                    && !run.changed_files().is_empty()
                    && run.edited_files().all(|path| !self.is_watched(run, path))
            }
            _ => false,
        }
    }

    /// The checks behind some evidence, those of the steps that it names included.
    fn behind_steps(self, evidence: &[Evidence]) -> Vec<Evidence> {
        let mut all = self.leaves(evidence);
        let steps = self.run.into_iter().flat_map(|run| &run.workflow.steps);
        let named: Vec<_> =
            steps.filter(|step| all.contains(&Evidence::Step(step.id.clone()))).collect();
        all.extend(named.into_iter().flat_map(|step| self.leaves(&step.done)));
        all
    }

    fn awaits_red(self, evidence: &[Evidence]) -> bool {
        let red = Evidence::Tests(TestGoal::Fail);
        let is_prerequisite = |it: &Evidence| {
            matches!(it, Evidence::Skill(_) | Evidence::Read(_) | Evidence::Approval(_))
        };
        self.behind_steps(evidence).contains(&red)
            && evidence
                .iter()
                .filter(|it| is_prerequisite(it))
                .all(|it| !self.check(it, Purpose::gate(false)).is_missing())
    }

    fn perishes(self, evidence: &[Evidence]) -> bool {
        let is_real = |it: &Evidence| {
            self.check(it, Purpose::gate(false)) != crate::finding::Finding::Vacuous
        };
        self.behind_steps(evidence).iter().any(|it| it.is_perishable() && is_real(it))
    }

    fn reads_the_tree(self, evidence: &Evidence) -> bool {
        match evidence {
            Evidence::Tests(TestGoal::Fail) => {
                let mut runs = self.run.into_iter().chain(self.state.run(AMBIENT));
                runs.any(|run| self.tests(run).awaits_fix())
            }
            Evidence::Step(_) | Evidence::Capability(_) => {
                let behind = self.behind_steps(std::slice::from_ref(evidence));
                behind.iter().any(|it| {
                    it.is_perishable() || matches!(it, Evidence::File { .. } | Evidence::If(_))
                })
            }
            Evidence::File { changed, .. } => *changed,
            Evidence::Tests(TestGoal::Pass) | Evidence::Command { .. } | Evidence::If(_) => true,
            Evidence::Skill(_)
            | Evidence::Read(_)
            | Evidence::Approval(_)
            | Evidence::Claim(_)
            | Evidence::Isolation(_) => false,
        }
    }

    fn unclean_commit(self) -> Option<Hit> {
        let gaps = self.leftovers();
        let run = self.run.filter(|_| self.stray_gap().is_none());
        (!gaps.is_empty() && !self.is_paused()).then(|| Hit {
            gaps,
            run: self.run.map(|run| run.id.clone()),
            ..Hit::new(softened(Action::Deny, run), "the commit".to_owned(), protection::source(6))
        })
    }

    /// A gate does not wait for a skill or a file that is missing, so removing one would open it.
    fn removed_reading(self, write: &FileWrite) -> Option<Hit> {
        let is_it = |evidence: &Evidence| match evidence {
            Evidence::Skill(name) if write.location.absolute.ends_with("/SKILL.md") => {
                let skill = self.facts.find_skill(name, self.agent);
                skill.is_some_and(|skill| skill.path == write.location.absolute)
            }
            Evidence::Read(file) => write.location.name() == file,
            _ => false,
        };
        let opens = |(layer, gate): (Layer, &Gate)| {
            gate.until.iter().any(is_it) && self.is_closed(layer, gate)
        };
        let of_skills =
            write.location.absolute.ends_with("/SKILL.md").then_some(Subject::AwaitedSkill);
        let mut waiting =
            of_skills.into_iter().chain([Subject::AwaitedRead]).flat_map(|it| self.gates(it));
        (write.removes() && waiting.any(opens)).then(|| Hit {
            reason: Some("A closed gate waits for it to be read".to_owned()),
            ..Hit::new(
                Action::Ask,
                format!("removing {}", write.location.name()),
                protection::source(8),
            )
        })
    }

    /// Codex tells no hook what is typed into an open shell.
    fn hidden_shell(self, command: &chainward_shell::Command) -> Option<Hit> {
        let is_hidden = self.agent == Agent::Codex && command.is_interactive_shell();
        (is_hidden && self.closed_write_gates().any(|(layer, _)| layer != Layer::Protection)).then(|| Hit {
            reason: Some("What is typed into it cannot be checked while a write gate is closed. Run each command as a call of its own".to_owned()),
            ..Hit::new(Action::Deny, "an interactive shell".to_owned(), protection::source(7))
        })
    }
}

impl Evidence {
    fn belongs_to_a_run(&self) -> bool {
        matches!(self, Self::Step(_) | Self::Capability(_) | Self::Claim(_) | Self::If(_))
    }
}

fn in_layers<T>(
    protection: impl Iterator<Item = T>,
    project: impl Iterator<Item = T>,
    run: impl Iterator<Item = T>,
) -> impl Iterator<Item = (Layer, T)> {
    (protection.map(|it| (Layer::Protection, it)))
        .chain(project.map(|it| (Layer::Project, it)))
        .chain(run.map(|it| (Layer::Run, it)))
}

/// The action of a gate of this run, if it belongs to one.
fn softened(action: Action, run: Option<&Run>) -> Action {
    match run.map_or(Strictness::Strict, |run| run.workflow.strictness) {
        Strictness::Strict => action,
        Strictness::Advisory => action.min(Action::Warn),
        Strictness::Permissive => Action::Allow,
    }
}

/// Whether the present step names this very place for what it produces.
fn is_declared_output(run: &Run, write: &FileWrite) -> bool {
    run.step().into_iter().flat_map(|step| &step.done).any(|evidence| {
        matches!((evidence, &write.location.relative), (Evidence::File { glob, .. }, Some(path))
            if !glob.starts_with('*') && fast_glob::glob_match(glob, path))
    })
}

/// Why an effect cannot share a call with the commands before it.
fn call_of_its_own(is_open: bool) -> Gap {
    let (why, next) = if is_open {
        (
            "this call may change files first, which would void the checks",
            "make it a call of its own",
        )
    } else {
        ("a call is judged before any of it runs", "then do this in a later call")
    };
    Gap { why: why.to_owned(), next: next.to_owned(), ..Gap::default() }
}

fn unreadable(unknown: &Unknown) -> Hit {
    let (action, advice) = match unknown {
        Unknown::Syntax(_) => (Action::Ask, "Check its quotes and brackets"),
        Unknown::Program(_) | Unknown::Code(_) => (Action::Ask, "Spell out what it runs"),
        Unknown::TooLarge => (Action::Ask, "Split it into smaller calls"),
        Unknown::ForkBomb(_) => (Action::Deny, "That would exhaust the machine"),
        Unknown::TooLong | Unknown::TooDeep => (Action::Deny, "Split it into smaller calls"),
    };
    let source = Source::new("built-in/unreadable", 1);
    let reason = Some(format!("It cannot be checked: {unknown}. {advice}"));
    Hit { reason, ..Hit::new(action, "this command".to_owned(), source) }
}

fn describe(effect: &Effect) -> String {
    match effect {
        Effect::Write(write) => format!("writing {}", write.location.name()),
        Effect::Tidy(location) => format!("changing {}", location.name()),
        Effect::Read(location) => format!("reading {}", location.name()),
        Effect::Intent(Intent::Commit, _) => "the commit".to_owned(),
        Effect::Run(command) | Effect::Intent(_, command) => {
            format!("`{}`", brief(&command.line(), 100))
        }
        Effect::Tool(call) => format!("calling {}", call.tool),
    }
}
