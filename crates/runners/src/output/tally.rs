//! A report in the making, with the rules that all readers share.

use foldhash::{HashMap, HashSet};

use super::{Cause, LoadError, Report, Status, TestResult, Wanted};
use crate::Runner;

/// A suite with more failures than this is broken as a whole, and their names would help nobody.
pub const MOST_FAILURES: usize = 1000;

/// Parameters can make a name any length, so the bytes of all of them have a limit too.
const MOST_FAILURE_BYTES: usize = 256 * MOST_FAILURES;

#[derive(Default)]
pub(super) struct Tally<'a> {
    /// The runner's closing lines were seen.
    pub closed: bool,
    pub stopped_early: bool,
    pub passed: u32,
    pub failed: u32,
    pub skipped: u32,
    pub deselected: u32,
    summaries: u32,
    named_passes: u32,
    pub tests: Vec<TestResult>,
    pub errors: Vec<LoadError>,
    /// `None` wants every test.
    wanted: Option<&'a Wanted>,
    /// Of each [`Wanted::likeness`], one pass is enough.
    likenesses: HashSet<u64>,
    /// How many of `tests` have failed, and the bytes of their ids.
    pub named_failures: usize,
    failure_bytes: usize,
    has_unnamed_failure: bool,
    /// Where each test of the present binary or package stands in `tests`.
    positions: HashMap<String, usize>,
    /// The errors from here on still wait for the message that explains them.
    unexplained: usize,
}

impl<'a> Tally<'a> {
    pub fn new(wanted: Option<&'a Wanted>) -> Self {
        Self { wanted, ..Self::default() }
    }

    /// Notes a test. Runners name a test more than once; its worst status stands.
    pub fn record(&mut self, id: &str, file: Option<&str>, status: Status) {
        self.named_passes = self.named_passes.saturating_add((status == Status::Passed).into());
        if !self.keeps(id, file, status) {
            return;
        }
        let position = *self.positions.entry(key(id, file)).or_insert(self.tests.len());
        if position == self.tests.len() {
            let (id, file) = (id.to_owned(), file.map(str::to_owned));
            self.tests.push(TestResult { id, file, status: Status::Passed });
        }
        let known = &mut self.tests[position].status;
        if status == Status::Failed && *known != status {
            self.named_failures += 1;
            self.failure_bytes += id.len();
        }
        *known = status.max(*known);
    }

    fn keeps(&mut self, id: &str, file: Option<&str>, status: Status) -> bool {
        let Some(wanted) = self.wanted.filter(|wanted| !wanted.holds(id, file)) else {
            return true;
        };
        match status {
            Status::Passed => {
                wanted.likeness(id, file).is_some_and(|it| self.likenesses.insert(it))
            }
            Status::Skipped => false,
            Status::Failed => {
                let has_room =
                    self.named_failures < MOST_FAILURES && self.failure_bytes < MOST_FAILURE_BYTES;
                self.has_unnamed_failure = self.has_unnamed_failure
                    || !(has_room || self.positions.contains_key(&key(id, file)));
                !self.has_unnamed_failure
            }
        }
    }

    /// Says where a test that was recorded without a file failed.
    pub fn locate(&mut self, id: &str, file: &str) {
        if let Some(&position) = self.positions.get(&key(id, None)) {
            self.tests[position].file.get_or_insert_with(|| file.to_owned());
        }
    }

    /// Starts another binary or package, whose tests may have the same names.
    pub fn next_unit(&mut self) {
        self.positions = HashMap::default();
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
        let mut seen = HashSet::default();
        self.errors.retain(|error| seen.insert(error.clone()));
        let named = self.named_failures + usize::from(self.has_unnamed_failure);
        self.closed.then_some(Report {
            runner,
            passed: self.passed,
            failed: self.failed.max(u32::try_from(named).unwrap_or(u32::MAX)),
            skipped: self.skipped,
            deselected: self.deselected,
            stopped_early: self.stopped_early,
            summaries: self.summaries,
            named_passes: self.named_passes,
            tests: self.tests,
            errors: self.errors,
            unparsed: None,
        })
    }
}

fn key(id: &str, file: Option<&str>) -> String {
    [file.unwrap_or_default(), "\n", id].concat()
}

/// The words and numbers in `1 failed, 2 passed (1 slow)`, whatever separates them.
pub(super) fn counts(summary: &str) -> impl Iterator<Item = (&str, u32)> {
    summary.split([',', ';', '|']).filter_map(|part| {
        let (number, word) = part.trim().split_once(' ')?;
        Some((word.split(" (").next()?, number.parse().ok()?))
    })
}
