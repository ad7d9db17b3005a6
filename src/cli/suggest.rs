use std::io::{self, IsTerminal};

use anyhow::{Context as _, Result};
use chainward_engine::{Action, Suggestion, suggest};

use super::{Context, Exit};

/// Propose rules for the commands that an agent runs
///
/// It reads the commands given here, else one a line from standard input, else those in the log.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  printf 'go test ./...\\nnpm run deploy\\n' | chainward suggest"
)]
pub struct Args {
    /// Command lines, each in quotes
    #[arg(value_name = "COMMAND")]
    commands: Vec<String>,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let project = context.project();
        let mut lines = self.commands;
        if lines.is_empty() && !io::stdin().is_terminal() {
            let text = io::read_to_string(io::stdin()).context("cannot read standard input")?;
            lines.extend(text.trim_start_matches('\u{feff}').trim().lines().map(str::to_owned));
        }
        if lines.is_empty() {
            let judged = project.judgements()?.into_iter().map(|(_, judgement)| judgement);
            let shells = ["Bash", "Monitor", "run_shell_command"];
            lines.extend(judged.filter(|it| shells.contains(&&*it.tool)).map(|it| it.subject));
        }
        let suggestions = suggest(&lines, project.policy()?, project.facts());
        context.show(&suggestions, |all| text(all, lines.len()))?;
        Ok(Exit::Success)
    }
}

fn text(suggestions: &[Suggestion], read: usize) -> String {
    let (allows, gates): (Vec<_>, Vec<_>) =
        suggestions.iter().partition(|it| it.action == Action::Allow);
    let mut lines = Vec::new();
    if !allows.is_empty() {
        lines.push("# For .ccchain.conf: programs that only `fallback` stops".to_owned());
    }
    for Suggestion { run, count, opens, .. } in allows {
        let mark = if opens.is_empty() { "" } else { "# " };
        lines.push(format!("{mark}allow {run}  # seen: {count}"));
        lines.extend(opens.iter().map(|way| format!("#   unsafe: {way}")));
    }
    if !gates.is_empty() {
        lines.push("# For chainward.yaml: deployments that nothing stops\ngates:".to_owned());
    }
    for Suggestion { run, count, action, .. } in gates {
        lines.push(format!("  - {{run: \"{run}\", action: {action}}}  # seen: {count}"));
    }
    if lines.is_empty() {
        return format!("# No rule to propose. Command lines read: {read}");
    }
    lines.join("\n")
}
