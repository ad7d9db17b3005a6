use anyhow::Result;

use super::run_choice::RunChoice;
use super::{Context, Exit};

/// Leave out the present step
///
/// Only a person skips a required step of a strict run.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chainward skip \"nothing to deploy\"")]
pub struct Args {
    /// The run, if need be, and the reason
    #[arg(value_names = ["ID", "WHY"], num_args = 0..=2)]
    words: Vec<String>,
    #[command(flatten)]
    run: RunChoice,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let project = context.project();
        let runs = project.runs(context.actor());
        let (run, why) = self.run.with_text(&self.words, &project)?;
        context.show_briefing(&runs.skip(run.as_deref(), &why)?)
    }
}
