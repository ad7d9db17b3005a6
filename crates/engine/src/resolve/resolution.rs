use std::fmt;

use serde::{Deserialize, Serialize};

use super::Level;

/// How a workflow's steps follow from the capabilities that it needs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Resolution {
    /// The capabilities that were asked for.
    pub needs: Vec<String>,
    /// The chosen skills, in the order in which they run.
    pub chain: Vec<Explanation>,
    /// The needs that were left out.
    pub warnings: Vec<Unmet>,
}

/// Why a skill is in a chain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Explanation {
    /// Its name.
    pub skill: String,
    /// The capability that it was chosen for.
    pub capability: String,
    /// Other providers of that capability, which lost.
    pub passed_over: Vec<String>,
    /// Everything that it provides.
    pub provides: Vec<String>,
    /// What must come before it.
    pub requires: Vec<String>,
    /// Its risk.
    pub risk: Level,
    /// Its cost.
    pub cost: Level,
}

/// A need that no chain can meet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unmet {
    /// The capability that was asked for.
    pub need: String,
    /// What stands in its way.
    pub cause: Obstacle,
}

/// Why a need cannot be met.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Obstacle {
    /// No skill provides a capability.
    NoProvider {
        /// The need itself, or a requirement on the way to it.
        capability: String,
        /// The skill that requires it, if it is not the need itself.
        required_by: Option<String>,
    },
    /// Each of these skills waits for the next, and the last for the first.
    Cycle(Vec<String>),
    /// Every way to it runs into a conflict, such as the one between these skills.
    Conflict(String, String),
    /// The search gave up.
    TooTangled,
}

impl fmt::Display for Unmet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let need = &self.need;
        match &self.cause {
            Obstacle::NoProvider { required_by: None, .. } => {
                write!(f, "no skill provides `{need}`")
            }
            Obstacle::NoProvider { capability, required_by: Some(skill) } => write!(
                f,
                "`{need}` cannot be met: no skill provides `{capability}`, which {skill} requires"
            ),
            Obstacle::Cycle(skills) => {
                let round: Vec<_> = skills.iter().chain(skills.first()).map(|s| &**s).collect();
                write!(f, "`{need}` cannot be met: skills form a cycle, {}", round.join(" -> "))
            }
            Obstacle::Conflict(one, other) => {
                write!(f, "`{need}` cannot be met: {one} conflicts with {other}")
            }
            Obstacle::TooTangled => {
                write!(f, "`{need}` was not resolved: its skills conflict in too many ways to try")
            }
        }
    }
}
