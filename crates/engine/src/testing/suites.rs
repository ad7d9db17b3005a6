//! Which suites a run has to pass, and how to name them.

use std::cell::RefCell;

use chainward_runners::{Suite, discover, suite_for};
use chainward_shell::quote;

use super::Tests;
use crate::{Evidence, Facts, Policy};

/// The suites that were last detected, with the tick and the run that they were detected for. One
/// event asks several times, and detection parses manifests.
#[derive(Default)]
pub(crate) struct KnownSuites(RefCell<Option<(u64, String, Vec<Suite>)>>);

/// Whether the project has any way to run tests.
pub(crate) fn has_runner(policy: &Policy, facts: &dyn Facts) -> bool {
    policy.test.is_some() || !discover(facts).is_empty()
}

impl Tests<'_> {
    /// The suite that `test:` defines or, failing that, those of the packages that the run has
    /// changed. Empty if there is no runner.
    pub(super) fn suites(&self) -> Vec<Suite> {
        let (KnownSuites(known), now) = self.known;
        let mut known = known.borrow_mut();
        known.take_if(|(tick, run, _)| *tick != now || *run != self.run.id);
        known.get_or_insert_with(|| (now, self.run.id.clone(), self.detect_suites())).2.clone()
    }

    fn detect_suites(&self) -> Vec<Suite> {
        if let Some(command) = &self.policy.test {
            return vec![Suite::new(self.facts, "", command.clone())];
        }
        // Files of one folder and language share a suite.
        let mut samples: Vec<&str> = self.work().edits().collect();
        samples.sort_by_key(|path| folder_and_ending(path));
        samples.dedup_by_key(|path| folder_and_ending(path));
        let mut suites = Vec::new();
        for suite in samples.into_iter().filter_map(|path| suite_for(self.facts, path)) {
            if !suites.contains(&suite) {
                suites.push(suite);
            }
        }
        if suites.is_empty() && self.run.has_runner { discover(self.facts) } else { suites }
    }

    /// Whether the workflow waits for tests that nothing can run.
    pub(crate) fn are_asked_for_in_vain(&self) -> bool {
        self.asked_for().any(|it| matches!(it, Evidence::Tests(_))) && self.suites().is_empty()
    }

    /// The suites that `verify` should run now.
    pub(crate) fn due(&self) -> Vec<Suite> {
        self.suites()
    }
}

fn folder_and_ending(path: &str) -> (&str, &str) {
    let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
    (folder, path.rsplit_once('.').map_or("", |(_, ending)| ending))
}

/// What to type at the root so that the suite counts.
pub(super) fn command_for(suite: &Suite) -> String {
    match suite.dir.as_str() {
        _ if !suite.readable => "chainward verify".to_owned(),
        "" => suite.command.clone(),
        dir => format!("cd {} && {}", quote(dir), suite.command),
    }
}

/// One folder can have a suite for each language.
pub(super) fn key(suite: &Suite) -> String {
    format!("{}: {}", suite.dir, suite.command)
}
