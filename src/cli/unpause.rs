use anyhow::Result;
use serde_json::json;

use super::{Context, Exit};

/// End a pause
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chainward unpause")]
pub struct Args {}

impl Args {
    #[expect(clippy::unused_self, reason = "every command has this signature")]
    pub fn run(self, context: &Context) -> Result<Exit> {
        let was_paused = context.project().runs(context.actor()).unpause()?;
        context.show(&json!({"paused": false}), |_| {
            if was_paused { "The gates are in force again." } else { "The gates were not paused." }
        })?;
        Ok(Exit::Success)
    }
}
