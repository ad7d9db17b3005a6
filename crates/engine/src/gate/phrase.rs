//! Selectors in words.

use std::fmt::{self, Display};

use super::{PathPattern, Selector};

/// Reads as the end of "deny ...".
impl Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Write(patterns) => write!(f, "writing {}", any_of(patterns)),
            Self::Read(patterns) => write!(f, "reading {}", any_of(patterns)),
            Self::Run(pattern) => write!(f, "running `{}`", pattern.words.join(" ")),
            Self::Intent(intents) => f.write_str(&any_of(intents)),
            Self::Tool(names) => write!(f, "calling {}", any_of(names)),
        }
    }
}

impl Display for PathPattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Kind(kind) => write!(f, "{kind} files"),
            Self::Glob(glob) => f.write_str(glob),
            Self::Containing(text) => write!(f, "paths with `{text}`"),
            Self::Guarded(_) => f.write_str("chainward's own files"),
        }
    }
}

fn any_of(items: &[impl Display]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(" or ")
}
