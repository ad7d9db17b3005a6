//! Test evidence: which commands count, which failures are the task's own, and when a pass is fresh.
//!
//! A shell call becomes a `TestCall` if its `company` cannot have printed the results. Its report
//! becomes a [`TestRecord`], in which `blame` has given each failure a [`Role`] and pinned its
//! source. `check` holds the folded records against the `Work` that the run has done since.

mod blame;
mod call;
mod check;
mod company;
mod credit;
mod failure;
mod names;
mod read;
mod record;
mod red;
mod remarks;
mod sighting;
mod suites;
mod work;

use std::collections::BTreeSet;

pub(crate) use self::call::runs_tests;
pub use self::failure::{Failure, Role};
pub(crate) use self::record::SuiteRun;
pub use self::record::TestRecord;
pub(crate) use self::suites::{KnownSuites, has_runner};
use self::work::Work;
use crate::gate::Subject;
use crate::{Evidence, Facts, Gate, Policy, Run, TestGoal};

/// One run's test evidence, in the work tree at [`Facts::root`].
pub(crate) struct Tests<'a> {
    pub(crate) policy: &'a Policy,
    pub(crate) facts: &'a dyn Facts,
    pub(crate) run: &'a Run,
    /// The ids of the tests that a person has allowed to fail.
    pub(crate) tolerated: &'a BTreeSet<String>,
    /// What was last detected, and the state's present tick.
    pub(crate) known: (&'a KnownSuites, u64),
}

/// What a command proves about tests.
pub(crate) enum Reading {
    /// It has nothing to do with them.
    Unrelated,
    /// It looks like a test run and proves nothing, for this reason.
    Unproven(String),
    Proven(TestRecord),
}

impl<'a> Tests<'a> {
    fn work(&self) -> Work<'a> {
        Work::new(self.run.ledgers.get(self.facts.root()), &self.policy.kinds, self.facts)
    }

    /// The tests that were seen failing in this work tree.
    fn failures(&self) -> impl Iterator<Item = (&'a str, &'a Failure)> + Clone + use<'a> {
        let root = self.facts.root();
        let here = self.run.failures.iter().filter(move |(_, failure)| failure.tree == root);
        here.map(|(id, failure)| (id.as_str(), failure))
    }

    /// Whether anything asks for a failing test. A refactoring does not.
    fn wants_red(&self) -> bool {
        self.asked_for().any(|evidence| *evidence == Evidence::Tests(TestGoal::Fail))
    }

    /// All evidence that the run gathers.
    fn asked_for(&self) -> impl Iterator<Item = &'a Evidence> + use<'a> {
        let always =
            self.run.is_ambient().then(|| self.policy.gates.about(Subject::AwaitedInRun.into()));
        let always = always.into_iter().flatten();
        let all = self.run.workflow.all_evidence().chain(always.flat_map(Gate::awaited));
        all.map(|(_, evidence)| evidence)
    }
}
