use anyhow::Result;

use super::{Context, Exit};

/// Start the workflow that a task calls for
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chainward auto \"fix the login timeout\"")]
pub struct Args {
    /// What is to be done
    #[arg(required = true)]
    task: Vec<String>,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let project = context.project();
        context.show_briefing(&project.runs(context.actor()).auto(&self.task.join(" "))?)
    }
}
