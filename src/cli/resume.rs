use anyhow::Result;

use super::run_choice::RunChoice;
use super::{Context, Exit};

/// Go on with an unfinished run in this session, or in the next one to act
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chainward resume 3f2a")]
pub struct Args {
    /// The run, by the start of its id
    #[arg(conflicts_with = "run")]
    id: Option<String>,
    #[command(flatten)]
    run: RunChoice,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let project = context.project();
        let runs = project.runs(context.actor());
        context.show_briefing(&runs.resume(self.run.or(self.id.as_deref()))?)
    }
}
