//! Where `HEAD` is, and how it got there.

use std::collections::BTreeSet;
use std::fs;

use chainward_engine::Isolation;

use super::Repository;
use super::command::{differing, untracked};
use crate::disk;

const USUAL_DEFAULT_BRANCHES: [&str; 3] = ["main", "master", "trunk"];

/// One line of the reflog.
struct Move<'a> {
    from: &'a str,
    to: &'a str,
    /// It recorded what was already in the work tree.
    is_commit: bool,
}

impl<'a> Move<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let (fields, message) = line.split_once('\t').unwrap_or((line, ""));
        let mut ids = fields.split(' ').filter(|id| id.bytes().all(|it| it.is_ascii_hexdigit()));
        let is_commit = message.starts_with("commit");
        Some(Self { from: ids.next()?, to: ids.next()?, is_commit })
    }
}

impl Repository {
    /// The length of `HEAD`'s reflog.
    pub(crate) fn head_position(&self) -> u64 {
        fs::metadata(self.reflog()).map_or(0, |metadata| metadata.len())
    }

    /// The files under `root`, relative to it, that hold just what a move of `HEAD` put there.
    pub(crate) fn brought_since(&self, position: u64, root: &str) -> Option<Vec<String>> {
        let log = (self.head_position() > position).then(|| disk::read(&self.reflog()))??;
        let log = String::from_utf8_lossy(log.get(usize::try_from(position).ok()?..)?);
        let moves: Vec<_> =
            log.lines().filter_map(Move::parse).filter(|it| it.from != it.to).collect();
        if moves.iter().all(|it| it.is_commit) {
            return None;
        }
        let ends = [moves.first()?.from, moves.last()?.to];
        let mut brought: BTreeSet<_> = differing(root, &ends)?.into_iter().collect();

        let committed = moves.iter().filter(|it| it.is_commit);
        let committed = committed.filter_map(|it| differing(root, &[it.from, it.to])).flatten();
        for own in committed.chain(differing(root, &["HEAD"])?).chain(untracked(root)?) {
            brought.remove(&own);
        }
        Some(brought.into_iter().collect())
    }

    pub(crate) fn isolation(&self) -> Isolation {
        let target = |folder: &str, name: &str, prefix: &str| {
            let text = disk::read_text(&disk::child(folder, name))?;
            Some(text.trim().strip_prefix("ref: ")?.strip_prefix(prefix)?.to_owned())
        };
        let is_default = |branch: &str| {
            let default = target(&self.common, "refs/remotes/origin/HEAD", "refs/remotes/origin/");
            default.map_or(USUAL_DEFAULT_BRANCHES.contains(&branch), |default| default == branch)
        };
        match target(&self.own, "HEAD", "refs/heads/") {
            _ if self.is_linked() => Isolation::Worktree,
            Some(branch) if !is_default(&branch) => Isolation::Branch,
            _ => Isolation::Current,
        }
    }

    fn reflog(&self) -> String {
        disk::child(&self.own, "logs/HEAD")
    }
}
