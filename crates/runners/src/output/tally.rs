//! A report in the making, with the rules that all readers share.

use std::collections::{HashMap, HashSet};

use super::{Cause, LoadError, Report, Status, TestResult};
use crate::Runner;

#[derive(Default)]
pub(super) struct Tally {
    /// The runner's closing lines were seen.
    pub closed: bool,
    pub stopped_early: bool,
    pub passed: u32,
    pub failed: u32,
    pub skipped: u32,
    pub deselected: u32,
    summaries: u32,
    pub tests: Vec<TestResult>,
    pub errors: Vec<LoadError>,
    /// Where each test of the present binary or package stands in `tests`.
    positions: HashMap<String, usize>,
    /// The errors from here on still wait for the message that explains them.
    unexplained: usize,
}

impl Tally {
    /// Notes a test. Runners name a test more than once; its worst status stands.
    pub fn record(&mut self, id: &str, file: Option<&str>, status: Status) {
        let key = [file.unwrap_or_default(), "\n", id].concat();
        let position = *self.positions.entry(key).or_insert(self.tests.len());
        match self.tests.get_mut(position) {
            Some(known) => known.status = known.status.max(status),
            None => self.tests.push(TestResult {
                id: id.to_owned(),
                file: file.map(str::to_owned),
                status,
            }),
        }
    }

    /// Says where a test that was recorded without a file failed.
    pub fn locate(&mut self, id: &str, file: &str) {
        if let Some(&position) = self.positions.get(&format!("\n{id}")) {
            self.tests[position].file.get_or_insert_with(|| file.to_owned());
        }
    }

    /// Starts another binary or package, whose tests may have the same names.
    pub fn next_unit(&mut self) {
        self.positions = HashMap::new();
    }

    pub fn error(&mut self, file: Option<&str>, cause: Cause) {
        self.errors.push(LoadError { file: file.map(str::to_owned), cause });
    }

    /// Gives `cause` to the errors that wait for one.
    pub fn explain(&mut self, cause: impl FnOnce() -> Option<Cause>) {
        if self.unexplained < self.errors.len()
            && let Some(cause) = cause()
        {
            self.errors[self.unexplained..]
                .iter_mut()
                .for_each(|error| error.cause = cause.clone());
            self.end_errors();
        }
    }

    /// What follows explains no earlier error.
    pub fn end_errors(&mut self) {
        self.unexplained = self.errors.len();
    }

    /// Adds a count from a summary, going by the word that the runner uses for it.
    pub fn add(&mut self, word: &str, count: u32) {
        let total = match word {
            "passed" | "passing" | "pass" | "xpassed" => &mut self.passed,
            "failed" | "failing" | "fail" | "cancelled" | "timed out" | "exec failed" => {
                &mut self.failed
            }
            "skipped" | "ignored" | "pending" | "todo" | "xfailed" | "expected fail" => {
                &mut self.skipped
            }
            "deselected" | "filtered out" => &mut self.deselected,
            _ => return,
        };
        *total = total.saturating_add(count);
    }

    /// Adds a summary such as `1 failed, 2 passed`.
    pub fn close(&mut self, summary: &str) {
        counts(summary).for_each(|(word, count)| self.add(word, count));
        self.summaries = self.summaries.saturating_add(1);
        self.closed = true;
    }

    /// A named failure counts whatever the summaries say, since a test can print a summary of its own.
    pub fn finish(mut self, runner: Runner) -> Option<Report> {
        let mut seen = HashSet::new();
        self.errors.retain(|error| seen.insert(error.clone()));
        let named = self.tests.iter().filter(|test| test.status == Status::Failed).count();
        self.closed.then_some(Report {
            runner,
            passed: self.passed,
            failed: self.failed.max(u32::try_from(named).unwrap_or(u32::MAX)),
            skipped: self.skipped,
            deselected: self.deselected,
            stopped_early: self.stopped_early,
            summaries: self.summaries,
            tests: self.tests,
            errors: self.errors,
            unparsed: None,
        })
    }
}

/// The words and numbers in `1 failed, 2 passed (1 slow)`, whatever separates them.
pub(super) fn counts(summary: &str) -> impl Iterator<Item = (&str, u32)> {
    summary.split([',', ';', '|']).filter_map(|part| {
        let (number, word) = part.trim().split_once(' ')?;
        Some((word.split(" (").next()?, number.parse().ok()?))
    })
}
