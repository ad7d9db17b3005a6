use anyhow::Result;

use super::run_choice::RunChoice;
use super::{Context, Exit};

/// Move a run from its preset to a more thorough way
///
/// A person gives this command, or approves it when the agent does.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  chainward escalate\n  chainward escalate --stay")]
pub struct Args {
    /// What was noticed [default: the signal that is raised]
    signal: Option<String>,
    /// Keep the preset, and drop the signal
    #[arg(long)]
    stay: bool,
    #[command(flatten)]
    run: RunChoice,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let project = context.project();
        let runs = project.runs(context.actor());
        context.show_briefing(&runs.escalate(self.run.id(), self.signal.as_deref(), self.stay)?)
    }
}
