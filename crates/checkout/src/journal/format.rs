//! The journal's lines. Each is a JSON object that ends in a sum of its text and of the sum before.

use std::borrow::Cow;
use std::io::{self, Write};

use chainward_engine::Record;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The format that this release writes, and the latest that it reads.
pub(super) const FORMAT: u32 = 1;

const SUM_KEY: &[u8] = br#","sum":""#;
/// The length of what follows a line's content.
pub(super) const ENDING: usize = SUM_KEY.len() + 16 + 3;

/// The first line.
#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    pub(super) format: u32,
    pub(super) id: String,
    /// The number of transactions before this file's first.
    pub(super) after: u64,
}

/// Every other line.
#[derive(Serialize, Deserialize)]
pub(super) struct Transaction<'a> {
    pub(super) at: u64,
    pub(super) records: Cow<'a, [Record]>,
}

/// A value as a line, and the line's sum.
pub(super) fn line(value: &impl Serialize, sum_before: u64) -> io::Result<(Vec<u8>, u64)> {
    let mut line = serde_json::to_vec(value)?;
    line.pop();
    let sum = xxh3_64_with_seed(&line, sum_before);
    line.extend(SUM_KEY);
    writeln!(line, "{sum:016x}\"}}")?;
    Ok((line, sum))
}

/// The sum that a line ends in, whether or not it is right.
pub(super) fn stated_sum(line: &[u8]) -> Option<u64> {
    let ending = line.last_chunk::<ENDING>()?;
    let digits = ending.strip_prefix(SUM_KEY)?.strip_suffix(b"\"}\n")?;
    u64::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
}

/// The sum of a line that is whole and in its place.
pub(super) fn checked_sum(line: &[u8], sum_before: u64) -> Option<u64> {
    stated_sum(line)
        .filter(|sum| *sum == xxh3_64_with_seed(&line[..line.len() - ENDING], sum_before))
}

/// The format that a first line declares, however the rest of it may have changed.
pub(super) fn declared_format(line: &[u8]) -> Option<u32> {
    #[derive(Deserialize)]
    struct Declaration {
        format: u32,
    }
    serde_json::from_slice::<Declaration>(line).ok().map(|declaration| declaration.format)
}
