use anyhow::Result;
use chainward::Verification;

use super::run_choice::RunArgument;
use super::{Context, Exit};

/// Run the checks that are due, and record their results
///
/// It serves test runners whose output chainward cannot read, and long runs in the background.
/// Exit 1 means that a check did not give what the run is waiting for.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chainward verify")]
pub struct Args {
    #[command(flatten)]
    run: RunArgument,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let project = context.project();
        let runs = project.runs(context.actor());
        let verification = runs.verify(self.run.id(), &|command, folder| {
            super::shell::run(context, command, folder)
        })?;
        context.show(&verification, text)?;
        Ok(if verification.ok { Exit::Success } else { Exit::Refused })
    }
}

fn text(Verification { ok, checks, progress }: &Verification) -> String {
    let mut lines: Vec<_> = checks.iter().flat_map(|check| check.remarks.clone()).collect();
    match progress {
        _ if checks.is_empty() => lines.push("No check is due.".to_owned()),
        Some(progress) if !ok => {
            lines.push(format!("Missing: {}.", progress.outlook.missing.join("; ")));
        }
        None if !ok => lines.push("A gate still lacks its evidence.".to_owned()),
        None => lines.push("The checks hold.".to_owned()),
        Some(_) => {}
    }
    lines.extend(progress.iter().map(super::progress_view::briefing));
    lines.join("\n")
}
