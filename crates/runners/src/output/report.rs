//! What a test run came to.

use serde::{Deserialize, Serialize};

use crate::Runner;

/// The results in a runner's output.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    /// Whose output it is.
    pub runner: Runner,
    /// How many tests passed. Without `-v`, Go only shows that a package passed, which counts as one.
    pub passed: u32,
    /// How many tests failed: more than `tests` names, when the output was cut.
    pub failed: u32,
    /// How many were skipped, or expected to fail.
    pub skipped: u32,
    /// How many a filter left out, where the runner tells these from skipped ones.
    pub deselected: u32,
    /// The output shows that the run ended before every test had run.
    pub stopped_early: bool,
    /// How many summaries it adds up. Cargo prints one for each test binary.
    pub summaries: u32,
    /// How often the output names a test as passed.
    pub named_passes: u32,
    /// The tests that the output names, as far as they were asked for.
    pub tests: Vec<TestResult>,
    /// Build, import and collection errors. They are not counted in `failed`.
    pub errors: Vec<LoadError>,
    /// The file that a script's syntax error stands in, as printed. It may be one that the tests import.
    pub unparsed: Option<String>,
}

/// One test in a runner's output.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TestResult {
    /// Its name, the same at every verbosity. In JavaScript, ` > ` joins the titles.
    pub id: String,
    /// Its file as printed: relative to the run's folder, absolute, a bare name or a dotted module. For Go and Rust
    /// this is where it failed, which may be another file than its own.
    pub file: Option<String>,
    /// What became of it.
    pub status: Status,
}

/// What became of a test, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// It ran and passed.
    Passed,
    /// It did not run, or was expected to fail.
    Skipped,
    /// It failed, or its set-up did.
    Failed,
}

/// Something that kept tests from being built or loaded.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LoadError {
    /// The file as printed, if it was.
    pub file: Option<String>,
    /// What was wrong.
    pub cause: Cause,
}

/// Why tests could not be loaded.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    /// This module, name, field, method or variant does not exist yet, or this function lacks a parameter.
    MissingName(String),
    /// A whole package cannot be found. It may be yet to come, or only not installed.
    MissingPackage(String),
    /// The file does not parse.
    Syntax,
    /// Anything else.
    Other,
}

impl Report {
    /// The option that would have made the runner go on, where it stops by default.
    pub fn option_to_go_on(&self) -> Option<&'static str> {
        match self.runner {
            Runner::Cargo | Runner::Nextest => Some("--no-fail-fast"),
            Runner::Pytest if !self.errors.is_empty() => Some("--continue-on-collection-errors"),
            _ => None,
        }
    }

    /// The tests that the output names with this status.
    pub fn named(&self, status: Status) -> impl Iterator<Item = &TestResult> {
        self.tests.iter().filter(move |test| test.status == status)
    }
}
