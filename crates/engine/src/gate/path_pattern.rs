use serde::{Deserialize, Serialize};

use crate::FileKind;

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
}
