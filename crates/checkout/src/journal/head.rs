use serde::{Deserialize, Serialize};

use super::format::Header;

/// A journal is compacted once it has grown this much since its first transaction.
const MOST_GROWTH: u64 = 1 << 20;

/// The end of one line of one journal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Position {
    /// The journal's id, which outlives compaction.
    pub(crate) id: String,
    /// The number of transactions up to here, compacted ones included.
    pub(crate) sequence: u64,
    pub(super) length: u64,
    pub(super) sum: u64,
}

/// The end of the last good line, with what is known about the file before it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Head {
    pub(super) position: Position,
    /// The number of transactions before this file's first.
    pub(super) after: u64,
    /// The length up to the first transaction, which may be a large checkpoint.
    opening: u64,
}

impl Head {
    pub(super) fn of_header(header: Header, line: &[u8], sum: u64) -> Self {
        let Header { id, after, .. } = header;
        let length = line.len() as u64;
        Self { position: Position { id, sequence: after, length, sum }, after, opening: length }
    }

    pub(super) fn advance(&mut self, line: &[u8], sum: u64) {
        self.position.length += line.len() as u64;
        self.position.sum = sum;
        if self.position.sequence == self.after {
            self.opening = self.position.length;
        }
        self.position.sequence += 1;
    }

    pub(super) fn is_overgrown(&self) -> bool {
        self.position.length - self.opening > MOST_GROWTH
    }
}
