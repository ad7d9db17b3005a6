use anyhow::Result;

use super::run_choice::RunChoice;
use super::{Context, Exit};

/// Answer the present step's question
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chainward answer ship")]
pub struct Args {
    /// One of the options, or its number
    #[arg(required = true)]
    option: Vec<String>,
    #[command(flatten)]
    run: RunChoice,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let project = context.project();
        let runs = project.runs(context.actor());
        context.show_briefing(&runs.answer(self.run.id(), &self.option.join(" "))?)
    }
}
