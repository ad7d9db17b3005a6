use anyhow::Result;
use chainward_engine::Status;
use jiff::Timestamp;

use super::{Context, Exit, Tone, progress_view};

/// List the runs, newest first
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chainward history -n 5")]
pub struct Args {
    /// Show at most this many [default: 20, or all with --json]
    #[arg(short = 'n', long)]
    limit: Option<usize>,
    /// Show only the runs whose id starts with this
    #[arg(long, value_name = "ID")]
    run: Option<String>,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let mut runs = context.project().history()?;
        runs.retain(|run| self.run.as_ref().is_none_or(|prefix| run.id.starts_with(prefix)));
        let all = runs.len();
        runs.truncate(self.limit.unwrap_or(if context.json { all } else { 20 }));
        context.show(&runs, |runs| {
            let width =
                runs.iter().map(|run| run.workflow.chars().count()).max().unwrap_or_default();
            let mut lines: Vec<_> = runs.iter().map(|run| line(run, width)).collect();
            match all - runs.len() {
                0 if all == 0 => lines.push("No run has started here yet.".to_owned()),
                0 => {}
                older => lines.push(format!("and {older} older; `-n {all}` shows them all")),
            }
            lines.join("\n")
        })?;
        Ok(Exit::Success)
    }
}

fn line(run: &Status, width: usize) -> String {
    let started =
        Timestamp::from_second(run.started.try_into().unwrap_or_default()).unwrap_or_default();
    let (started, state) = (
        Tone::Faint.paint(started.strftime("%F %RZ").to_string()),
        progress_view::state(run.state),
    );
    let padding = " ".repeat("completed".len() - run.state.to_string().len());
    format!("{} {started}  {:<width$}  {state}{padding}  {}", run.id, run.workflow, run.task)
        .trim_end()
        .to_owned()
}
