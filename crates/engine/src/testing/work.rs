use std::sync::LazyLock;

use crate::mark::{is_helper, without_debug_lines};
use crate::run::{Ledger, TestHistory};
use crate::{Facts, FileKind, FileKinds, Print};

static UNTOUCHED: LazyLock<Ledger> = LazyLock::new(Ledger::default);

/// What a run has done to a work tree, as far as tests go.
#[derive(Clone, Copy)]
pub(super) struct Work<'a> {
    pub(super) ledger: &'a Ledger,
    kinds: &'a FileKinds,
    facts: &'a dyn Facts,
}

/// A test or a helper that has changed since the run started.
#[derive(Clone, Copy)]
pub(super) struct Changed<'a> {
    pub(super) path: &'a str,
    pub(super) name: &'a str,
    pub(super) history: TestHistory,
}

impl<'a> Work<'a> {
    pub(super) fn new(
        ledger: Option<&'a Ledger>,
        kinds: &'a FileKinds,
        facts: &'a dyn Facts,
    ) -> Self {
        Self { ledger: ledger.unwrap_or(&UNTOUCHED), kinds, facts }
    }

    pub(super) fn kind(self, path: &str) -> FileKind {
        self.kinds.of(path)
    }

    /// Whether a change to the file voids a pass.
    pub(super) fn matters(self, path: &str) -> bool {
        !matches!(self.kind(path), FileKind::Docs | FileKind::Ignore)
    }

    /// Names the content that a pass is bound to.
    pub(super) fn digest(self) -> u64 {
        self.ledger.digest(|path| self.matters(path))
    }

    /// Names the content that is under test: all but the tests, wherever they stand.
    pub(super) fn subject(self) -> u64 {
        let tested = self.ledger.edited().filter(|(path, file)| {
            !matches!(self.kind(path), FileKind::Test | FileKind::Ignore) && file.changes_code(path)
        });
        tested.fold(0, |seed, (path, file)| {
            let code = file.now.map_or(0, |mark| mark.code);
            xxhash_rust::xxh3::xxh3_64_with_seed(path.as_bytes(), seed ^ code)
        })
    }

    /// The run's own edits that matter.
    pub(super) fn edits(self) -> impl Iterator<Item = &'a str> {
        self.ledger.own_edits().map(|(path, _)| path).filter(move |path| self.matters(path))
    }

    /// The source files whose code the run has changed.
    pub(super) fn source_edits(self) -> impl Iterator<Item = &'a str> {
        let edits = self.ledger.own_edits();
        edits
            .filter(move |(path, file)| {
                self.kind(path) == FileKind::Impl && file.changes_code(path)
            })
            .map(|(path, _)| path)
    }

    pub(super) fn has_changed_source(self) -> bool {
        self.source_edits().next().is_some()
    }

    pub(super) fn is_edited(self, path: &str) -> bool {
        self.ledger.edited().any(|(edited, _)| edited == path)
    }

    /// Whether the run created the file.
    pub(super) fn is_new(self, path: &str) -> bool {
        self.ledger.files.get(path).is_some_and(|file| file.base.is_none())
    }

    /// Whether a test still begins as it stood `then`, with more statements after that.
    pub(super) fn has_only_grown(self, path: &str, name: &str, then: Print) -> bool {
        self.facts.read(path).is_some_and(|text| {
            let text = without_debug_lines(&text);
            chainward_runners::has_only_grown(path, &text, name, then.fingerprint)
        })
    }

    /// Every test and helper that differs from the start, whoever changed it.
    pub(super) fn changed(self) -> impl Iterator<Item = Changed<'a>> + Clone {
        self.ledger.files.iter().flat_map(|(path, file)| {
            file.tests.iter().map(move |(name, &history)| Changed { path, name, history })
        })
    }

    /// The tests that were added or edited in this run.
    pub(super) fn written_tests(self) -> impl Iterator<Item = Changed<'a>> {
        self.changed().filter(|test| test.is_written() && !test.is_helper())
    }
}

impl Changed<'_> {
    pub(super) fn is_written(&self) -> bool {
        self.history.now.is_some() && self.history.now != self.history.base
    }

    pub(super) fn is_helper(&self) -> bool {
        is_helper(self.name)
    }

    pub(super) fn id(&self) -> String {
        format!("{}::{}", self.path, self.name)
    }
}
