//! What a test run means for the suites, and for the tests that failed before it.

use chainward_runners::{Invocation, Report, Runner, Status, Suite};
use chainward_shell::path;

use super::failure::{Failure, Role, Sign};
use super::record::TestRecord;
use super::sighting::Sighting;
use super::{Tests, suites};
use crate::FileKind;

impl Tests<'_> {
    /// Adds what a whole output, from the present content, shows to pass.
    pub(super) fn credit(&self, record: &mut TestRecord, seen: &Sighting) {
        record.digest = self.work().digest();
        let is_covered =
            |suite: &&Suite| seen.invocation.covers(self.facts, &suite.invocation(self.facts));
        record.suites = self.suites().iter().filter(is_covered).map(suites::key).collect();
        let is_whole = !record.suites.is_empty();
        let is_complete = is_whole && record.flaw.is_none();
        let left_out = seen.report.as_ref().map(left_out).filter(|_| is_complete);
        for (id, failure) in &mut record.failures {
            failure.left_out = left_out.or(self.run.failures.get(id).and_then(|it| it.left_out));
        }
        let has_passed = |failure: &Failure| {
            let report = seen.report.as_ref();
            report.and_then(|report| self.says_passed(report, failure, is_whole)).unwrap_or_else(
                || record.flaw.is_none() && self.has_selected(seen.invocation, failure, is_whole),
            )
        };
        let passed =
            self.failures().filter(|(id, it)| !record.failures.contains_key(*id) && has_passed(it));
        record.passed = passed.map(|(id, _)| id.to_owned()).collect();
    }

    /// What the output says of an earlier failure; `None` if it passed provided that it ran.
    fn says_passed(&self, report: &Report, failure: &Failure, is_whole: bool) -> Option<bool> {
        let own = report.tests.iter().filter(|result| failure.is_shown_by(result));
        if let Some(worst) = own.map(|result| result.status).max() {
            return Some(worst == Status::Passed);
        }
        // Without `-v`, Go counts only the packages that passed.
        let names_all = report.named(Status::Passed).count() >= report.passed as usize
            && (report.passed > 0 || report.runner != Runner::Go);
        let may_be_skipped = match failure.left_out {
            _ if !is_whole => report.skipped > 0,
            Some(then) => left_out(report) > then + self.skipped_in_source(),
            None => left_out(report) > 0 && self.has_changed_set_up(failure.tick),
        };
        let may_be_unloaded =
            report.errors.iter().any(|it| it.file.is_none() || it.file == failure.file);
        ((names_all && failure.is_named()) || may_be_skipped || may_be_unloaded).then_some(false)
    }

    fn has_selected(&self, invocation: &Invocation, failure: &Failure, is_whole: bool) -> bool {
        let is_there = |file: &&str| self.facts.entry(file).is_some();
        let is_reached = match failure.file.as_deref().filter(is_there) {
            Some(file) => invocation.reaches(self.facts, file),
            None => is_whole && are_nested(&failure.dir, &invocation.dir),
        };
        is_reached && invocation.selection.filters.iter().all(|it| failure.filters.contains(it))
    }

    /// How many tests the run has switched off in plain sight. Those are reported, not refused.
    fn skipped_in_source(&self) -> u32 {
        let written = self.work().written_tests().map(|test| test.history);
        let is_skipped = |print: Option<crate::Print>| print.is_some_and(|print| print.skipped);
        written.map(|test| u32::from(is_skipped(test.now) && !is_skipped(test.base))).sum()
    }

    /// Whether something that can skip a test from outside it has changed after the tick.
    fn has_changed_set_up(&self, tick: u64) -> bool {
        let work = self.work();
        let is_set_up = |file: &str| {
            work.kind(file) == FileKind::Config
                || work.changed().any(|test| test.path == file && test.is_helper())
        };
        work.ledger.own_edits().any(|(path, file)| file.tick > tick && is_set_up(path))
    }

    /// The earlier failures that no longer bind the run.
    pub(super) fn superseded(&self, record: &TestRecord, before_fix: bool) -> Vec<String> {
        let work = self.work();
        let subject = work.subject();
        let has_new_red = record.failures.values().any(Failure::is_own_red);
        let is_superseded = |(id, failure): &(&str, &Failure)| {
            let is_unfixed = failure.subject == subject;
            let is_same =
                |new: &Failure| matches!(&new.sign, Sign::Named(it) if failure.is_shown_by(it));
            if !failure.is_named() && record.failures.values().any(is_same) {
                true
            } else if failure.tampering(work).is_some() {
                // The agent rewrote its own test before it wrote the fix.
                has_new_red && failure.is_added() && (before_fix || is_unfixed)
            } else {
                // What passes with nothing mended was flaky, or lacked a dependency.
                let is_mended = !is_unfixed || (failure.inherited && work.edits().next().is_some());
                let is_mishap = failure.role == Role::Later && !failure.is_named();
                let shows_nothing = is_mishap || !(is_mended || failure.excused);
                shows_nothing && record.passed.iter().any(|passed| passed == id)
            }
        };
        self.failures().filter(is_superseded).map(|(id, _)| id.to_owned()).collect()
    }
}

fn left_out(report: &Report) -> u32 {
    report.skipped.saturating_add(report.deselected)
}

fn are_nested(one: &str, other: &str) -> bool {
    let holds = |outer: &str, inner| outer.is_empty() || path::below(outer, inner).is_some();
    holds(one, other) || holds(other, one)
}
