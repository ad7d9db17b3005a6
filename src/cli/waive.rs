use anyhow::Result;

use super::run_choice::RunChoice;
use super::{Context, Exit};

/// Leave out a step, and the evidence that only it asks for
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chainward waive tdd \"it only shows on the real printer\"")]
pub struct Args {
    /// The id of the step
    step: String,
    /// The reason, for the record
    #[arg(required = true)]
    why: Vec<String>,
    #[command(flatten)]
    run: RunChoice,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let project = context.project();
        let runs = project.runs(context.actor());
        context.show_briefing(&runs.waive(self.run.id(), &self.step, &self.why.join(" "))?)
    }
}
