use anyhow::Result;
use chainward_engine::{Strictness, Workflow};
use serde::Serialize;

use super::{Context, Exit, Tone};

/// List the workflows, the project's own first
#[derive(clap::Args)]
#[command(visible_alias = "ls", after_help = "Example:\n  chainward list")]
pub struct Args;

#[derive(Serialize)]
pub struct Entry<'a> {
    name: &'a str,
    aliases: &'a [String],
    description: &'a str,
    strictness: Strictness,
    steps: Vec<&'a str>,
    built_in: bool,
    source: String,
}

impl Args {
    #[expect(clippy::unused_self, reason = "every command has this signature")]
    pub fn run(self, context: &Context) -> Result<Exit> {
        let project = context.project();
        let workflows = &project.policy()?.workflows;
        let entries: Vec<_> = workflows.iter().map(Entry::of).collect();
        context.show(&entries, |entries| {
            entries.iter().map(Entry::text).collect::<Vec<_>>().join("\n")
        })?;
        Ok(Exit::Success)
    }
}

impl<'a> Entry<'a> {
    pub fn of(workflow: &'a Workflow) -> Self {
        Self {
            name: &workflow.name,
            aliases: &workflow.aliases,
            description: &workflow.description,
            strictness: workflow.strictness,
            steps: workflow.steps.iter().map(|step| &*step.id).collect(),
            built_in: workflow.source.is_built_in(),
            source: workflow.source.to_string(),
        }
    }

    fn text(&self) -> String {
        let origin = if self.built_in { "built in" } else { &self.source };
        let facts = Tone::Faint.paint(format!("({}, {origin})", self.strictness));
        let steps = self.steps.join(", ");
        let details = self.description.lines().chain([&*steps]).filter(|line| !line.is_empty());
        let heading = format!("{} {facts}\n", Tone::Strong.paint(self.name));
        details.fold(heading, |text, line| text + "  " + line + "\n")
    }
}
