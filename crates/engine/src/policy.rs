use serde::{Deserialize, Serialize};

use crate::{FileKinds, Gates, Lazy, Workflow};

/// Everything that a project's config files say, in one form.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Policy {
    /// The project has a config file of its own. Without one no gate applies and no prompt starts
    /// a run.
    pub configured: bool,
    /// The command that defines the suite; detected when absent.
    pub test: Option<String>,
    /// What each file is for.
    pub kinds: FileKinds,
    /// Commands whose changes meet no write gate.
    pub generators: Vec<String>,
    /// The gates that are always on.
    pub gates: Gates,
    /// The project's own workflows, then the built-in ones.
    pub workflows: Lazy<Vec<Workflow>>,
    /// The workflow for a task that matches no other.
    pub default_workflow: Option<String>,
}

impl Policy {
    /// The workflow with this name or alias.
    pub fn workflow(&self, name: &str) -> Option<&Workflow> {
        let by_name = self.workflows.iter().find(|workflow| workflow.name == name);
        by_name
            .or_else(|| self.workflows.iter().find(|w| w.aliases.iter().any(|alias| alias == name)))
    }
}
