//! Where `HEAD` is, and what its moves have brought.

use std::collections::BTreeSet;

use chainward_engine::{Isolation, UserFolders};

use super::Repository;
use super::command::{differing, text, untracked};
use crate::disk;

const USUAL_DEFAULT_BRANCHES: [&str; 3] = ["main", "master", "trunk"];

impl Repository {
    /// The files under `root`, relative to it, that hold just what a move of `HEAD` put there.
    pub(crate) fn brought_since(
        &self,
        position: u64,
        root: &str,
        user: &UserFolders,
    ) -> Option<Vec<String>> {
        let moves = self.moves_since(position, user)?;
        if moves.iter().all(|it| it.is_commit) {
            return None;
        }
        let ends = [&*moves.first()?.from, &moves.last()?.to];
        let mut brought: BTreeSet<_> = differing(root, &ends)?.into_iter().collect();

        let commits = moves.iter().filter(|it| it.is_commit);
        let committed = commits.filter_map(|it| differing(root, &[&it.from, &it.to])).flatten();
        for own in committed.chain(differing(root, &["HEAD"])?).chain(untracked(root)?) {
            brought.remove(&own);
        }
        Some(brought.into_iter().collect())
    }

    pub(crate) fn isolation(&self) -> Isolation {
        if self.is_linked() {
            return Isolation::Worktree;
        }
        let is_default = |branch: &str| {
            let default = self.target("refs/remotes/origin/HEAD", "refs/remotes/origin/");
            default.map_or(USUAL_DEFAULT_BRANCHES.contains(&branch), |default| default == branch)
        };
        match self.target("HEAD", "refs/heads/") {
            Some(branch) if !is_default(&branch) => Isolation::Branch,
            _ => Isolation::Current,
        }
    }

    /// What a symbolic ref of the main work tree points to, after a prefix.
    fn target(&self, name: &str, prefix: &str) -> Option<String> {
        let target = if std::path::Path::new(&self.own).join("reftable").is_dir() {
            text(&self.top, &["symbolic-ref", name])?
        } else {
            disk::read_text(&disk::child(&self.own, name))?.replacen("ref: ", "", 1)
        };
        Some(target.trim().strip_prefix(prefix)?.to_owned())
    }
}
