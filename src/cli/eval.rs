use std::io::{self, BufRead};

use anyhow::{Context as _, Result};
use chainward_engine::Verdict;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Context, Exit};

/// Say what the gates would do with a shell command, without running or recording it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chainward eval \"git push --force\"")]
pub struct Args {
    /// Bash text
    #[arg(required_unless_present = "batch")]
    command: Option<String>,
    /// Read {"command": ...} lines from standard input, and print a line for each
    #[arg(long, conflicts_with = "command")]
    batch: bool,
}

#[derive(Deserialize)]
struct Request {
    command: String,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let (project, cwd) = (context.project(), context.cwd().to_string_lossy());
        let judge = |command: &str| {
            let verdict = project.rehearse(context.actor(), |engine| engine.eval(command, &cwd))?;
            context.print_json(&shown(verdict))
        };
        if let Some(command) = &self.command {
            judge(command)?;
            return Ok(Exit::Success);
        }
        let mut exit = Exit::Success;
        for (number, line) in (1..).zip(io::stdin().lock().split(b'\n')) {
            let line = line.context("cannot read standard input")?;
            let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
            match serde_json::from_slice::<Request>(line) {
                Ok(request) => judge(&request.command)?,
                Err(_) if line.is_empty() => {}
                // The answer takes the line's place, so that the later ones still line up.
                Err(error) => {
                    let error =
                        format!(r#"input line {number} is not {{"command": TEXT}}: {error}"#);
                    context.print_json(&json!({"error": error}))?;
                    exit = Exit::Refused;
                }
            }
        }
        Ok(exit)
    }
}

fn shown(Verdict { action, message, source, .. }: Verdict) -> Value {
    json!({"action": action, "message": message, "source": source.map(|it| it.to_string())})
}
