use anyhow::{Context as _, Result};
use chainward::Project;
use chainward_engine::{Engine, Graph, Run};
use serde::Serialize;
use serde_json::json;

use super::run_choice::RunChoice;
use super::{Context, Exit, Usage};

/// Draw a workflow, with the current step marked during a run of it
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
    /// The workflow's name [default: that of the active run]
    workflow: Option<String>,
    #[command(flatten)]
    run: RunChoice,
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
        let named = self.workflow.as_ref().map(|name| project.workflow(name)).transpose()?;
        let run = self.shown_run(&project, context)?;
        let run = run.filter(|run| named.is_none_or(|named| named.name == run.workflow.name));
        let workflow = (run.as_ref().map(|run| &run.workflow).or(named))
            .ok_or_else(|| Usage("name a workflow, or a run with `--run`".to_owned()))?;
        if self.capabilities {
            let resolution = workflow.resolution.as_ref().with_context(|| {
                format!("`{}` has steps, not `needs`, so it has no capabilities", workflow.name)
            })?;
            return Ok(Graph::of_capabilities(&workflow.name, resolution));
        }
        Ok(Graph::of_steps(workflow, run.as_ref().and_then(Run::step).map(|step| &*step.id)))
    }

    /// The run that was named, else the session's, else the only one that is active.
    fn shown_run(&self, project: &Project, context: &Context) -> Result<Option<Run>> {
        if let Some(id) = self.run.id() {
            return Ok(Some(project.find_run(id)?));
        }
        let chosen = |engine: &mut Engine| {
            let id = engine.choose_run(None).ok()?;
            engine.state().runs().find(|run| run.id == id).cloned()
        };
        Ok(project.rehearse(context.actor(), chosen)?)
    }
}
