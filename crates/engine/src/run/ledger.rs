use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use crate::change::content;
use crate::testing::SuiteRun;
use crate::{Author, Change, Lazy, Mark, Print};

const MOST_KEPT: usize = 500;

/// What a run knows about one work tree: how it has changed, and which checks ran on what.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Ledger {
    /// Every file that has changed since the run started, even if it has changed back.
    pub(crate) files: Lazy<BTreeMap<String, FileHistory>>,
    /// The latest run of each package's whole suite, by the package's folder.
    pub(crate) suites: BTreeMap<String, SuiteRun>,
    /// The latest run of each command that is evidence.
    pub(crate) commands: BTreeMap<String, CommandRun>,
    /// Why the latest test run showed no failure of the task's own.
    pub(crate) shortfall: Option<String>,
    /// Changes may have been missed, so the run cannot be taken for untouched.
    pub(crate) has_gap: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct FileHistory {
    /// Its content when the run started.
    origin: Option<u64>,
    /// What the run's own work is measured from: the origin, or what git has brought since.
    pub(crate) base: Option<Mark>,
    pub(crate) now: Option<Mark>,
    /// The content as far as a pass is concerned: formatters and test runs do not move it.
    effective: Option<u64>,
    /// What a formatter or a test run last left here, and the content that it stands for.
    alias: Option<(Option<u64>, Option<u64>)>,
    /// The run's agent has had a hand in it.
    pub(crate) own: bool,
    /// When `effective` last moved.
    pub(crate) tick: u64,
    /// The tests in it that differ from its origin or its base.
    pub(crate) tests: BTreeMap<String, TestHistory>,
}

/// What a run has done to a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    /// It is new.
    Added,
    /// It has other content.
    Modified,
    /// It is gone.
    Deleted,
}

/// One test at the same three moments as its file; `None` where it does not exist.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TestHistory {
    pub(crate) origin: Option<Print>,
    pub(crate) base: Option<Print>,
    pub(crate) now: Option<Print>,
}

/// How a command that is evidence ended, and on what content.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CommandRun {
    pub(crate) digest: u64,
    pub(crate) exit_code: i32,
    pub(crate) tick: u64,
}

impl Ledger {
    pub(crate) fn note(&mut self, change: &Change, author: &Author, own: bool, tick: u64) {
        let file = self.files.entry(change.path.clone()).or_insert_with(|| FileHistory {
            origin: content(change.from),
            base: change.from,
            effective: content(change.from),
            ..FileHistory::default()
        });
        file.now = change.to;
        file.own |= own;
        for (name, test) in &change.tests {
            let first = TestHistory { origin: test.from, base: test.from, now: test.to };
            file.tests.entry(name.clone()).or_insert(first).now = test.to;
        }

        let new = content(change.to);
        if matches!(author, Author::Formatter | Author::TestRun) {
            file.alias = Some((new, file.effective));
        } else {
            file.effective =
                file.alias.filter(|(left, _)| *left == new).map_or(new, |(_, meant)| meant);
            file.tick = tick;
        }
        if *author == Author::Git && !file.own {
            file.rebase();
        }
        file.tests.retain(|_, test| test.origin != test.now || test.base != test.now);
    }

    /// Names the present content of the files in a scope. A check holds while this stays the same.
    pub(crate) fn digest(&self, in_scope: impl Fn(&str) -> bool) -> u64 {
        let mut hasher = Xxh3Default::new();
        for (path, file) in &*self.files {
            if file.effective != file.origin && in_scope(path) {
                hasher.update(path.as_bytes());
                hasher.update(&file.effective.unwrap_or_default().to_le_bytes());
            }
        }
        hasher.digest()
    }

    /// The files that now differ from the start by someone's edit.
    pub(crate) fn edited(&self) -> impl Iterator<Item = (&str, &FileHistory)> {
        let differs = |file: &FileHistory| {
            file.effective != content(file.base) && content(file.now) != content(file.base)
        };
        self.files
            .iter()
            .filter(move |(_, file)| differs(file))
            .map(|(path, file)| (path.as_str(), file))
    }

    /// The files that now differ from the start by the run's own work.
    pub(crate) fn own_edits(&self) -> impl Iterator<Item = (&str, &FileHistory)> {
        self.edited().filter(|(_, file)| file.own)
    }

    /// The files that were written, by anyone or by a check, after the tick `since`.
    pub(crate) fn written_since(&self, since: u64) -> impl Iterator<Item = &str> {
        let edited = self.edited().filter(move |(_, file)| file.now.is_some() && file.tick > since);
        let paths = self.files.keys().map(String::as_str);
        edited.map(|(path, _)| path).chain(paths.filter(|path| self.is_artifact(path)))
    }

    /// Measures further work from the present content. What was checked stays checked, except
    /// now and then, so that a ledger which is never closed stays small.
    pub(crate) fn rebase(&mut self) {
        if self.files.len() > MOST_KEPT {
            *self = Self::default();
        }
        self.files.values_mut().for_each(FileHistory::rebase);
    }

    /// Whether the file holds just what a test run left there.
    pub(crate) fn is_artifact(&self, path: &str) -> bool {
        self.files.get(path).is_some_and(|file| file.effective.is_none() && file.now.is_some())
    }
}

impl FileHistory {
    pub(super) fn fate(&self) -> Fate {
        match (self.base, self.now) {
            (None, _) => Fate::Added,
            (_, None) => Fate::Deleted,
            _ => Fate::Modified,
        }
    }

    /// Measures the run's work from the present content.
    pub(crate) fn rebase(&mut self) {
        (self.base, self.own) = (self.now, false);
        self.tests.values_mut().for_each(|test| test.base = test.now);
    }

    /// Whether more than tests and marked debug lines differs.
    pub(crate) fn changes_code(&self, path: &str) -> bool {
        let empty = Mark::of(path, b"").code;
        self.base.map_or(empty, |mark| mark.code) != self.now.map_or(empty, |mark| mark.code)
    }
}
