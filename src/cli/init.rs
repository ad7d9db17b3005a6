use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use anyhow::{Context as _, Result};
use chainward_agents::{Installed, Scope, Setup, Status};
use chainward_engine::Agent;
use serde::Serialize;

use super::agent_choice::AgentChoice;
use super::{Context, Exit, Tone};

const CONFIG: &str = "chainward.yaml";

/// Write chainward.yaml, and add the hooks to each agent's settings
///
/// It asks nothing, keeps all that the settings hold, and is safe to repeat. Without --agent, it
/// sets up the agents that the project or this machine shows in use.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  chainward init\n  chainward init --agent codex --shared")]
pub struct Args {
    #[command(flatten)]
    agents: AgentChoice,
    /// Write entries to commit: they pass for a teammate who has no chainward
    #[arg(long)]
    shared: bool,
}

#[derive(Serialize)]
struct Report {
    config: &'static str,
    config_written: bool,
    test: Option<String>,
    agents: Vec<Installed>,
    /// What only the person can do.
    next: Vec<String>,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let project = context.project();
        let setup = project.setup();
        let mut agents = self.agents.or(|agent| setup.is_in_use(agent));
        if agents.is_empty() {
            agents.push(Agent::Claude);
        }
        let scope = if self.shared { Scope::Shared } else { Scope::Personal };
        let installed = setup.install(&agents, scope, &env::current_exe()?)?;

        let in_force = Path::new(project.facts().tree().config_root()).join(CONFIG);
        let config_written = in_force.symlink_metadata().is_err();
        let test = project.test_command();
        if config_written {
            let path = setup.root.join(CONFIG);
            fs::write(&path, config(test.as_deref()))
                .with_context(|| path.display().to_string())?;
        }

        let mut next = Vec::new();
        for agent in agents {
            let unwell = setup.health(agent).into_iter().filter(|check| check.status != Status::Ok);
            next.extend(unwell.map(|check| {
                format!(
                    "{}: {}.\n{}",
                    Setup::title(agent),
                    check.detail,
                    check.fix.unwrap_or_default()
                )
            }));
        }
        context.show(
            &Report { config: CONFIG, config_written, test, agents: installed, next },
            text,
        )?;
        Ok(Exit::Success)
    }
}

/// The detected command stays a comment: in a monorepo, detection finds each package's own.
fn config(test: Option<&str>) -> String {
    let test = match test {
        Some(command) => format!("# The tests are found by themselves. To pin the command:\n# test: {command}"),
        None => "# No test runner was found. Name the command that runs the whole suite:\n# test: make test".into(),
    };
    include_str!("init.yaml").replace("{test}", &test)
}

fn text(report: &Report) -> String {
    let mut text = String::new();
    let mut row = |label: &str, value: &str| {
        let _ = writeln!(text, "{:<12} {value}", Tone::Strong.paint(label));
    };
    row("Config", &format!("{} {CONFIG}", if report.config_written { "wrote" } else { "kept" }));
    row(
        "Tests",
        report.test.as_deref().unwrap_or("no runner found; set `test:` in chainward.yaml"),
    );
    for agent in &report.agents {
        let already = if agent.changed { "" } else { "already " };
        let whose = if agent.scope == Scope::Shared { "to commit" } else { "yours alone" };
        row(Setup::title(agent.agent), &format!("hooks {already}in {} ({whose})", agent.file));
        match agent.mcp_file {
            Some(file) => row("", &format!("MCP server in {file}")),
            None => row("", "for the MCP server, add `chainward mcp` to the agent yourself"),
        }
    }
    for step in &report.next {
        let _ = writeln!(text, "\n{} {step}", Tone::Caution.paint("To do in"));
    }
    text + "\nStart the agent in the project's root. `chainward doctor` shows whether its hooks fire."
}
