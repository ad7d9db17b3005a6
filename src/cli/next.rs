use anyhow::Result;

use super::run_choice::RunChoice;
use super::{Context, Exit};

/// Say what to do next in a run
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chainward next")]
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
        let Some(progress) = runs.status(self.run.or(self.id.as_deref()))? else {
            context.show(&super::status::no_run(), |_| super::status::NO_RUN)?;
            return Ok(Exit::Success);
        };
        context.show_briefing(&progress)
    }
}
