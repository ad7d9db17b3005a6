use anyhow::Result;
use chainward_engine::{Mode, Route};

use super::{Context, Exit, Tone};

/// Show the workflow that a prompt calls for, without starting it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chainward route \"the export drops the last row\"")]
pub struct Args {
    /// What a person might type to the agent
    #[arg(required = true)]
    prompt: Vec<String>,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        context.show(&context.project().route(&self.prompt.join(" "))?, text)?;
        Ok(Exit::Success)
    }
}

fn text(Route { workflow, mode, score, matched }: &Route) -> String {
    let Some(workflow) = workflow else { return "No workflow: nothing would start.".to_owned() };
    let effect = if *mode == Mode::Immediate { "would start" } else { "would be suggested" };
    let grounds = if matched.is_empty() {
        "it is the default".to_owned()
    } else {
        format!("score {score}: {}", matched.join(", "))
    };
    format!("{} {effect} ({grounds})", Tone::Strong.paint(workflow))
}
