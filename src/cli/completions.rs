use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;
use serde_json::json;

use super::{Cli, Context, Exit};

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chainward completions zsh > ~/.zfunc/_chainward")]
pub struct Args {
    /// The shell
    shell: Shell,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "chainward", &mut script);
        let script = String::from_utf8(script)?;
        context.show(&json!({"script": script}), |_| &script)?;
        Ok(Exit::Success)
    }
}
