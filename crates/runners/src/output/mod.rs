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
mod tally;
mod text;
mod unittest;
mod vitest;

use std::borrow::Cow;

pub use report::{Cause, LoadError, Report, Status, TestResult};

use crate::Runner;
use tally::Tally;

type Reader = fn(&[&str]) -> Tally;

const READERS: [(Runner, Reader); 9] = [
    (Runner::Pytest, pytest::read),
    (Runner::Unittest, unittest::read),
    (Runner::Cargo, cargo::read),
    (Runner::Nextest, nextest::read),
    (Runner::Go, go::read),
    (Runner::Vitest, vitest::read),
    (Runner::Jest, jest::read),
    (Runner::NodeTest, node::read),
    (Runner::Mocha, mocha::read),
];

/// The results in `text`, or nothing if it holds no summary.
///
/// With no `expected` runner, the results of every runner found in it are added up.
pub fn read_output(text: &str, expected: Option<Runner>) -> Option<Report> {
    let text = match memchr::memchr(0x1b, text.as_bytes()) {
        Some(_) => Cow::Owned(anstream::adapter::strip_str(text).to_string()),
        None => Cow::Borrowed(text),
    };
    let lines = lines(text.trim_start_matches('\u{feff}'));
    let readers =
        READERS.iter().filter(|(runner, _)| expected.is_none_or(|expected| expected == *runner));
    let mut report =
        readers.filter_map(|(runner, read)| read(&lines).finish(*runner)).reduce(merge)?;
    if report.errors.iter().any(|error| error.cause == Cause::Syntax) {
        report.unparsed = cause::unparsed_file(&lines).map(str::to_owned);
    }
    Some(report)
}

/// The lines as a terminal would leave them: a carriage return starts its line again.
fn lines(text: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    let mut start = 0;
    for end in memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]) {
        match &text.as_bytes()[end..] {
            [b'\r', b'\n' | b'\r', ..] | [b'\r'] => continue,
            [b'\r', ..] => {}
            _ => lines.push(text[start..end].trim_ascii_end()),
        }
        start = end + 1;
    }
    lines
}

fn merge(mut first: Report, second: Report) -> Report {
    first.passed = first.passed.saturating_add(second.passed);
    first.failed = first.failed.saturating_add(second.failed);
    first.skipped = first.skipped.saturating_add(second.skipped);
    first.deselected = first.deselected.saturating_add(second.deselected);
    first.summaries = first.summaries.saturating_add(second.summaries);
    first.stopped_early |= second.stopped_early;
    first.tests.extend(second.tests);
    for error in second.errors.into_iter().take(1000) {
        if !first.errors.iter().take(1000).any(|known| *known == error) {
            first.errors.push(error);
        }
    }
    first
}
