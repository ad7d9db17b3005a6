use std::collections::BTreeMap;

use chainward_runners::{Cause, Invocation, MOST_FAILURES, Report, Runner, Status};

use super::company::Company;
use super::failure::{Failure, Role, Sign};
use super::record::Flaw;
use crate::text::list;

/// One test run, as it was seen.
pub(super) struct Sighting<'a> {
    pub(super) line: &'a str,
    pub(super) invocation: &'a Invocation,
    pub(super) company: &'a Company,
    /// `None` where only the exit code can be understood.
    pub(super) report: Option<Report>,
    pub(super) exit_code: Option<i32>,
}

impl Sighting<'_> {
    pub(super) fn flaw(&self) -> Option<Flaw> {
        let exit_code = self.exit_code.filter(|code| *code != 0);
        let Some(report) = &self.report else { return exit_code.map(Flaw::Exit) };
        let has_failed = report.failed > 0 || !report.errors.is_empty();
        let named = report.named(Status::Failed).take(MOST_FAILURES).count();
        // Where each binary or package has its own summary, the end says nothing of the rest.
        let has_parts = matches!(self.invocation.runner, None | Some(Runner::Cargo | Runner::Go));
        let may_hide_more = has_failed && has_parts && self.company.is_cut;
        if named < report.failed as usize || may_hide_more {
            Some(Flaw::Unnamed)
        } else if report.stopped_early || (has_failed && self.invocation.stops_at_failure()) {
            Some(Flaw::Stopped(report.option_to_go_on().map(str::to_owned)))
        } else {
            exit_code.filter(|_| !has_failed).map(Flaw::Exit)
        }
    }

    /// Why no failure of this test run shows the task.
    pub(super) fn shortfall(&self, failures: &BTreeMap<String, Failure>) -> Option<String> {
        if failures.values().any(|failure| failure.role == Role::Red) {
            return None;
        }
        let errors = self.report.as_ref().map_or(&[][..], |report| &report.errors);
        let unparsed = errors.iter().find(|error| error.cause == Cause::Syntax);
        let is_unnamed = failures.values().any(|failure| failure.sign == Sign::Unnamed);
        Some(if let Some(error) = unparsed {
            let file = error.file.as_deref().unwrap_or("a test");
            format!("{file} has a syntax error, which is not a failing test")
        } else if !errors.is_empty() {
            "the tests did not load, and not because a new test names something missing".to_owned()
        } else if is_unnamed {
            "the output did not name the test that failed".to_owned()
        } else if failures.is_empty() {
            "every test that ran has passed".to_owned()
        } else {
            format!("this task did not add or change what failed ({})", list(failures.keys()))
        })
    }

    pub(super) fn summary(&self) -> String {
        let Some(report) = &self.report else {
            return format!("exited with {}", self.exit_code.unwrap_or(1));
        };
        let counts =
            [(report.failed, "failed"), (report.passed, "passed"), (report.skipped, "skipped")];
        let counts = counts.iter().filter(|(count, _)| *count > 0);
        let counts = counts.map(|(count, word)| format!("{count} {word}"));
        let errors = (!report.errors.is_empty()).then(|| "did not load".to_owned());
        let parts: Vec<_> = errors.into_iter().chain(counts).collect();
        if parts.is_empty() { "passed".to_owned() } else { parts.join(", ") }
    }
}
