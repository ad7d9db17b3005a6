use anyhow::Result;

use super::{Context, Exit};

/// Start a run of a workflow
///
/// Started from a terminal, it goes to the next session that acts.
#[derive(clap::Args)]
#[command(
    visible_alias = "activate",
    after_help = "Example:\n  chainward start bug-fix \"totals are rounded down\""
)]
pub struct Args {
    /// The workflow's name
    workflow: String,
    /// What is to be done
    task: Vec<String>,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let project = context.project();
        context.show_briefing(
            &project.runs(context.actor()).start(&self.workflow, &self.task.join(" "))?,
        )
    }
}
