use anyhow::Result;
use serde_json::json;

use super::agent_choice::AgentChoice;
use super::{Context, Exit};

/// Take the hooks and the MCP server out of the agents' settings
///
/// The settings are left as they were before `init`. The config and the history of runs stay.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chainward uninstall --agent gemini")]
pub struct Args {
    #[command(flatten)]
    agents: AgentChoice,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let project = context.project();
        project.runs(context.actor()).require_person("uninstall", "remove the hooks")?;
        let setup = project.setup();
        let changed = setup.uninstall(&self.agents.or(|_| true))?;
        context.show(&json!({"changed": changed}), |_| {
            if changed.is_empty() {
                return "No hooks are installed here.".into();
            }
            format!(
                "Removed our entries from {}.\nThe config and the history of runs stay.",
                changed.join(", ")
            )
        })?;
        Ok(Exit::Success)
    }
}
