use chainward_shell::path;
use fast_glob::glob_match;
use serde::{Deserialize, Serialize};

use super::Scene;
use crate::{FileKind, Guarded, Location};

/// A set of files.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PathPattern {
    /// Files of one kind.
    Kind(FileKind),
    /// A glob, relative to the root unless it starts with `/` or `~/`. `*` stays in one folder.
    Glob(String),
    /// Files whose path, relative to the root, contains this text.
    Containing(String),
    /// What self-protection guards.
    Guarded(Guarded),
}

impl PathPattern {
    /// Whether a file is in the set. Guarded parts of files are a matter of what is written.
    pub(crate) fn matches(&self, location: &Location, scene: Scene) -> bool {
        let relative = location.relative.as_deref();
        match self {
            Self::Kind(kind) => relative.is_some_and(|path| {
                let is_ignored = || scene.facts.git_ignores(path, true);
                match (*kind, scene.kinds.of(path)) {
                    (FileKind::Ignore, by_name) => by_name == FileKind::Ignore || is_ignored(),
                    (kind, by_name) => kind == by_name && !is_ignored(),
                }
            }),
            Self::Glob(glob) => match glob.strip_prefix("~/") {
                Some(glob) => path::below(&scene.facts.user().home, &location.absolute)
                    .is_some_and(|path| glob_match(glob, path)),
                None if path::is_absolute(glob) => glob_match(glob, &location.absolute),
                None => relative.is_some_and(|path| glob_match(glob, path)),
            },
            Self::Containing(text) => relative.is_some_and(|path| path.contains(text)),
            Self::Guarded(_) => false,
        }
    }
}
