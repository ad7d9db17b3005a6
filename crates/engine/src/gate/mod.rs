mod path_pattern;
mod run_pattern;
mod selector;

use serde::{Deserialize, Serialize};

pub use self::path_pattern::PathPattern;
pub use self::run_pattern::RunPattern;
pub use self::selector::{Intent, Selector};
use crate::{Action, Evidence, Source};

/// Selects effects and acts on them until its evidence holds.
///
/// Between gates the strictest wins. Inside one, the last case that matches decides, so a later
/// case can make an exception from an earlier one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gate {
    /// A later config layer replaces the gate of the same name.
    pub name: Option<String>,
    /// What it selects, and what it does then.
    pub cases: Vec<Case>,
    /// The gate is open once all of this holds. With none it never opens.
    pub until: Vec<Evidence>,
}

impl Gate {
    /// What it waits for, each piece with the place of the gate.
    pub fn awaited(&self) -> impl Iterator<Item = (&Source, &Evidence)> {
        self.cases
            .first()
            .into_iter()
            .flat_map(|case| self.until.iter().map(|it| (&case.source, it)))
    }
}

/// One line of a gate.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Case {
    /// The effects that it applies to.
    pub selector: Selector,
    /// `Allow` excepts them from the cases before.
    pub action: Action,
    /// The author's words for the refusal.
    pub reason: Option<String>,
    /// Where it was written.
    pub source: Source,
}
