use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Mark, Print, Version};

/// A set of files whose changes are followed from scan to scan.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Watch {
    /// Every file of the work tree that git does not ignore.
    Tree,
    /// The files that match these globs. One with no wildcard is followed even if git ignores it.
    Globs(Vec<String>),
    /// The files that self-protection guards, which [`crate::guarded_globs`] lists.
    Guarded,
}

/// The result of looking at a watch again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scan {
    /// There is nothing to compare with.
    First,
    /// What differs from the last look.
    Changes(Vec<Change>),
}

/// One file that differs between two scans.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    /// Relative to the root, or absolute outside it.
    pub path: String,
    /// `None` if it is new.
    pub from: Option<Mark>,
    /// `None` if it is gone.
    pub to: Option<Mark>,
    /// The tests in it that differ.
    pub tests: BTreeMap<String, TestChange>,
}

/// One test at two moments; `None` where it does not exist.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TestChange {
    /// Earlier.
    pub from: Option<Print>,
    /// Later.
    pub to: Option<Print>,
}

impl Change {
    /// The difference between two versions of a file, if there is one.
    pub fn between(path: &str, from: Option<&Version>, to: Option<&Version>) -> Option<Self> {
        let mark = |version: Option<&Version>| version.map(|version| version.mark);
        if content(mark(from)) == content(mark(to)) {
            return None;
        }
        let mut tests = BTreeMap::<String, TestChange>::new();
        for (name, print) in from.iter().flat_map(|version| &version.tests) {
            tests.entry(name.clone()).or_default().from = Some(*print);
        }
        for (name, print) in to.iter().flat_map(|version| &version.tests) {
            tests.entry(name.clone()).or_default().to = Some(*print);
        }
        tests.retain(|_, test| test.from != test.to);
        Some(Self { path: path.to_owned(), from: mark(from), to: mark(to), tests })
    }
}

pub(crate) fn content(mark: Option<Mark>) -> Option<u64> {
    mark.map(|mark| mark.content)
}

/// Who changed a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Author {
    /// The agent of this session; `None` where no hook was there to tell.
    Agent(Option<String>),
    /// Someone else, between the agent's calls.
    Person,
    /// A known formatter.
    Formatter,
    /// A test run, leaving its reports and caches.
    TestRun,
    /// Git, moving `HEAD` or a stash.
    Git,
}
