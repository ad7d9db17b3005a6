//! The runners whose output we can read.

use serde::{Deserialize, Serialize};

use crate::outline::Language;
use crate::path;

/// A test runner whose output [`read_output`](crate::read_output) understands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Runner {
    /// `pytest`
    Pytest,
    /// `python -m unittest`, and Django's `manage.py test`
    Unittest,
    /// `cargo test`
    Cargo,
    /// `cargo nextest run`
    Nextest,
    /// `go test`
    Go,
    /// `vitest`
    Vitest,
    /// `jest`
    Jest,
    /// `node --test`
    NodeTest,
    /// `mocha`
    Mocha,
}

impl Runner {
    /// The option that makes it name the tests that pass, unless it does so by default.
    pub fn naming_option(self) -> Option<&'static str> {
        match self {
            Self::Pytest | Self::Unittest | Self::Go => Some("-v"),
            Self::Vitest => Some("--reporter verbose"),
            Self::Jest => Some("--verbose"),
            Self::Cargo | Self::Nextest | Self::NodeTest | Self::Mocha => None,
        }
    }

    /// Whether it runs the tests that `other` would.
    pub(crate) fn stands_in_for(self, other: Self) -> bool {
        self == other
            || matches!(
                (self, other),
                (Self::Pytest, Self::Unittest)
                    | (Self::Cargo | Self::Nextest, Self::Cargo | Self::Nextest)
            )
    }

    /// Whether it looks for tests in `file` by default. Cargo goes by package, not by file.
    pub(crate) fn collects(self, file: &str) -> bool {
        let name = path::name(file);
        let is_in = |folder: &str| path::parent(file).split('/').any(|part| part == folder);
        let is_script =
            Language::of(name) == Some(Language::JavaScript) && path::extension(name) != "json";
        let is_named_test = name.contains(".test.") || name.contains(".spec.");
        match self {
            Self::Pytest => {
                path::extension(name) == "py"
                    && (name.starts_with("test_") || name.ends_with("_test.py"))
            }
            Self::Unittest => path::extension(name) == "py" && name.starts_with("test"),
            Self::Cargo | Self::Nextest => false,
            Self::Go => name.ends_with("_test.go"),
            Self::Vitest => is_script && is_named_test,
            Self::Jest => is_script && (is_named_test || is_in("__tests__")),
            Self::NodeTest | Self::Mocha => is_script && (is_named_test || is_in("test")),
        }
    }
}
