use anyhow::Result;
use chainward_engine::Task;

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
    /// Take this shorter way through the workflow, or `full` for none [default: detected]
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
    /// Give a variable a value before the first step
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = super::set::assignment)]
    values: Vec<(String, String)>,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let project = context.project();
        let task = Task {
            workflow: project.workflow(&self.workflow)?,
            text: &self.task.join(" "),
            preset: self.preset.as_deref(),
            values: &self.values,
        };
        context.show_briefing(&project.runs(context.actor()).start_task(&task)?)
    }
}
