//! Test evidence: which commands count, which failures are the task's own, and when a pass is fresh.

use std::collections::BTreeSet;
use std::ops::Range;

use chainward_runners::Suite;
use chainward_shell::Script;
use serde::{Deserialize, Serialize};

use crate::finding::Finding;
use crate::run::Moment;
use crate::{Facts, Outcome, Policy, Run, TestGoal};

/// One run's test evidence, in the work tree at [`Facts::root`].
pub(crate) struct Tests<'a> {
    pub(crate) policy: &'a Policy,
    pub(crate) facts: &'a dyn Facts,
    pub(crate) run: &'a Run,
    /// The ids of the tests that a person has allowed to fail.
    pub(crate) tolerated: &'a BTreeSet<String>,
}

/// What a command proves about tests.
pub(crate) enum Reading {
    /// It has nothing to do with them.
    Unrelated,
    /// It looks like a test run and proves nothing, for this reason.
    Unproven(String),
    Proven(TestRecord),
}

/// A test that was seen failing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    /// What its failing means to the run.
    pub role: Role,
    /// A person has accepted it as it now stands.
    pub excused: bool,
}

/// What a failing test means to a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// It shows the task.
    Red,
    /// It failed before the source was touched.
    Old,
    /// It began to fail after that.
    Later,
}

/// The latest run of one package's whole suite.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SuiteRun {}

/// What one test run showed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TestRecord {}

/// Whether the project has any way to run tests.
pub(crate) fn has_runner(policy: &Policy, facts: &dyn Facts) -> bool {
    policy.test.is_some() || chainward_runners::detect(facts, "").is_some()
}

/// Whether a script starts a test runner, so that the files it leaves behind are a test run's.
pub(crate) fn runs_tests(_policy: &Policy, _facts: &dyn Facts, _script: &Script) -> bool {
    false
}

impl Tests<'_> {
    /// Reads a finished shell call. Its own changes are already in the ledger; a file whose tick
    /// lies in `meanwhile` was changed by someone else while it ran.
    pub(crate) fn read(
        &self,
        _script: &Script,
        _outcome: &Outcome,
        _meanwhile: Range<u64>,
    ) -> Reading {
        Reading::Unrelated
    }

    /// The suites that `verify` should run now.
    pub(crate) fn due(&self) -> Vec<Suite> {
        Vec::new()
    }

    /// Reads the result of a suite that `verify` ran, which may count by its exit code alone.
    pub(crate) fn read_verified(
        &self,
        _suite: &Suite,
        _outcome: &Outcome,
        _meanwhile: Range<u64>,
    ) -> Reading {
        Reading::Unrelated
    }

    /// Whether the goal is met by test runs that are newer than the tick `since`.
    pub(crate) fn check(&self, _goal: TestGoal, _since: u64) -> Finding {
        Finding::missing("no test has run", "run the tests")
    }

    /// The variable `tests_pass`: unset unless the whole suite has run on the present content.
    pub(crate) fn pass(&self) -> Option<bool> {
        None
    }

    /// What the person should hear at the end: tolerated failures, other tests removed, skipped
    /// or edited, and changed snapshots.
    pub(crate) fn remarks(&self) -> Vec<String> {
        Vec::new()
    }
}

impl Run {
    pub(crate) fn note_tests(&mut self, _record: &TestRecord, now: Moment) {
        self.gain_evidence(now);
    }
}
