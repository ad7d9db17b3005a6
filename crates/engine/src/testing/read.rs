//! From a finished call to the record of what it proves.

use std::ops::Range;

use chainward_runners::{Invocation, Report, Runner, Status, Suite, read_output};
use chainward_shell::{Reach, Script};

use super::blame::{Blame, MOST_FAILURES};
use super::call::TestCall;
use super::company::Company;
use super::failure::{Failure, Role, Sign};
use super::record::{Flaw, TestRecord};
use super::{Reading, Tests, suites};
use crate::text::brief;
use crate::{FileKind, Outcome, secrets};

/// What a shell exits with when it cannot run a program.
const NOT_RUN: [i32; 2] = [126, 127];

/// One test run, as it was seen.
struct Sighting<'a> {
    line: &'a str,
    invocation: &'a Invocation,
    company: &'a Company,
    /// `None` where only the exit code can be understood.
    report: Option<Report>,
    exit_code: Option<i32>,
}

impl Tests<'_> {
    /// Reads a finished shell call. Its own changes are already in the ledger; a file whose tick
    /// lies in `meanwhile` was changed by someone else while it ran.
    pub(crate) fn read(
        &self,
        script: &Script,
        outcome: &Outcome,
        meanwhile: Range<u64>,
    ) -> Reading {
        match TestCall::find(self.policy, self.facts, script) {
            Some(call) => reading(self.read_call(&call, script, outcome, meanwhile)),
            None if only_recites(script, outcome) => {
                Reading::Unproven("it printed results, but started no test runner".to_owned())
            }
            None => Reading::Unrelated,
        }
    }

    /// Reads the result of a suite that `verify` ran, which may count by its exit code alone.
    pub(crate) fn read_verified(
        &self,
        suite: &Suite,
        outcome: &Outcome,
        meanwhile: Range<u64>,
    ) -> Reading {
        let invocation = suite.invocation(self.facts);
        let sighting = Sighting {
            line: &suite.command,
            invocation: &invocation,
            company: &Company::default(),
            report: read_output(&outcome.output, invocation.runner),
            exit_code: outcome.exit_code,
        };
        reading(self.ended_well(outcome, meanwhile).and_then(|()| match outcome.exit_code {
            Some(code) if NOT_RUN.contains(&code) => Err("the runner did not start".to_owned()),
            _ if sighting.report.is_none() && suite.readable => Err(NO_SUMMARY.to_owned()),
            _ => self.record(sighting),
        }))
    }

    fn read_call(
        &self,
        call: &TestCall,
        script: &Script,
        outcome: &Outcome,
        meanwhile: Range<u64>,
    ) -> Result<TestRecord, String> {
        if outcome.background || call.commands().any(|command| command.background) {
            return Err(
                "it runs in the background; for a long suite, run `chainward verify` there".into(),
            );
        }
        self.ended_well(outcome, meanwhile)?;
        if call.elsewhere {
            return Err("the tests ran outside this project".to_owned());
        }
        if let Some(unknown) = script.unknowns.first() {
            return Err(format!("{unknown}; run the tests on their own"));
        }
        let company = Company::of(call, self.facts, &self.policy.kinds)?;
        let invocation = &call.invocation;
        let Some(report) = read_output(&outcome.output, invocation.runner) else {
            let was_not_found = outcome.exit_code.is_some_and(|code| NOT_RUN.contains(&code));
            return Err(match invocation.is_readable() {
                _ if was_not_found => "the runner did not start",
                true => NO_SUMMARY,
                false => "this runner's output cannot be read; run `chainward verify`",
            }
            .to_owned());
        };
        if company.has_printed(&outcome.output, invocation.runner, &report) {
            return Err("the call printed results of its own; run the tests on their own".into());
        }
        let (line, report, exit_code) = (&call.line(), Some(report), outcome.exit_code);
        self.record(Sighting { line, invocation, company: &company, report, exit_code })
    }

    fn ended_well(&self, outcome: &Outcome, meanwhile: Range<u64>) -> Result<(), String> {
        if outcome.interrupted {
            return Err(
                "it was cut short; for a long suite, run `chainward verify` in the background"
                    .into(),
            );
        }
        let work = self.work();
        let mut files = work.ledger.files.iter();
        match files.find(|(path, file)| meanwhile.contains(&file.tick) && work.matters(path)) {
            Some((path, _)) => Err(format!("{path} changed while the tests ran; run them again")),
            None => Ok(()),
        }
    }

    fn record(&self, mut seen: Sighting) -> Result<TestRecord, String> {
        let mut blame = Blame::new(self, seen.invocation, seen.company.stashed.as_deref());
        match &mut seen.report {
            Some(report)
                if report.passed == 0 && report.failed == 0 && report.errors.is_empty() =>
            {
                return Err("its output shows no test that ran".to_owned());
            }
            Some(report) => {
                self.normalise(report, seen.invocation);
                blame.report(report);
            }
            None if seen.exit_code == Some(0) => {}
            None => blame.unnamed(),
        }
        let mut record = TestRecord {
            tree: self.facts.root().to_owned(),
            command: brief(&secrets::mask(seen.line), 120),
            summary: seen.summary(),
            shortfall: blame.shortfall(seen.report.as_ref()),
            flaw: seen.flaw(),
            ..TestRecord::default()
        };
        let before_fix = blame.before_fix;
        record.failures = blame.failures;
        match (&seen.company.selective, &seen.company.stashed) {
            (None, None) => self.credit(&mut record, &seen),
            (Some(filter), _) if record.failures.is_empty() => {
                return Err(format!(
                    "`{filter}` may have hidden a failure; use `tail`, or no filter"
                ));
            }
            (_, Some(_)) if record.failures.is_empty() => {
                return Err("no test of this task failed while the stash held its changes".into());
            }
            (_, Some(_)) => {}
            (_, None) => record.digest = self.work().digest(),
        }
        record.dropped = self.superseded(&record, before_fix);
        Ok(record)
    }

    /// Adds what a whole output, from the present content, shows to pass.
    fn credit(&self, record: &mut TestRecord, seen: &Sighting) {
        record.digest = self.work().digest();
        let is_covered =
            |suite: &Suite| seen.invocation.covers(self.facts, &suite.invocation(self.facts));
        record.suites = self.suites().iter().filter(|it| is_covered(it)).map(suites::key).collect();
        let is_whole = !record.suites.is_empty();
        let left_out =
            seen.report.as_ref().map(left_out).filter(|_| is_whole && record.flaw.is_none());
        for (id, failure) in &mut record.failures {
            failure.left_out = left_out.or(self.run.failures.get(id).and_then(|it| it.left_out));
        }
        let passed = self.failures().filter(|(id, failure)| {
            !record.failures.contains_key(*id) && self.has_passed(failure, seen, is_whole)
        });
        record.passed = passed.map(|(id, _)| id.to_owned()).collect();
    }

    /// Whether an earlier failure is named as passed, or must have been among those that passed.
    fn has_passed(&self, failure: &Failure, seen: &Sighting, is_whole: bool) -> bool {
        let work = self.work();
        let invocation = seen.invocation;
        if let Some(report) = &seen.report {
            let own = report.tests.iter().filter(|result| failure.is_shown_by(result));
            if let Some(status) = own.map(|result| result.status).max() {
                return status == Status::Passed;
            }
            // Without `-v`, Go counts packages.
            let names_all = report.named(Status::Passed).count() >= report.passed as usize
                && (report.passed > 0 || report.runner != Runner::Go);
            let is_named = matches!(failure.sign, Sign::Named(_));
            // Nothing in the test's own source shows a skip that was arranged from outside it.
            let is_arranged = || {
                work.ledger.own_edits().any(|(path, file)| {
                    file.tick > failure.tick
                        && (work.kind(path) == FileKind::Config
                            || work.changed().any(|it| it.path == path && it.is_helper()))
                })
            };
            let has_new_skips = match failure.left_out {
                Some(then) => left_out(report) > then,
                None => is_whole && left_out(report) > 0 && is_arranged(),
            };
            let is_all_skips = !is_whole && report.skipped > 0;
            if (names_all && is_named)
                || has_new_skips
                || is_all_skips
                || !report
                    .errors
                    .iter()
                    .all(|error| error.file.is_some() && error.file != failure.file)
            {
                return false;
            }
        }
        let is_reached = match failure
            .file
            .as_deref()
            .filter(|file| work.ledger.files.get(*file).is_none_or(|it| it.now.is_some()))
        {
            Some(file) => invocation.reaches(self.facts, file),
            None => {
                is_whole
                    && (failure.dir.starts_with(&invocation.dir)
                        || invocation.dir.starts_with(&failure.dir))
            }
        };
        is_reached
            && seen.flaw().is_none()
            && invocation.selection.filters.iter().all(|filter| failure.filters.contains(filter))
    }

    /// The earlier failures that no longer bind the run.
    fn superseded(&self, record: &TestRecord, before_fix: bool) -> Vec<String> {
        let work = self.work();
        let subject = work.subject();
        let has_new_red = record.failures.values().any(Failure::is_own_red);
        let is_superseded = |id: &str, failure: &Failure| {
            let is_unfixed = failure.subject == subject;
            let is_now_named = !matches!(failure.sign, Sign::Named(_))
                && record.failures.values().any(
                    |new| matches!(&new.sign, Sign::Named(result) if failure.is_shown_by(result)),
                );
            if failure.tampering(work).is_some() {
                // The agent rewrote its own test before it wrote the fix.
                is_now_named || has_new_red && failure.is_added() && (before_fix || is_unfixed)
            } else {
                // What passes with nothing fixed was flaky, or lacked a dependency.
                let passes = record.passed.iter().any(|passed| passed == id);
                let shows_nothing = is_unfixed
                    && !failure.excused
                    && (!failure.inherited || work.edits().next().is_none());
                is_now_named
                    || passes
                        && (shows_nothing
                            || failure.role == Role::Later
                                && failure.pins.is_empty()
                                && !matches!(failure.sign, Sign::Named(_)))
            }
        };
        let dropped = self.failures().filter(|(id, failure)| is_superseded(id, failure));
        dropped.map(|(id, _)| id.to_owned()).collect()
    }
}

const NO_SUMMARY: &str = "its output holds no summary of the tests";

impl Sighting<'_> {
    fn flaw(&self) -> Option<Flaw> {
        let exit_code = self.exit_code.filter(|code| *code != 0);
        let Some(report) = &self.report else { return exit_code.map(Flaw::Exit) };
        let has_failed = report.failed > 0 || !report.errors.is_empty();
        let named = report.named(Status::Failed).take(MOST_FAILURES).count();
        if named < report.failed as usize {
            Some(Flaw::Unnamed)
        } else if report.stopped_early || (has_failed && self.invocation.stops_at_failure()) {
            Some(Flaw::Stopped(report.option_to_go_on().map(str::to_owned)))
        } else {
            exit_code.filter(|_| !has_failed).map(Flaw::Exit)
        }
    }

    fn summary(&self) -> String {
        let Some(report) = &self.report else {
            return format!("exited with {}", self.exit_code.unwrap_or(1));
        };
        let counts =
            [(report.failed, "failed"), (report.passed, "passed"), (report.skipped, "skipped")];
        let counts = counts.iter().filter(|(count, _)| *count > 0);
        let counts = counts.map(|(count, word)| format!("{count} {word}"));
        let errors = (!report.errors.is_empty()).then(|| "did not load".to_owned());
        errors.into_iter().chain(counts).collect::<Vec<_>>().join(", ")
    }
}

fn reading(result: Result<TestRecord, String>) -> Reading {
    result.map_or_else(Reading::Unproven, Reading::Proven)
}

fn left_out(report: &Report) -> u32 {
    report.skipped.saturating_add(report.deselected)
}

/// Whether a call that can run nothing has printed what looks like a test run's results.
fn only_recites(script: &Script, outcome: &Outcome) -> bool {
    let recites = |command: &chainward_shell::Command| match command.program.as_str() {
        "echo" | "printf" => {
            let line = command.line();
            let words: Vec<&str> = line.split([' ', '\'', ',']).collect();
            words.windows(2).any(|pair| {
                pair[0].parse::<u32>().is_ok() && ["failed", "passed"].contains(&pair[1])
            }) || read_output(&outcome.output, None).is_some()
        }
        "cat" | "tail" => read_output(&outcome.output, None).is_some(),
        _ => false,
    };
    script.commands.iter().all(|command| command.reach == Reach::ReadOnly)
        && script.commands.iter().take(8).any(recites)
}
