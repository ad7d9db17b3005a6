use std::fmt;

use serde::{Deserialize, Serialize};

/// What happens to a call, from the mildest to the strictest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    /// No opinion: the agent's own permission rules still apply.
    #[default]
    Allow,
    /// The call runs and the agent is told something.
    Warn,
    /// A person decides.
    Ask,
    /// The call does not run.
    Deny,
}

impl fmt::Display for Action {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}
