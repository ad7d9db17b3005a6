use anyhow::Result;
use chainward::Shell;

use super::note_options::NoteOptions;
use super::run_choice::RunChoice;
use super::{Context, Exit};

/// End the present step, after running the checks that it lacks
///
/// A step with evidence ends by itself. This is for steps that have none, and for leaving a summary.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  chainward advance \"Planned three behaviours\" --output-path docs/plan.md"
)]
pub struct Args {
    /// The run, if need be, and what was done, for the steps that follow
    #[arg(value_names = ["ID", "SUMMARY"], num_args = 0..=2)]
    words: Vec<String>,
    #[command(flatten)]
    options: NoteOptions,
    /// A promise of the step that has been kept, or the start of it
    #[arg(long = "claim", value_name = "TEXT")]
    claims: Vec<String>,
    #[command(flatten)]
    run: RunChoice,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let project = context.project();
        let runs = project.runs(context.actor());
        let (run, summary) = self.run.with_text(&self.words, &project)?;
        let note = self.options.note(Some(summary).filter(|it| !it.is_empty()), &project, context);
        let shell: Shell = &|command, folder| super::shell::run(context, command, folder);
        let shell = Some(shell).filter(|_| !context.is_chat());
        context.show_briefing(&runs.advance(run.as_deref(), note, &self.claims, shell)?)
    }
}
