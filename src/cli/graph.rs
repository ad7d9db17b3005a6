use anyhow::{Context as _, Result};
use chainward_engine::Graph;
use serde::Serialize;
use serde_json::json;

use super::{Context, Exit};

/// Draw a workflow
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chainward graph bug-fix --format svg > bug-fix.svg")]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    /// The notation
    #[arg(long, short, value_enum, default_value_t)]
    format: Format,
}

/// What to draw.
#[derive(clap::Args)]
pub struct Subject {
    /// The workflow's name
    workflow: String,
    /// Draw the capabilities of a workflow with `needs`, instead of its steps
    #[arg(long)]
    capabilities: bool,
}

#[derive(Clone, Copy, Default, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    #[default]
    Text,
    Mermaid,
    Dot,
    Plantuml,
    Svg,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        self.subject.draw(self.format, context)
    }
}

impl Subject {
    pub fn draw(&self, format: Format, context: &Context) -> Result<Exit> {
        let graph = self.graph(context)?;
        let picture = match format {
            Format::Text => graph.text(),
            Format::Mermaid => graph.mermaid(),
            Format::Dot => graph.dot(),
            Format::Plantuml => graph.plantuml(),
            Format::Svg => graph.svg(),
        };
        context.show(&json!({"format": format, "graph": picture}), |_| &picture)?;
        Ok(Exit::Success)
    }

    fn graph(&self, context: &Context) -> Result<Graph> {
        let project = context.project();
        let workflow = project.workflow(&self.workflow)?;
        if self.capabilities {
            let resolution = workflow.resolution.as_ref().with_context(|| {
                format!("`{}` has steps, not `needs`, so it has no capabilities", workflow.name)
            })?;
            return Ok(Graph::of_capabilities(&workflow.name, resolution));
        }
        Ok(Graph::of_steps(workflow, None))
    }
}
