//! Whether a piece of evidence holds, and if not, how to get it.

use chainward_shell::{path, quote};

use super::View;
use crate::evidence::as_written;
use crate::finding::Finding;
use crate::{
    Agent, Basis, Entry, Evidence, Gap, Grant, InstalledSkill, Isolation, Load, StepState,
    TestGoal, TextPattern,
};

/// Named evidence may name more; a config in which it names itself ends here.
const MOST_NESTED: u8 = 8;

/// What evidence is checked for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Purpose {
    /// It must be newer than this tick.
    since: u64,
    /// It guards a call, so the calling context must have what it asks for in front of it.
    is_gate: bool,
    /// A step that is done counts only while its checks still hold.
    wants_fresh_steps: bool,
    depth: u8,
}

impl Purpose {
    pub(crate) fn step(since: u64) -> Self {
        Self { since, ..Self::default() }
    }

    pub(crate) fn gate(wants_fresh_steps: bool) -> Self {
        Self { is_gate: true, wants_fresh_steps, ..Self::default() }
    }

    /// For a step's evidence, within a check that is already under way.
    pub(super) fn within(self, since: u64) -> Self {
        Self { since, depth: self.depth, ..Self::default() }
    }

    pub(super) fn deeper(self) -> Option<Self> {
        (self.depth < MOST_NESTED).then(|| Self { depth: self.depth + 1, ..self })
    }
}

impl View<'_> {
    pub(crate) fn check(self, evidence: &Evidence, purpose: Purpose) -> Finding {
        if purpose.is_gate && self.run.is_some_and(|run| run.has_waived(evidence)) {
            return Finding::Holds(Basis::Approved);
        }
        let since = purpose.since;
        match (evidence, self.run) {
            (Evidence::Skill(name), _) => self.check_skill(name, purpose),
            (Evidence::Read(path), _) => self.check_read(path, purpose),
            (Evidence::File { glob, contains, changed }, _) => {
                // A step that is done again must write its file again, if it wrote it before.
                let mut written = self.ledger().into_iter().flat_map(|it| it.written_since(0));
                let is_due =
                    *changed || (since > 0 && written.any(|it| fast_glob::glob_match(glob, it)));
                self.check_file(glob, contains.as_ref(), is_due.then_some(since))
            }
            (Evidence::Isolation(wanted), _) => self.check_isolation(*wanted),
            (Evidence::If(condition), _) => self.check_condition(condition, purpose),
            (Evidence::Command { run, exit_code }, _) => self.check_command(run, *exit_code, since),
            (Evidence::Tests(goal), Some(run))
                if self.is_terse && self.tests(run).plainly_lacks(*goal, since) =>
            {
                Finding::Missing(Gap::default())
            }
            (Evidence::Tests(goal), Some(run)) => self.tests(run).check(*goal, since),
            (Evidence::Step(id), Some(_)) => self.check_step(id, purpose),
            (Evidence::Capability(name), Some(run)) => match run.workflow.checks.get(name) {
                Some(all) => self.check_all(all, purpose),
                None => never(format!("nothing in {} provides {name}", run.workflow.name)),
            },
            (Evidence::Approval(what), run) => {
                if run.and_then(|run| run.approvals.get(what)).is_some_and(|tick| *tick > since) {
                    return Finding::Holds(Basis::Approved);
                }
                Finding::Missing(Gap {
                    why: format!("nobody has approved \"{what}\""),
                    next: String::new(),
                    approval: Some((what.clone(), Grant::Evidence(what.clone()))),
                    needs_person: true,
                })
            }
            (Evidence::Claim(what), Some(run)) => {
                if run.claims.get(what).is_some_and(|tick| *tick > since) {
                    return Finding::Holds(Basis::Claimed);
                }
                let next =
                    format!("once it is so, run `chainward advance --claim {}`", quote(what));
                Finding::missing(format!("\"{what}\" is not claimed"), next)
            }
            (Evidence::Tests(_), None) => Finding::missing("no tests have run", "run the tests"),
            (Evidence::Step(_) | Evidence::Capability(_) | Evidence::Claim(_), None) => {
                Finding::missing("no run is under way", "start one with `chainward start WORKFLOW`")
            }
        }
    }

    /// Everything that is missing of a list of evidence.
    pub(crate) fn gaps(self, evidence: &[Evidence], purpose: Purpose) -> Vec<Gap> {
        let mut gaps = Vec::new();
        let mut awaits_red = false;
        for piece in evidence {
            // The suite cannot pass with a test that has yet to fail, so that alone is asked for.
            if awaits_red && *piece == Evidence::Tests(TestGoal::Pass) {
                continue;
            }
            if let Some(gap) = self.check(piece, purpose).gap() {
                awaits_red |= *piece == Evidence::Tests(TestGoal::Fail);
                gaps.push(gap);
            }
        }
        gaps
    }

    /// The first gap of a list, or else the weakest ground that it stands on.
    pub(super) fn check_all(self, evidence: &[Evidence], purpose: Purpose) -> Finding {
        let Some(purpose) = purpose.deeper() else { return never("its evidence names itself") };
        let mut weakest: Option<Basis> = None;
        for piece in evidence {
            match self.check(piece, purpose) {
                Finding::Holds(basis) => weakest = Some(weakest.map_or(basis, |it| it.min(basis))),
                Finding::Vacuous => {}
                missing @ Finding::Missing(_) => return missing,
            }
        }
        weakest.map_or(Finding::Vacuous, Finding::Holds)
    }

    fn check_step(self, id: &str, purpose: Purpose) -> Finding {
        let found = self.run.and_then(|run| Some((run, run.workflow.position(id)?)));
        let Some((run, index)) = found else { return never(format!("there is no step {id}")) };
        let progress = &run.progress[index];
        match progress.state {
            StepState::Done if purpose.wants_fresh_steps => match self.stale(run, index).next() {
                Some(gap) => Finding::Missing(gap),
                None => Finding::Holds(progress.basis.unwrap_or(Basis::Claimed)),
            },
            StepState::Done | StepState::Skipped => {
                Finding::Holds(progress.basis.unwrap_or(Basis::Claimed))
            }
            StepState::Pending | StepState::Running => match purpose.deeper() {
                Some(purpose) => self.on_the_way_to(run, index, purpose),
                None => never(format!("the step {id} waits for itself")),
            },
        }
    }

    fn check_skill(self, name: &str, purpose: Purpose) -> Finding {
        let is_it = |load: &Load| matches!(load, Load::Skill(loaded) if names_skill(name, loaded));
        let in_run = self.run.is_some_and(|run| run.skills.iter().any(|it| names_skill(name, it)));
        if !purpose.is_gate && in_run {
            return Finding::Holds(Basis::Observed);
        }
        self.check_load(&is_it, &format!("the skill {name}"), purpose).unwrap_or_else(|| {
            self.facts.find_skill(name, self.agent).map_or(Finding::Vacuous, |skill| {
                Finding::missing(
                    format!("the skill {name} is not loaded{}", self.lapse(&is_it)),
                    self.how_to_load(&skill),
                )
            })
        })
    }

    fn check_read(self, file: &str, purpose: Purpose) -> Finding {
        let is_it = |load: &Load| matches!(load, Load::File(read) if read == file);
        self.check_load(&is_it, file, purpose).unwrap_or_else(|| match self.facts.entry(file) {
            Some(Entry::File) => Finding::missing(
                format!("{file} has not been read{}", self.lapse(&is_it)),
                format!("read all of {file}"),
            ),
            _ => Finding::Vacuous,
        })
    }

    fn check_load(
        self,
        is_it: &dyn Fn(&Load) -> bool,
        what: &str,
        purpose: Purpose,
    ) -> Option<Finding> {
        let contexts = &self.state.sessions.get(self.session)?.contexts;
        if !purpose.is_gate {
            let mut loads = contexts.values().flat_map(|it| it.seen.iter().chain(&it.arriving));
            return loads.any(is_it).then_some(Finding::Holds(Basis::Observed));
        }
        let loads = contexts.get(self.context)?;
        if loads.seen.iter().any(is_it) {
            return Some(Finding::Holds(Basis::Observed));
        }
        loads.arriving.iter().any(is_it).then(|| {
            let why = format!("this call was written before {what} arrived");
            Finding::missing(why, "read it, and make the call again in your next reply")
        })
    }

    /// An agent that remembers a load would otherwise take the refusal for a mistake.
    fn lapse(self, is_it: &dyn Fn(&Load) -> bool) -> &'static str {
        let session = self.state.sessions.get(self.session);
        let loads = session.and_then(|session| session.contexts.get(self.context));
        if loads.is_some_and(|it| it.lapsed.iter().any(is_it)) {
            " since the compaction"
        } else {
            ""
        }
    }

    pub(super) fn how_to_load(
        self,
        InstalledSkill { name, path, borrowed }: &InstalledSkill,
    ) -> String {
        let file = path::below(self.facts.root(), path).unwrap_or(path);
        match self.agent {
            Agent::Claude | Agent::Gemini if *borrowed => {
                format!("load {name} by reading all of {file}")
            }
            Agent::Claude => format!("load {name} with the Skill tool"),
            Agent::Gemini => format!("load {name} with activate_skill"),
            Agent::Codex => format!("load {name} with `cat {}`", quote(file)),
            Agent::Other => format!("load the skill {name} ({file})"),
        }
    }

    fn check_file(
        self,
        glob: &str,
        contains: Option<&TextPattern>,
        changed_since: Option<u64>,
    ) -> Finding {
        let name = as_written(glob);
        let files: Vec<String> = if let Some(since) = changed_since {
            let changed = self.ledger().into_iter().flat_map(|ledger| ledger.written_since(since));
            changed.filter(|file| fast_glob::glob_match(glob, file)).map(str::to_owned).collect()
        } else {
            let found = self.facts.expand(&path::join(&path::escape(self.facts.root()), glob));
            found.into_iter().filter(|file| self.facts.entry(file) == Some(Entry::File)).collect()
        };
        if files.is_empty() {
            let why = match changed_since {
                Some(_) if glob == "**" => "no file has changed".to_owned(),
                Some(0) => format!("{name} has not changed"),
                Some(_) => format!("{name} has not changed in this step"),
                None => format!("{name} does not exist"),
            };
            return Finding::missing(why, format!("write {name}"));
        }
        let Some(pattern) = contains else { return Finding::Holds(Basis::Observed) };
        let (regex, wanted) = match pattern {
            TextPattern::Literal(text) => (regex_lite::escape(text), format!("`{text}`")),
            TextPattern::Regex(regex) => (format!("(?mR){regex}"), format!("a match of `{regex}`")),
        };
        let mut texts = files.iter().filter_map(|file| self.facts.bytes(file));
        let is_found = regex_lite::Regex::new(&regex).is_ok_and(|regex| {
            texts.any(|it| {
                regex.is_match(String::from_utf8_lossy(&it).trim_start_matches('\u{feff}'))
            })
        });
        if is_found {
            return Finding::Holds(Basis::Observed);
        }
        Finding::missing(format!("{name} lacks {wanted}"), format!("complete {name}"))
    }

    fn check_isolation(self, wanted: Isolation) -> Finding {
        match wanted {
            _ if self.facts.isolation() >= wanted => Finding::Holds(Basis::Observed),
            Isolation::Worktree => Finding::missing(
                "the work is not in a worktree of its own",
                "make one with `git worktree add`, and go on there",
            ),
            Isolation::Branch | Isolation::Current => Finding::missing(
                "the work is not on a branch of its own",
                "make one with `git switch -c NAME`",
            ),
        }
    }
}

/// A gap that only a change of the config can close.
pub(super) fn never(why: impl Into<String>) -> Finding {
    let next = "ask the user to mend the config (`chainward validate`) or to waive the step";
    Finding::Missing(Gap {
        why: why.into(),
        next: next.to_owned(),
        approval: None,
        needs_person: true,
    })
}

/// `tdd` is also met by `cm-tdd` and `plugin:tdd`, and a plugin's skill by its short name.
pub(crate) fn names_skill(required: &str, loaded: &str) -> bool {
    match (required.rsplit_once(':'), loaded.rsplit_once(':')) {
        (Some(_), Some(_)) => required == loaded,
        (Some((_, short)), None) => short == loaded,
        (None, plugin) => {
            let short = plugin.map_or(loaded, |(_, short)| short);
            short == required || short.strip_prefix("cm-") == Some(required)
        }
    }
}
