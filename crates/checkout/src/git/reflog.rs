//! The history of `HEAD`'s moves, in either of the two ways in which git stores it.

use std::fs;

use chainward_engine::UserFolders;

use super::Repository;
use super::command::text;
use crate::stamp::Stamp;
use crate::{cached, disk};

/// One move of `HEAD`.
pub(super) struct Move {
    pub(super) from: String,
    pub(super) to: String,
    /// It recorded what was already in the work tree.
    pub(super) is_commit: bool,
}

impl Move {
    fn new(from: &str, to: &str, message: &str) -> Option<Self> {
        let is_id = |id: &str| id.bytes().all(|byte| byte.is_ascii_hexdigit());
        let is_commit = message.starts_with("commit");
        (from != to && is_id(from) && is_id(to)).then(|| Self {
            from: from.to_owned(),
            to: to.to_owned(),
            is_commit,
        })
    }
}

impl Repository {
    /// The length of the reflog: in bytes if it is a plain file, else in entries.
    pub(crate) fn head_position(&self, user: &UserFolders) -> u64 {
        if let Ok(metadata) = fs::metadata(self.reflog_file()) {
            return metadata.len();
        }
        // Only git reads its tables, so it is asked again only when they have changed.
        let count = || {
            let count = text(&self.top, &["rev-list", "--walk-reflogs", "--count", "HEAD", "--"]);
            Ok::<_, ()>(count.and_then(|count| count.trim().parse().ok()).unwrap_or(0))
        };
        match Stamp::hash_at(disk::child(&self.own, "reftable/tables.list")) {
            0 => 0,
            tables => cached(user, ("reflog", &self.own), tables, count).unwrap_or(0),
        }
    }

    /// The moves after a position, oldest first.
    pub(super) fn moves_since(&self, position: u64, user: &UserFolders) -> Option<Vec<Move>> {
        let added = self.head_position(user).checked_sub(position).filter(|added| *added > 0)?;
        if let Some(log) = disk::read(&self.reflog_file()) {
            let log = String::from_utf8_lossy(log.get(usize::try_from(position).ok()?..)?);
            let parse = |line: &str| {
                let (fields, message) = line.split_once('\t').unwrap_or((line, ""));
                let mut ids = fields.split(' ');
                Move::new(ids.next()?, ids.next()?, message)
            };
            return Some(log.lines().filter_map(parse).collect());
        }
        let most = format!("--max-count={}", added + 1);
        let list = ["reflog", "--no-show-signature", "--format=%H %gs", &most, "HEAD", "--"];
        let log = text(&self.top, &list)?;
        let entries: Vec<_> = log.lines().rev().filter_map(|line| line.split_once(' ')).collect();
        let moves = entries.array_windows().map(|[(from, _), (to, why)]| Move::new(from, to, why));
        Some(moves.flatten().collect())
    }

    fn reflog_file(&self) -> String {
        disk::child(&self.own, "logs/HEAD")
    }
}
