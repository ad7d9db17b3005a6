use anyhow::Result;

use super::run_choice::RunChoice;
use super::{Context, Exit};

pub const MAY_STOP: &str = "You may stop now. Tell the user what stands in the way.";

/// Say that the work cannot go on, so that the agent may stop
///
/// The run stays unfinished, its gates stay closed, and the user is told why.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  chainward blocked \"the fault needs a database that I cannot reach\""
)]
pub struct Args {
    /// What stands in the way
    #[arg(required = true)]
    why: Vec<String>,
    #[command(flatten)]
    run: RunChoice,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let project = context.project();
        let runs = project.runs(context.actor());
        let progress = runs.block(self.run.id(), &self.why.join(" "))?;
        match progress {
            Some(progress) => context.show(&progress, |it| {
                format!(
                    "The run {} is blocked, and its gates stay closed. {MAY_STOP}",
                    it.status.id
                )
            })?,
            None => context.show(&super::status::no_run(), |_| MAY_STOP)?,
        }
        Ok(Exit::Success)
    }
}
