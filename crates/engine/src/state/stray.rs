use serde::{Deserialize, Serialize};

use crate::{Location, Mark};

/// A file that a call changed although a gate was closed on it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stray {
    pub(crate) absolute: String,
    pub(crate) relative: Option<String>,
    /// What putting it back means; `None` if the call created it.
    pub(crate) original: Option<Mark>,
    pub(crate) session: String,
    pub(crate) context: String,
    pub(crate) run: Option<String>,
    /// No test run counts while it stands.
    pub(crate) taints_tests: bool,
}

impl Stray {
    pub(crate) fn location(&self) -> Location {
        Location { absolute: self.absolute.clone(), relative: self.relative.clone() }
    }

    pub(crate) fn name(&self) -> &str {
        self.relative.as_deref().unwrap_or(&self.absolute)
    }
}

/// A write that was let through and has not been seen on disk yet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Touch {
    pub(crate) absolute: String,
    pub(crate) session: String,
    /// The hash of the content that was judged, where it was known.
    pub(crate) content: Option<u64>,
    /// A person was asked about the call.
    #[serde(default)]
    pub(crate) approved: bool,
}
