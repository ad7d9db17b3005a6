//! Whether the tests have failed, or passed, as a gate or a step asks.

use chainward_runners::Suite;

use super::Tests;
use super::failure::{Failure, Role, Sign};
use super::record::{Flaw, SuiteRun};
use super::suites::{command_for, key};
use crate::finding::Finding;
use crate::text::list;
use crate::{Basis, Gap, Grant, TestGoal};

impl Tests<'_> {
    /// Whether the goal is met by test runs that are newer than the tick `since`.
    pub(crate) fn check(&self, goal: TestGoal, since: u64) -> Finding {
        if goal == TestGoal::Fail && self.has_red(since) {
            return Finding::Holds(Basis::Observed);
        }
        let suites = self.suites();
        match goal {
            _ if suites.is_empty() && !self.run.has_runner => Finding::Vacuous,
            _ if suites.is_empty() => Finding::missing(
                "the test runner that this project had is gone",
                "put back the files that define it",
            ),
            TestGoal::Fail => Finding::Missing(self.lack_of_red(&suites)),
            TestGoal::Pass => match self.lack_of_pass(&suites, since) {
                Err(gap) => Finding::Missing(gap),
                Ok(basis) => Finding::Holds(basis),
            },
        }
    }

    /// Whether the records alone show that the goal is not met. Finding the suites reads files.
    pub(crate) fn plainly_lacks(&self, goal: TestGoal, since: u64) -> bool {
        let work = self.work();
        let is_fresh = |run: &SuiteRun| run.tick > since && run.digest == work.digest();
        let is_green = |run: &SuiteRun| run.failed.iter().all(|id| self.is_tolerated(id));
        self.run.has_runner
            && match goal {
                TestGoal::Fail => !self.has_red(since),
                TestGoal::Pass => {
                    !work.ledger.suites.values().any(|it| is_fresh(it) && is_green(it))
                }
            }
    }

    /// The variable `tests_pass`: unset unless the whole suite has run on the present content.
    pub(crate) fn pass(&self) -> Option<bool> {
        let suites = self.suites();
        let has_run = !suites.is_empty() && suites.iter().all(|it| self.fresh_run(it).is_some());
        has_run.then(|| self.lack_of_pass(&suites, 0).is_ok())
    }

    /// The tick that the present step's evidence must be newer than.
    pub(super) fn present_since(&self) -> u64 {
        self.run.progress.get(self.run.current).map_or(0, |step| step.since)
    }

    fn fresh_run(&self, suite: &Suite) -> Option<&SuiteRun> {
        let work = self.work();
        work.ledger.suites.get(&key(suite)).filter(|run| run.digest == work.digest())
    }

    fn lack_of_pass(&self, suites: &[Suite], since: u64) -> Result<Basis, Gap> {
        let command = suites.first().map(command_for).unwrap_or_default();
        self.sources_stand(&command)?;
        for suite in suites {
            self.suite_passes(suite, since)?;
        }
        self.red_tests_pass(suites, &command)?;
        let is_approved = self.failures().any(|(id, failure)| {
            failure.excused || (self.tolerated.contains(id) && self.is_failing(id, failure))
        });
        Ok(if is_approved { Basis::Approved } else { Basis::Observed })
    }

    fn sources_stand(&self, command: &str) -> Result<(), Gap> {
        let work = self.work();
        let tampered = self.failures().filter_map(|(id, it)| Some((id, it.tampering(work)?)));
        let (ids, deeds): (Vec<&str>, Vec<&str>) = tampered.unzip();
        let [deed, others @ ..] = deeds.as_slice() else { return Ok(()) };
        let deed = if others.iter().all(|other| other == deed) { deed } else { "changed" };
        let (verb, noun, it) =
            if others.is_empty() { ("was", "test", "it") } else { ("were", "tests", "them") };
        let names = list(&ids);
        let mut again = format!("run `{command}` to see {it} fail again");
        if work.has_changed_source() {
            again += " with the fix set aside";
        }
        Err(Gap {
            why: format!("{names} {verb} {deed} after failing"),
            next: format!("put the {noun} back, or {again}"),
            approval: Some((
                format!("accept that {names} {verb} {deed}"),
                Grant::EditedTests(owned(&ids)),
            )),
            needs_person: false,
        })
    }

    fn suite_passes(&self, suite: &Suite, since: u64) -> Result<(), Gap> {
        let command = command_for(suite);
        let Some(run) = self.fresh_run(suite).filter(|run| run.tick > since) else {
            // Until the source changes, running the suite would only show the red tests again.
            let red = self.failures().filter(|(id, it)| it.is_own_red() && self.is_failing(id, it));
            let red: Vec<&str> = red.map(|(id, _)| id).collect();
            if !red.is_empty() && !self.work().has_changed_source() {
                return Err(self.failing(&red, &command));
            }
            let why = match self.work().ledger.suites.get(&key(suite)) {
                Some(run) => match self.changed_since(run.tick) {
                    files if files.is_empty() => "the suite has not run in this step".to_owned(),
                    files => format!("{files} changed after the suite last ran"),
                },
                None => "the whole suite has not run".to_owned(),
            };
            return Err(gap(why, format!("run `{command}`")));
        };
        let since_then =
            self.failures().filter(|(_, it)| it.tick > run.tick && it.failed_on == run.digest);
        let mut failed: Vec<&str> = run.failed.iter().map(String::as_str).collect();
        failed.extend(
            since_then.map(|(id, _)| id).filter(|id| !run.failed.iter().any(|it| it == id)),
        );
        failed.retain(|id| !self.is_tolerated(id));
        if !failed.is_empty() {
            return Err(self.failing(&failed, &command));
        }
        let (why, next) = match &run.flaw {
            None => return Ok(()),
            Some(Flaw::Unnamed) => (
                "the output did not name every test that failed".to_owned(),
                format!("run `{command}` with its whole output"),
            ),
            Some(Flaw::Stopped(option)) => (
                "the suite stopped at a failure, so some tests did not run".to_owned(),
                match option {
                    Some(option) => format!("run `{command}` with `{option}`"),
                    None => format!("run `{command}` without stopping early"),
                },
            ),
            Some(Flaw::Exit(code)) => (
                format!("the last test run exited with {code}"),
                format!("fix the cause, then run `{command}` on its own"),
            ),
        };
        Err(gap(why, next))
    }

    fn failing(&self, ids: &[&str], command: &str) -> Gap {
        let failures = || ids.iter().filter_map(|id| self.run.failures.get(*id));
        let is_unnamed = |it: &Failure| it.sign == Sign::Unnamed && it.pins.is_empty();
        let names = list(ids);
        let why = format!("{names} {}", if ids.len() == 1 { "fails" } else { "fail" });
        let is_task = failures().any(|it| it.role == Role::Red);
        let deed = if is_task { "write the code that the tests ask for" } else { "fix the cause" };
        let mut next = format!("{deed}, then run `{command}`");
        let may_be_old =
            failures().all(|it| it.role == Role::Later && it.pins.is_empty() && it.is_named());
        if may_be_old && !self.run.is_ambient() {
            next += "; if your change is not the cause, set it aside, run that, and restore it";
        }
        let is_approvable =
            failures().all(|it| (!it.is_own_red() || !it.is_added()) && !is_unnamed(it));
        let approval =
            is_approvable.then(|| (format!("let {names} fail"), Grant::Failures(owned(ids))));
        Gap { why, next, approval, needs_person: false }
    }

    fn red_tests_pass(&self, suites: &[Suite], command: &str) -> Result<(), Gap> {
        let digest = self.work().digest();
        let red = self.failures().filter(|(_, failure)| failure.role == Role::Red);
        let is_settled = |(id, failure): &(&str, &Failure)| {
            failure.passed_on == Some(digest) || failure.excused || self.tolerated.contains(*id)
        };
        let (own, found): (Vec<_>, Vec<_>) = red.partition(|(_, failure)| !failure.inherited);
        let open: Vec<_> = match own.as_slice() {
            [] if !found.iter().any(is_settled) => found,
            _ => own.into_iter().filter(|red| !is_settled(red)).collect(),
        };
        let ids: Vec<&str> = open.iter().map(|(id, _)| *id).collect();
        if open.is_empty() {
            return Ok(());
        } else if open.iter().all(|(id, failure)| self.is_failing(id, failure)) {
            let mut gap = self.failing(&ids, command);
            if open.iter().all(|(_, failure)| failure.inherited) {
                gap.next += "; if that is another fault, write a test for this one and see it fail without the fix";
            }
            return Err(gap);
        }
        let ran = suites.iter().filter_map(|suite| self.fresh_run(suite)).map(|run| run.tick).max();
        if open.iter().all(|(_, failure)| Some(failure.tick) > ran) {
            let why = format!("{} failed after the suite last ran", list(&ids));
            return Err(gap(why, format!("run `{command}`")));
        }
        let runner = suites.first().and_then(|suite| suite.invocation(self.facts).runner);
        let next = match runner.and_then(chainward_runners::Runner::naming_option) {
            Some(option) => {
                format!("run it with `{option}`, so that the output names it as passed")
            }
            None => "run it, so that the output names it as passed".to_owned(),
        };
        let names = list(&ids);
        Err(Gap {
            why: format!("{names} failed, and was not among the tests that passed"),
            next,
            approval: Some((format!("do without {names}"), Grant::EditedTests(owned(&ids)))),
            needs_person: false,
        })
    }

    /// Whether it failed on the present content, and has not passed since.
    pub(super) fn is_failing(&self, id: &str, failure: &Failure) -> bool {
        let (work, digest) = (self.work(), self.work().digest());
        let shows_it =
            |run: &SuiteRun| run.digest == digest && run.failed.iter().any(|it| it == id);
        failure.passed_on.is_none()
            && (failure.failed_on == digest || work.ledger.suites.values().any(shows_it))
    }

    pub(super) fn is_tolerated(&self, id: &str) -> bool {
        let is_old =
            self.run.failures.get(id).is_some_and(|it| it.inherited && it.sign != Sign::Unnamed);
        self.tolerated.contains(id) || (is_old && self.work().edits().next().is_some())
    }

    fn changed_since(&self, tick: u64) -> String {
        let work = self.work();
        let files = work.ledger.files.iter();
        list(files.filter(|(path, it)| it.tick > tick && work.matters(path)).map(|(path, _)| path))
    }
}

pub(super) fn gap(why: String, next: String) -> Gap {
    Gap { why, next, ..Gap::default() }
}

fn owned(ids: &[&str]) -> Vec<String> {
    ids.iter().map(|&id| id.to_owned()).collect()
}
