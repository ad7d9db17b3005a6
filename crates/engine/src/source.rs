use std::fmt;

use serde::{Deserialize, Serialize};

/// Where a rule was written. Shown as `file:line`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Source {
    /// Relative to the project's root where possible; built-in files start with `built-in/`.
    pub file: String,
    /// Counted from 1.
    pub line: u32,
    /// Counted from 1, in characters.
    pub column: u32,
}

impl Source {
    /// The start of a line.
    pub fn new(file: impl Into<String>, line: u32) -> Self {
        Self { file: file.into(), line, column: 1 }
    }

    /// Whether the rule ships with chainward.
    pub fn is_built_in(&self) -> bool {
        self.file.starts_with("built-in/")
    }

    pub(crate) fn is_pack(&self) -> bool {
        self.file.starts_with("built-in/packs/")
    }
}

impl fmt::Display for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}", self.file, self.line)
    }
}
