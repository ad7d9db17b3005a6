use anyhow::{Result, ensure};
use chainward::bus::{Bus, Entry};
use chainward_engine::{Note, brief};

use super::note_options::NoteOptions;
use super::run_choice::{RunArgument, RunChoice};
use super::{Context, Exit, Tone, Usage, progress_view, status};

/// Show what each step of a run has left for the others
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  chainward bus\n  \
                        chainward bus write planning --summary \"Three tasks\" --output-path tasks.md")]
pub struct Args {
    #[command(flatten)]
    run: RunArgument,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Add to a step's entry, without ending the step
    ///
    /// What is not given stays as it was. The affected files are observed, and cannot be given.
    #[command(after_help = "Example:\n  chainward bus write tdd --summary \"Covers refunds\"")]
    Write {
        /// The step, by its id or its skill
        step: String,
        /// What was done
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        summary: Option<String>,
        #[command(flatten)]
        options: NoteOptions,
        #[command(flatten)]
        run: RunChoice,
    },
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let project = context.project();
        let (runs, id) = (project.runs(context.actor()), self.run.id());
        if let Some(Command::Write { step, summary, options, run }) = self.command {
            let note = options.note(summary, &project, context);
            let nothing = "give --summary, --output-path, --metadata or --resource";
            ensure!(note != Note::default(), Usage(nothing.to_owned()));
            let bus = runs.note(run.id().or(id), &step, note)?;
            context.show(&bus, |it| format!("Noted for {step} in the run {}.", it.session_id))?;
        } else if let Some(bus) = runs.bus(id)? {
            context.show(&bus, text)?;
        } else {
            context.show(&status::no_run(), |_| status::NO_RUN)?;
        }
        Ok(Exit::Success)
    }
}

fn text(bus: &Bus) -> String {
    let (name, id) = (Tone::Strong.paint(&bus.pipeline), Tone::Faint.paint(&bus.session_id));
    let step = bus.current_step.as_ref().map(|it| format!(" at {it}")).unwrap_or_default();
    let mut lines = vec![format!("{name} {id}  {}{step}", progress_view::state(bus.state))];
    lines.extend(Some(bus.task.clone()).filter(|task| !task.is_empty()));
    lines.extend(bus.shared_context.iter().map(|(step, it)| format!("\n{}", entry(step, it))));
    if bus.shared_context.is_empty() {
        lines.push("\nNo step has left anything yet.".to_owned());
    }
    let resources = bus.resource_state.iter().filter(|(_, state)| !state.is_null());
    let resources: Vec<_> = resources.map(|(name, it)| detail(name, &it.to_string())).collect();
    if !resources.is_empty() {
        lines.push(format!("\n{}\n{}", Tone::Strong.paint("resources"), resources.join("\n")));
    }
    lines.join("\n")
}

/// A step's heading, and beneath it what it left. No line of that can pass for a heading.
pub fn entry(step: &str, entry: &Entry) -> String {
    let standing = Tone::Faint.paint(format!("({})", entry.standing()));
    let mut lines = vec![format!("{} {standing}", Tone::Strong.paint(step))];
    lines.extend(entry.summary.iter().flat_map(|it| it.lines()).map(|line| format!("  {line}")));
    lines.extend(entry.output_path.iter().map(|path| detail("output", path)));
    if !entry.affected_files.is_empty() {
        lines.push(detail("changed", &entry.affected_files.join(", ")));
    }
    lines.extend(entry.metadata.iter().map(|(key, value)| detail(key, &value.to_string())));
    lines.join("\n")
}

/// An indented line with a label.
pub fn detail(label: &str, text: &str) -> String {
    let label = Tone::Faint.paint(format!("{}:", brief(label, usize::MAX)));
    format!("  {label} {}", brief(text, usize::MAX))
}
