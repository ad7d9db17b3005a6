use anyhow::Result;
use serde_json::json;

use super::{Context, Exit};

/// Grant what the agent has asked for
///
/// Send it as a whole chat message, or run it in your own terminal.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chainward approve 7KQ2MX")]
pub struct Args {
    /// The code in the refusal
    code: String,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let message = context.project().runs(context.actor()).approve(&self.code)?;
        context
            .show(&json!({"code": self.code, "basis": "approved", "message": message}), |_| {
                &message
            })?;
        Ok(Exit::Success)
    }
}
