//! Reads what a runner printed. Each reader makes one pass over the lines and looks first at how a line starts.

mod cargo;
mod cause;
mod go;
mod jest;
mod mocha;
mod nextest;
mod node;
mod pytest;
mod report;
mod screen;
mod tally;
mod text;
mod unittest;
mod vitest;
mod wanted;

pub use report::{Cause, LoadError, Report, Status, TestResult};
pub use tally::MOST_FAILURES;
pub use wanted::Wanted;

use crate::Runner;
use tally::Tally;

/// A runner, a quick test for the lines that can end its output, and its reader.
type Reader = (Runner, fn(&str) -> bool, fn(&[&str], &mut Tally));

const READERS: [Reader; 9] = [
    (Runner::Pytest, pytest::may_end, pytest::read),
    (Runner::Unittest, unittest::may_end, unittest::read),
    (Runner::Cargo, cargo::may_end, cargo::read),
    (Runner::Nextest, nextest::may_end, nextest::read),
    (Runner::Go, go::may_end, go::read),
    (Runner::Vitest, vitest::may_end, vitest::read),
    (Runner::Jest, jest::may_end, jest::read),
    (Runner::NodeTest, node::may_end, node::read),
    (Runner::Mocha, mocha::may_end, mocha::read),
];

/// The results in `text`, or nothing if it holds no summary.
///
/// With no `expected` runner, the results of every runner found in it are added up.
pub fn read_output(text: &str, expected: Option<Runner>) -> Option<Report> {
    read(text, expected, None)
}

/// The same counts, with the names of only the first [`MOST_FAILURES`] failures and the `wanted` tests.
pub fn read_wanted(text: &str, expected: Option<Runner>, wanted: &Wanted) -> Option<Report> {
    read(text, expected, Some(wanted))
}

fn read(text: &str, expected: Option<Runner>, wanted: Option<&Wanted>) -> Option<Report> {
    let text = screen::plain(text);
    let lines = screen::lines(text.trim_start_matches('\u{feff}'));
    let readers = READERS.iter().filter(|(runner, may_end, _)| {
        expected.is_none_or(|expected| expected == *runner)
            && lines.iter().rev().any(|line| may_end(line))
    });
    let reports = readers.filter_map(|(runner, _, read)| {
        let mut tally = Tally::new(wanted);
        read(&lines, &mut tally);
        tally.finish(*runner)
    });
    let mut report = reports.reduce(merge)?;
    if report.errors.iter().any(|error| error.cause == Cause::Syntax) {
        report.unparsed = cause::unparsed_file(&lines).map(str::to_owned);
    }
    Some(report)
}

fn merge(mut first: Report, second: Report) -> Report {
    first.passed = first.passed.saturating_add(second.passed);
    first.failed = first.failed.saturating_add(second.failed);
    first.skipped = first.skipped.saturating_add(second.skipped);
    first.deselected = first.deselected.saturating_add(second.deselected);
    first.summaries = first.summaries.saturating_add(second.summaries);
    first.named_passes = first.named_passes.saturating_add(second.named_passes);
    first.stopped_early |= second.stopped_early;
    first.tests.extend(second.tests);
    for error in second.errors.into_iter().take(1000) {
        if !first.errors.iter().take(1000).any(|known| *known == error) {
            first.errors.push(error);
        }
    }
    first
}
