use std::cmp::Reverse;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Evidence, Gate, Source};

/// A unit of work that a workflow can ask for by what it provides.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Skill {
    /// Its name, and the id of its step.
    pub name: String,
    /// The capabilities that hold once it is done.
    pub provides: Vec<String>,
    /// The capabilities that must come before it.
    pub requires: Vec<String>,
    /// Skills that cannot share a chain with it. One side saying so is enough.
    pub conflicts: Vec<String>,
    /// The first tie-break between providers.
    pub risk: Level,
    /// The second tie-break.
    pub cost: Level,
    /// What shows that it is done. With none, the agent claims it.
    pub done: Vec<Evidence>,
    /// The gates that it brings into a chain.
    pub gates: Vec<Gate>,
    /// What to do where the skill is not installed.
    pub instructions: Option<String>,
    /// Where it was written.
    pub source: Source,
}

impl Skill {
    /// Sorts the preferred skill first. Names compare as in a dictionary: `a`, `A`, `b`.
    pub(super) fn preference(&self) -> (Level, Level, String, Reverse<&str>) {
        (self.risk, self.cost, self.name.to_lowercase(), Reverse(&self.name))
    }
}

/// How risky or how costly a skill is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Preferred.
    Low,
    /// Where nothing is said.
    #[default]
    Medium,
    /// Avoided.
    High,
    /// The last resort.
    Critical,
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}
