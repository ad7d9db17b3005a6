use anyhow::Result;
use serde_json::json;

use super::{Context, Exit};

/// Say what the gates would do with a shell command, without running or recording it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chainward eval \"git push --force\"")]
pub struct Args {
    /// Bash text
    command: String,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let cwd = context.cwd().to_string_lossy();
        let verdict = context
            .project()
            .rehearse(context.actor(), |engine| engine.eval(&self.command, &cwd))?;
        let source = verdict.source.map(|source| source.to_string());
        context.print_json(
            &json!({"action": verdict.action, "message": verdict.message, "source": source}),
        )?;
        Ok(Exit::Success)
    }
}
