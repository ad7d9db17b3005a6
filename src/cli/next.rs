use anyhow::Result;

use super::run_choice::RunArgument;
use super::{Context, Exit};

/// Say what to do next in a run
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chainward next")]
pub struct Args {
    #[command(flatten)]
    run: RunArgument,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let project = context.project();
        let runs = project.runs(context.actor());
        let Some(progress) = runs.status(self.run.id())? else {
            context.show(&super::status::no_run(), |_| super::status::NO_RUN)?;
            return Ok(Exit::Success);
        };
        context.show_briefing(&progress)
    }
}
