use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Source;

/// A shorter way through a workflow.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Preset {
    /// Its name.
    pub name: String,
    /// The ids of the steps that it leaves out.
    pub skip: Vec<String>,
    /// CEL conditions, any of which selects it.
    pub when: Vec<String>,
    /// A workflow to run instead, where the preset is one of its own.
    pub workflow: Option<String>,
    /// Where it was written.
    pub source: Source,
}

/// The move from a preset to a more thorough one, which a person confirms.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Escalation {
    /// The preset in use.
    pub from: String,
    /// The preset to move to, or `full` for none.
    pub to: String,
    /// A name for what was noticed.
    pub signal: String,
    /// A CEL condition that raises the signal; without one, only `escalate` does.
    pub when: Option<String>,
    /// Where it was written.
    pub source: Source,
}

impl fmt::Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (&self.workflow, &self.skip[..]) {
            (Some(workflow), []) => write!(f, "{} runs {workflow} instead", self.name)?,
            (_, []) => write!(f, "{} skips nothing", self.name)?,
            (_, skip) => write!(f, "{} skips {}", self.name, skip.join(", "))?,
        }
        if !self.when.is_empty() {
            write!(f, ", if {}", self.when.join(" or if "))?;
        }
        Ok(())
    }
}

impl fmt::Display for Escalation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} to {} on {}", self.from, self.to, self.signal)?;
        self.when.iter().try_for_each(|condition| write!(f, ", if {condition}"))
    }
}
