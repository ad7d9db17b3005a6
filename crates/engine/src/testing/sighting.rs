use chainward_runners::{Invocation, Report, Status};

use super::blame::MOST_FAILURES;
use super::company::Company;
use super::record::Flaw;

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
        if named < report.failed as usize {
            Some(Flaw::Unnamed)
        } else if report.stopped_early || (has_failed && self.invocation.stops_at_failure()) {
            Some(Flaw::Stopped(report.option_to_go_on().map(str::to_owned)))
        } else {
            exit_code.filter(|_| !has_failed).map(Flaw::Exit)
        }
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
        errors.into_iter().chain(counts).collect::<Vec<_>>().join(", ")
    }
}
