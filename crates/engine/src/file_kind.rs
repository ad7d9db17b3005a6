use std::fmt;

use serde::{Deserialize, Serialize};

/// What a file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FileKind {
    /// Build output, dependencies, caches and scratch files.
    Ignore,
    /// Tests, with their fixtures and snapshots.
    Test,
    /// Settings, manifests and build scripts.
    Config,
    /// Prose.
    Docs,
    /// Styles, markup, images and fonts.
    Asset,
    /// Everything else.
    Impl,
}

impl FileKind {
    /// Every kind, in the order in which a path is tried.
    pub const ALL: [Self; 6] =
        [Self::Ignore, Self::Test, Self::Config, Self::Docs, Self::Asset, Self::Impl];
}

impl fmt::Display for FileKind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// Sorts paths into kinds: by the project's own globs, then by the layouts of common languages.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileKinds {
    /// The first glob that matches decides.
    pub globs: Vec<(FileKind, String)>,
}

impl FileKinds {
    /// The kind of a normalised path relative to the root.
    pub fn of(&self, path: &str) -> FileKind {
        let own = self.globs.iter().find(|(_, glob)| fast_glob::glob_match(glob, path));
        own.map_or_else(|| crate::layout::usual_kind(path), |(kind, _)| *kind)
    }
}
