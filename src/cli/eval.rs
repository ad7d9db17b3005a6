use std::io::{self, BufRead, BufReader};

use anyhow::{Context as _, Result};
use chainward_engine::{Action, Verdict};
use serde::{Deserialize, Serialize};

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
        if let Some(command) = &self.command {
            let verdict = project.rehearse(context.actor(), |engine| engine.eval(command, &cwd))?;
            context.print_json(&Answer::from(verdict))?;
            return Ok(Exit::Success);
        }
        let mut exit = Exit::Success;
        let (mut input, mut numbers) = (BufReader::with_capacity(1 << 20, io::stdin()), 1..);
        while let lines @ [_, ..] = &arrived(&mut input).context("cannot read standard input")?[..]
        {
            project.rehearse(context.actor(), |engine| {
                let lines = lines.split_inclusive(|byte| *byte == b'\n').zip(&mut numbers);
                context.print_json_lines(lines.filter_map(|(line, number)| {
                    let line =
                        line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
                    match serde_json::from_slice::<Request>(line) {
                        Ok(request) => Some(engine.eval(&request.command, &cwd).into()),
                        Err(_) if line.is_empty() => None,
                        Err(error) => {
                            exit = Exit::Refused;
                            let error = format!(
                                r#"input line {number} is not {{"command": TEXT}}: {error}"#
                            );
                            Some(Answer::Mistake { error })
                        }
                    }
                }))
            })??;
        }
        Ok(exit)
    }
}

/// The lines that have arrived. They share one look at the project, and wait for no later ones.
fn arrived(input: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut lines = input.fill_buf()?.to_vec();
    input.consume(lines.len());
    if lines.last().is_some_and(|last| *last != b'\n') {
        input.read_until(b'\n', &mut lines)?;
    }
    Ok(lines)
}

#[derive(Serialize)]
#[serde(untagged)]
enum Answer {
    Verdict {
        action: Action,
        message: Option<String>,
        source: Option<String>,
    },
    /// It takes the place of a bad line, so that the later ones still line up.
    Mistake {
        error: String,
    },
}

impl From<Verdict> for Answer {
    fn from(Verdict { action, message, source, .. }: Verdict) -> Self {
        Self::Verdict { action, message, source: source.map(|it| it.to_string()) }
    }
}
