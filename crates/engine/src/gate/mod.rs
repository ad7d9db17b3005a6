mod path_pattern;
mod phrase;
mod run_pattern;
mod selector;

use serde::{Deserialize, Serialize};

pub use self::path_pattern::PathPattern;
pub use self::run_pattern::RunPattern;
pub use self::selector::Selector;
use crate::effect::Effect;
use crate::{Action, Evidence, Facts, FileKinds, Source};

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

/// What matching needs to know beside the effect.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub(crate) kinds: &'a FileKinds,
    pub(crate) facts: &'a dyn Facts,
}

impl Gate {
    /// The case that has the last word on an effect.
    pub(crate) fn deciding_case(&self, effect: &Effect, scene: Scene) -> Option<&Case> {
        self.cases.iter().rfind(|case| case.selector.selects(effect, scene))
    }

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
