use std::fs;
use std::path::Path;

use chainward_shell::path;

use crate::disk;

/// One work tree of a git repository, found without running git.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Repository {
    /// The folder that holds `.git`.
    pub(crate) top: String,
    /// Git's folder for this work tree.
    pub(crate) own: String,
    /// Git's folder for what all work trees share.
    pub(crate) common: String,
}

impl Repository {
    /// The repository whose work tree begins at this folder.
    pub(crate) fn at(top: &str) -> Option<Self> {
        let marker = disk::child(top, ".git");
        if fs::metadata(&marker).ok()?.is_dir() {
            return Some(Self { top: top.to_owned(), own: marker.clone(), common: marker });
        }
        let resolve = |base: &str, to: &str| disk::real(&Path::new(base).join(to.trim()));
        let own = resolve(top, disk::read_text(&marker)?.strip_prefix("gitdir:")?);
        let common = disk::read_text(&disk::child(&own, "commondir"));
        let common = common.map_or_else(|| own.clone(), |common| resolve(&own, &common));
        Some(Self { top: top.to_owned(), own, common })
    }

    /// The repositories that hold a path, the innermost first.
    pub(crate) fn around(path: &str) -> impl Iterator<Item = Self> {
        disk::ancestors(path).filter_map(Self::at)
    }

    /// Whether `git worktree add` made it.
    pub(crate) fn is_linked(&self) -> bool {
        self.own != self.common
    }

    pub(crate) fn is_submodule(&self) -> bool {
        !self.is_linked() && self.own.contains("/modules/") && !self.own.ends_with("/.git")
    }

    /// The top of the main work tree. A bare repository's own folder stands in for it.
    pub(crate) fn main_top(&self) -> &str {
        if self.is_linked() { self.common.trim_end_matches("/.git") } else { &self.top }
    }

    /// The folder of another work tree that stands where `folder` does in this one.
    pub(crate) fn counterpart(&self, folder: &str, other_top: &str) -> String {
        path::join(other_top, path::below(&self.top, folder).unwrap_or_default())
    }
}
