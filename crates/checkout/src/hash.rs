use std::hash::{BuildHasher, Hash, Hasher, RandomState};

use xxhash_rust::xxh3::Xxh3Default;

/// The same for equal values, from one process to the next.
pub(crate) fn of(value: impl Hash) -> u64 {
    let mut hasher = Xxh3Default::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// A file name that stands for any value.
pub(crate) fn name(value: impl Hash) -> String {
    format!("{:016x}", of(value))
}

/// Sixteen random hexadecimal digits.
pub(crate) fn random() -> String {
    format!("{:016x}", RandomState::new().hash_one(()))
}
