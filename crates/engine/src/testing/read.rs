//! From a finished call to the record of what it proves.

use std::cell::LazyCell;
use std::ops::Range;

use chainward_runners::{Invocation, Report, Runner, Suite, Wanted, read_wanted};
use chainward_shell::{Reach, Script};

use super::blame::Blame;
use super::call::TestCall;
use super::company::Company;
use super::record::TestRecord;
use super::sighting::Sighting;
use super::{Reading, Tests};
use crate::text::brief;
use crate::{Outcome, secrets};

/// What a shell exits with when it cannot run a program.
const NOT_RUN: [i32; 2] = [126, 127];

const NO_SUMMARY: &str = "its output holds no summary of the tests";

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
            report: read_wanted(&outcome.output, invocation.runner, &self.wanted()),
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
        let mut company = Company::of(call, outcome, self.facts, &self.policy.kinds)?;
        let invocation = &call.invocation;
        let read = |output: &str| read_wanted(output, invocation.runner, &self.wanted());
        let Some(report) = read(&outcome.output) else {
            let was_not_found = outcome.exit_code.is_some_and(|code| NOT_RUN.contains(&code));
            return Err(match invocation.is_readable() {
                _ if was_not_found => "the runner did not start",
                true => NO_SUMMARY,
                false => "this runner's output cannot be read; run `chainward verify`",
            }
            .to_owned());
        };
        if company.has_printed(&outcome.output, &report, read) {
            return Err("the call printed results of its own; run the tests on their own".into());
        }
        // With a passing summary from every test binary, the lines that were dropped hold no failure.
        let is_green = report.failed == 0 && invocation.lacks_only_doc_tests(self.facts, &report);
        // After a crash, `--no-fail-fast` lets the doc tests make up the number.
        if company.keeps_summaries && is_green && !call.line().contains("--no-fail-fast") {
            (company.selective, company.is_cut) = (None, true);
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

    /// Cargo stops before the doc tests, which matters only if the changed source has some.
    fn has_missed_tests(&self, invocation: &Invocation, report: &Report) -> bool {
        let has_examples = |file| self.facts.read(file).is_some_and(|text| text.contains("```"));
        !invocation.lacks_only_doc_tests(self.facts, report)
            || self.work().source_edits().any(has_examples)
    }

    fn record(&self, mut seen: Sighting) -> Result<TestRecord, String> {
        let mut blame = Blame::new(self, seen.invocation, seen.company.stashed.as_deref());
        // The end of a passing run can be a part with no tests, such as Cargo's doc tests.
        let may_have_run = seen.company.is_cut
            && matches!(seen.invocation.runner, Some(Runner::Cargo | Runner::Go))
            && seen.invocation.selection.filters.is_empty()
            && self.failures().any(|(_, failure)| failure.is_named());
        let is_empty = |it: &Report| it.passed == 0 && it.failed == 0 && it.errors.is_empty();
        match &mut seen.report {
            Some(report) if is_empty(report) && !may_have_run => {
                let hint = if seen.company.is_cut { "; keep more of it" } else { "" };
                return Err(format!("its output shows no test that ran{hint}"));
            }
            Some(report) => {
                self.normalise(report, seen.invocation);
                report.stopped_early =
                    report.stopped_early && self.has_missed_tests(seen.invocation, report);
                blame.report(report);
            }
            None if seen.exit_code == Some(0) => {}
            None => blame.unnamed(),
        }
        let mut record = TestRecord {
            tree: self.facts.root().to_owned(),
            command: brief(&secrets::mask(seen.line), 120),
            summary: seen.summary(),
            shortfall: seen.shortfall(&blame.failures),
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
                return Err("no test of this task failed while the stash held its changes; \
                     to see one fail, stash only the source"
                    .into());
            }
            (_, Some(_)) => {}
            (_, None) => record.digest = self.work().digest(),
        }
        record.dropped = self.superseded(&record, before_fix);
        Ok(record)
    }
}

fn reading(result: Result<TestRecord, String>) -> Reading {
    result.map_or_else(Reading::Unproven, Reading::Proven)
}

/// Whether a call that can run nothing has printed what looks like a test run's results.
fn only_recites(script: &Script, outcome: &Outcome) -> bool {
    let has_summary =
        LazyCell::new(|| read_wanted(&outcome.output, None, &Wanted::default()).is_some());
    let recites = |command: &chainward_shell::Command| match command.program.as_str() {
        "echo" | "printf" => {
            let line = command.line();
            let words: Vec<&str> = line.split([' ', '\'', ',']).collect();
            words.windows(2).any(|pair| {
                pair[0].parse::<u32>().is_ok() && ["failed", "passed"].contains(&pair[1])
            }) || *has_summary
        }
        "cat" | "tail" => *has_summary,
        _ => false,
    };
    script.commands.iter().all(|command| command.reach == Reach::ReadOnly)
        && script.commands.iter().take(8).any(recites)
}
