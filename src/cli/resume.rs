use anyhow::Result;

use super::run_choice::RunArgument;
use super::{Context, Exit};

/// Go on with an unfinished run in this session, or in the next one to act
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chainward resume 3f2a")]
pub struct Args {
    #[command(flatten)]
    run: RunArgument,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let project = context.project();
        let runs = project.runs(context.actor());
        context.show_briefing(&runs.resume(self.run.id())?)
    }
}
