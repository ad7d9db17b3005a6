//! What a test run means for the suites, and for the tests that failed before it.

use chainward_runners::{Invocation, Report, Runner, Status, Suite, Wanted};
use chainward_shell::path;

use super::failure::{Census, Failure, Role, Sign};
use super::record::TestRecord;
use super::sighting::Sighting;
use super::work::Work;
use super::{Tests, suites};
use crate::FileKind;
use crate::mark::is_helper;

impl Tests<'_> {
    /// The tests whose results [`Self::credit`] looks for.
    pub(super) fn wanted(&self) -> Wanted {
        let mut wanted = Wanted::default();
        self.failures().for_each(|(_, failure)| failure.ask_for(&mut wanted, self.work()));
        wanted
    }

    /// Adds what a whole output, from the present content, shows to pass.
    pub(super) fn credit(&self, record: &mut TestRecord, seen: &Sighting) {
        record.digest = self.work().digest();
        let is_covered =
            |suite: &&Suite| seen.invocation.covers(self.facts, &suite.invocation(self.facts));
        record.suites = self.suites().iter().filter(is_covered).map(suites::key).collect();
        let is_whole = !record.suites.is_empty();
        let census = census(seen).filter(|_| is_whole && record.flaw.is_none());
        for (id, failure) in &mut record.failures {
            failure.census = census.or(self.run.failures.get(id).and_then(|it| it.census));
        }
        let has_passed = |failure: &Failure| match seen
            .report
            .as_ref()
            .and_then(|it| status(it, failure, self.work()))
        {
            Some(status) => status == Status::Passed,
            None => {
                record.flaw.is_none()
                    && self.has_selected(seen.invocation, failure, is_whole)
                    && !self.may_have_missed(seen, failure, is_whole)
            }
        };
        let passed =
            self.failures().filter(|(id, it)| !record.failures.contains_key(*id) && has_passed(it));
        record.passed = passed.map(|(id, _)| id.to_owned()).collect();
    }

    fn has_selected(&self, invocation: &Invocation, failure: &Failure, is_whole: bool) -> bool {
        let file = failure.file.as_deref().filter(|file| self.facts.entry(file).is_some());
        (file.is_some() || (is_whole && are_nested(&failure.dir, &invocation.dir)))
            && invocation.selects(self.facts, file, &failure.filters)
    }

    /// Whether there is a sign that a test which the output does not name has not run.
    fn may_have_missed(&self, seen: &Sighting, failure: &Failure, is_whole: bool) -> bool {
        let Some(report) = &seen.report else { return false };
        let names_all = report.named_passes >= report.passed.max(1) && !seen.company.is_cut;
        let (helpers, config) = self.set_up_changed_after(failure.tick);
        let has_shrunk = match (failure.census, census(seen)) {
            _ if !is_whole => report.skipped > 0 || helpers,
            (Some(then), Some(now)) => {
                let (skipped, removed) = self.dropped_in_source();
                now.left_out > then.left_out + skipped || now.ran + skipped + removed < then.ran
            }
            _ => helpers || (config && report.skipped > 0),
        };
        (names_all && failure.is_named() && !is_renumbered(report, failure))
            || has_shrunk
            || !failure.new_homes(self.work()).is_empty()
            || report.errors.iter().any(|it| it.file.is_none() || it.file == failure.file)
    }

    /// How many tests the run has skipped and removed in plain sight. Those are reported, not refused.
    fn dropped_in_source(&self) -> (u32, u32) {
        let tests = self.work().changed().filter(|test| !test.is_helper());
        let running = tests.filter(|test| test.history.base.is_none_or(|base| !base.skipped));
        running.fold((0, 0), |(skipped, removed), test| match test.history.now {
            Some(now) => (skipped + u32::from(now.skipped), removed),
            None => (skipped, removed + 1),
        })
    }

    /// Whether helper files, and whether settings, have changed. Either can skip a test from outside.
    fn set_up_changed_after(&self, tick: u64) -> (bool, bool) {
        let work = self.work();
        let later = || work.ledger.own_edits().filter(|(_, file)| file.tick > tick);
        (
            later().any(|(_, file)| file.tests.keys().any(|name| is_helper(name))),
            later().any(|(path, _)| work.kind(path) == FileKind::Config),
        )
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

/// The worst that the output says of a test.
fn status(report: &Report, failure: &Failure, work: Work) -> Option<Status> {
    let homes = failure.new_homes(work);
    let own = report.tests.iter().filter(|result| {
        failure.is_shown_by(result) || homes.iter().any(|home| result.is_in(home.path, home.name))
    });
    own.map(|result| result.status).max()
}

fn is_renumbered(report: &Report, failure: &Failure) -> bool {
    let Sign::Named(own) = &failure.sign else { return false };
    report.runner == Runner::Pytest
        && report.named(Status::Passed).any(|result| result.may_be_renumbered(own))
}

/// Counts that can be compared with another run's. Go's depend on `-v`.
fn census(seen: &Sighting) -> Option<Census> {
    let report = seen.report.as_ref().filter(|report| report.runner != Runner::Go)?;
    let is_cut = seen.company.is_cut && report.runner == Runner::Cargo;
    (!is_cut && seen.invocation.is_plain()).then(|| Census {
        ran: report.passed.saturating_add(report.failed),
        left_out: report.skipped.saturating_add(report.deselected),
    })
}

fn are_nested(one: &str, other: &str) -> bool {
    let holds = |outer: &str, inner| outer.is_empty() || path::below(outer, inner).is_some();
    holds(one, other) || holds(other, one)
}
