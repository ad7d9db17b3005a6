use anyhow::Result;
use chainward::bus::{Handoff, HashedFile, Input, Sequel};
use chainward_engine::brief;

use super::bus::{detail, entry};
use super::run_choice::RunArgument;
use super::{Context, Exit, Tone};

/// Print the contract and the inputs of the step that is to be done next
///
/// It is all that a subagent or a new session needs. Each file comes with its SHA-256.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  chainward handoff\n  chainward handoff --step review --json")]
pub struct Args {
    /// Another step, by its id or its skill
    #[arg(long)]
    step: Option<String>,
    #[command(flatten)]
    run: RunArgument,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let project = context.project();
        let (runs, id) = (project.runs(context.actor()), self.run.id());
        context.show(&runs.handoff(id, self.step.as_deref())?, text)?;
        Ok(Exit::Success)
    }
}

fn text(handoff: &Handoff) -> String {
    let Handoff { id, workflow, task, inputs, files, .. } = handoff;
    let heading = format!("{} {}\n{task}", Tone::Strong.paint(workflow), Tone::Faint.paint(id));
    let mut blocks = vec![heading.trim_end().to_owned(), contract(handoff)];
    blocks.extend(inputs.iter().map(input));
    if !files.is_empty() {
        let lines: Vec<_> = files.iter().map(file).collect();
        blocks.push(format!("{}\n{}", Tone::Strong.paint("Files (SHA-256)"), lines.join("\n")));
    }
    blocks.join("\n\n")
}

fn contract(handoff: &Handoff) -> String {
    let Handoff { step, skill, instructions, contract, terms, done, closed, next, .. } = handoff;
    let mut lines = vec![format!("To do: {}", Tone::Strong.paint(step))];
    lines.extend(instructions.iter().flat_map(|it| it.lines()).map(|line| format!("  {line}")));
    lines.extend(skill.iter().map(|skill| detail("skill", skill)));
    lines.extend(terms.iter().map(|term| format!("  {}", brief(term, usize::MAX))));
    lines.extend(contract.outputs.iter().map(|output| detail("produces", output)));
    lines.extend(contract.guardrail.iter().map(|guardrail| detail("guardrail", guardrail)));
    let ending = if done.is_empty() { "you advance".to_owned() } else { done.join(" and ") };
    lines.push(detail("ends when", &ending));
    lines.extend(closed.iter().map(|gate| detail("closed", gate)));
    lines.extend(next.iter().map(|Sequel { step, when }| match when {
        Some(condition) => detail("then", &format!("{step}, if {condition}")),
        None => detail("then", step),
    }));
    lines.join("\n")
}

fn input(input: &Input) -> String {
    let promise = input.handoff.iter().map(|what| format!("\n{}", detail("hands over", what)));
    format!("From {}{}", entry(&input.step, &input.entry), promise.collect::<String>())
}

fn file(HashedFile { path, sha256 }: &HashedFile) -> String {
    let hash = sha256.as_deref().unwrap_or("(no such file in the project)");
    format!("  {}  {}", Tone::Faint.paint(hash), brief(path, usize::MAX))
}
