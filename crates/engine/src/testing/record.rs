use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::failure::{Failure, Sign};
use crate::run::{FileHistory, Moment};
use crate::text::list;
use crate::{Run, Topic};

/// What one test run showed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct TestRecord {
    /// The root of the work tree.
    pub(super) tree: String,
    /// With credentials masked.
    pub(super) command: String,
    /// The content that it ran on.
    pub(super) digest: u64,
    /// The runner's counts, in words.
    pub(super) summary: String,
    pub(super) failures: BTreeMap<String, Failure>,
    /// The earlier failures that now passed.
    pub(super) passed: Vec<String>,
    /// The earlier failures that turned out to show nothing, or were replaced.
    pub(super) dropped: Vec<String>,
    /// The folders of the packages whose whole suite it was.
    pub(super) suites: Vec<String>,
    pub(super) flaw: Option<Flaw>,
    /// Why none of its failures shows the task.
    pub(super) shortfall: Option<String>,
}

/// The latest run of one package's whole suite.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SuiteRun {
    pub(super) digest: u64,
    pub(super) tick: u64,
    /// The ids of its failures.
    pub(super) failed: Vec<String>,
    pub(super) flaw: Option<Flaw>,
}

/// Why a run is no pass, even if all the failures that it names are tolerated.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Flaw {
    /// There are failures that it does not name.
    Unnamed,
    /// It ended early, which this option would prevent.
    Stopped(Option<String>),
    /// No test failed, yet it ended with this code.
    Exit(i32),
}

impl Run {
    pub(crate) fn note_tests(&mut self, record: &TestRecord, now: Moment) {
        let is_mended =
            |id: &&String| self.failures.get(*id).is_some_and(|it| it.passed_on.is_none());
        let mended: Vec<_> = record.passed.iter().filter(is_mended).cloned().collect();
        self.failures.retain(|id, _| !record.dropped.contains(id));
        for id in &record.passed {
            self.failures.entry(id.clone()).and_modify(|it| it.passed_on = Some(record.digest));
        }
        for (id, failure) in &record.failures {
            let (tree, failed_on) = (record.tree.clone(), record.digest);
            let failure = Failure { tree, tick: now.tick, failed_on, ..failure.clone() };
            self.failures.insert(id.clone(), failure);
        }
        let ledger = self.ledgers.entry(record.tree.clone()).or_default();
        ledger.shortfall.clone_from(&record.shortfall);
        for dir in &record.suites {
            let failed = record.failures.keys().cloned().collect();
            let flaw = record.flaw.clone();
            let suite = SuiteRun { digest: record.digest, tick: now.tick, failed, flaw };
            ledger.suites.insert(dir.clone(), suite);
        }

        let has_failed = !record.failures.is_empty() || record.flaw.is_some();
        let topic = if has_failed { Topic::Failed } else { Topic::Passed };
        self.tell(now, topic, record.describe(&mended));
        let gist = record.gist();
        if std::mem::replace(&mut self.latest_test_digest, gist) != gist {
            self.gain_evidence(now);
        }
    }

    /// Starts the next piece of work from the present content.
    pub(crate) fn forget_failures(&mut self) {
        self.failures.clear();
        for ledger in self.ledgers.values_mut() {
            ledger.shortfall = None;
            ledger.files.values_mut().for_each(FileHistory::rebase);
        }
    }
}

impl TestRecord {
    fn describe(&self, mended: &[String]) -> String {
        let known = self.failures.iter().filter(|(_, failure)| failure.sign != Sign::Unnamed);
        let named = [("failing", list(known.map(|(id, _)| id))), ("now passing", list(mended))];
        let named = named.iter().filter(|(_, ids)| !ids.is_empty());
        let parts = named.map(|(label, ids)| format!("{label}: {ids}"));
        let head = format!("`{}`: {}", self.command, self.summary);
        std::iter::once(head).chain(parts).collect::<Vec<_>>().join("; ")
    }

    /// The same for two runs that say the same, however their commands were spelled.
    fn gist(&self) -> u64 {
        let gist = (self.digest, self.failures.keys(), &self.passed, &self.suites, &self.flaw);
        xxh3_64(format!("{gist:?}").as_bytes())
    }
}
