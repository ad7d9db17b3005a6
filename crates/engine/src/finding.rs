use crate::{Basis, Grant};

/// The result of checking one piece of evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Finding {
    Holds(Basis),
    /// There is nothing to ask for: no such skill, no test runner. It opens a gate, but is no
    /// sign that any work was done.
    Vacuous,
    Missing(Gap),
}

/// What is missing, and how to get it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Gap {
    /// The present state of things, as a clause: "no test has failed yet".
    pub why: String,
    /// The legal move, as an order: "run `pytest`".
    pub next: String,
    /// What a person could approve instead, in words, and what that would grant.
    pub approval: Option<(String, Grant)>,
    /// Nothing that the agent does can close it.
    pub needs_person: bool,
}

impl Finding {
    pub(crate) fn missing(why: impl Into<String>, next: impl Into<String>) -> Self {
        Self::Missing(Gap { why: why.into(), next: next.into(), ..Gap::default() })
    }

    pub(crate) fn gap(self) -> Option<Gap> {
        if let Self::Missing(gap) = self { Some(gap) } else { None }
    }

    pub(crate) fn is_missing(&self) -> bool {
        matches!(self, Self::Missing(_))
    }
}
