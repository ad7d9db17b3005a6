use anyhow::Result;

use super::run_choice::RunArgument;
use super::{Context, Exit};

/// End a run unfinished, and lift its gates
///
/// Only a person ends a strict run.
#[derive(clap::Args)]
#[command(visible_alias = "clear", after_help = "Example:\n  chainward abort")]
pub struct Args {
    #[command(flatten)]
    run: RunArgument,
    /// Accepted for scripts written for `chain clear`; it lets nobody do more
    #[arg(long = "force", hide = true)]
    _force: bool,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let project = context.project();
        let runs = project.runs(context.actor());
        context.show_briefing(&runs.abort(self.run.id())?)
    }
}
