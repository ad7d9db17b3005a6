use std::collections::BTreeMap;

use anyhow::Result;
use chainward_engine::{Explanation, Workflow};
use serde::Serialize;

use super::{Context, Exit, Tone};

/// Show the chain of skills that meets a workflow's needs, and what it blocks
///
/// Exits 1 if a need cannot be met.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chainward resolve bug-fix --json")]
pub struct Args {
    /// The workflow's name
    workflow: String,
}

#[derive(Serialize)]
struct Resolved<'a> {
    chain: Vec<&'a str>,
    explanations: &'a [Explanation],
    blocked_intents: BTreeMap<String, String>,
    warnings: Vec<String>,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let project = context.project();
        let resolved = Resolved::of(project.workflow(&self.workflow)?);
        context.show(&resolved, Resolved::text)?;
        Ok(if resolved.warnings.is_empty() { Exit::Success } else { Exit::Refused })
    }
}

impl<'a> Resolved<'a> {
    fn of(workflow: &'a Workflow) -> Self {
        let resolution = workflow.resolution.as_ref();
        let unmet = resolution.iter().flat_map(|resolution| &resolution.warnings);
        Self {
            chain: match resolution {
                Some(resolution) => resolution.chain.iter().map(|link| &*link.skill).collect(),
                None => workflow.steps.iter().map(|step| &*step.id).collect(),
            },
            explanations: resolution.map_or(&[], |resolution| &resolution.chain),
            blocked_intents: workflow.blocked_intents(),
            warnings: unmet.map(ToString::to_string).collect(),
        }
    }

    fn text(&self) -> String {
        let chain =
            if self.chain.is_empty() { "no skills".into() } else { self.chain.join(" -> ") };
        let mut lines = vec![Tone::Strong.paint(chain).to_string()];
        lines.extend(self.blocked_intents.iter().map(|(what, why)| format!("  {what}: {why}")));
        let label = Tone::Caution.paint("warning:");
        lines.extend(self.warnings.iter().map(|warning| format!("{label} {warning}")));
        lines.join("\n")
    }
}
