use anyhow::Result;
use chainward_engine::EventKind;

use super::hook_pre_tool_use::Harness;
use super::{Context, Exit};

/// Judge the end of a turn for a harness that has no adapter
///
/// Exit 2 sends the agent back to work, with the reason on standard error.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chainward hook-stop")]
pub struct Args {
    #[command(flatten)]
    harness: Harness,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        self.harness.send(EventKind::Stop { background: None }, context)
    }
}
