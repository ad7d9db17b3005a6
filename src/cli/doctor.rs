use std::collections::BTreeMap;
use std::env;
use std::fmt::Write as _;
use std::fs::{self, File};
use std::process::Command;

use anyhow::Result;
use chainward::Project;
use chainward_agents::{Check, Setup, Status};
use chainward_engine::{Agent, Facts, Problem};
use chainward_formats::validate;
use serde::Serialize;
use serde_json::json;

use super::agent_choice::AgentChoice;
use super::{Context, Exit, Tone};

/// Check that the hooks are in force, and say when each last fired
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chainward doctor --agent codex")]
pub struct Args {
    #[command(flatten)]
    agents: AgentChoice,
}

#[derive(Serialize)]
struct Report {
    ok: bool,
    project: Vec<Check>,
    agents: Vec<AgentReport>,
}

#[derive(Serialize)]
struct AgentReport {
    agent: Agent,
    checks: Vec<Check>,
    /// Seconds since each event last fired.
    fired: BTreeMap<&'static str, Option<u64>>,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let project = context.project();
        let setup = project.setup();
        let agents = self.agents.or(|agent| setup.is_installed(agent));
        let mut general = project_checks(&project);
        if agents.is_empty() {
            general.push(Check::fail("hooks", "no agent has them", "Run `chainward init`."));
        }
        let agents = agents.into_iter().map(|agent| examine(&project, agent));
        let agents = agents.collect::<Result<Vec<_>>>()?;

        let mut checks = general.iter().chain(agents.iter().flat_map(|agent| &agent.checks));
        let ok = checks.all(|check| check.status != Status::Fail);
        context.show(&Report { ok, project: general, agents }, text)?;
        Ok(if ok { Exit::Success } else { Exit::Refused })
    }
}

fn project_checks(project: &Project) -> Vec<Check> {
    let problems = validate(project.inputs(), &|_| true);
    let mut missing = validate(project.inputs(), &|name| project.skills().is_installed(name));
    missing.retain(|problem| !problems.contains(problem));
    let fix = "`chainward validate` shows each problem.";
    let config = match (problems.iter().find(|problem| problem.is_error()), problems.first()) {
        _ if !project.facts().tree().is_configured() => {
            Check::fail("config", "there is none, so no gate applies", "Run `chainward init`.")
        }
        (Some(error), _) => Check::fail("config", error.to_string(), fix),
        (None, Some(warning)) => Check::warn("config", warning.to_string(), fix),
        (None, None) => Check::ok("config", "valid"),
    };
    let skills = if missing.is_empty() {
        Check::ok("skills", "none is missing")
    } else {
        let detail = missing.iter().map(Problem::to_string).collect::<Vec<_>>().join("; ");
        Check::warn("skills", detail, "Install or rename them: until then their gates are open.")
    };
    let tests = match project.test_command() {
        Some(command) if is_readable(project, &command) => Check::ok("tests", command),
        Some(command) => {
            Check::ok("tests", format!("{command}, which counts only through `chainward verify`"))
        }
        None => Check::warn(
            "tests",
            "no runner found, so test gates only warn",
            "Set `test:` in chainward.yaml.",
        ),
    };
    vec![config, skills, tests]
}

fn is_readable(project: &Project, command: &str) -> bool {
    chainward_runners::recognise_line(project.facts(), "", command)
        .is_some_and(|it| it.is_readable())
}

fn examine(project: &Project, agent: Agent) -> Result<AgentReport> {
    let age = |event| Some(project.facts().now().saturating_sub(project.last_fired(agent, event)?));
    let fired: BTreeMap<_, _> =
        Setup::events(agent).iter().map(|&event| (event, age(event))).collect();
    let mut checks = project.setup().health(agent);
    checks.push(self_test(agent)?);
    checks.push(match fired.values().flatten().min() {
        Some(&latest) => Check::ok("fired", ago(latest)),
        None => Check::warn(
            "fired",
            "never",
            "Start the agent in the project's root, and send a prompt.",
        ),
    });
    Ok(AgentReport { agent, checks, fired })
}

/// Calls the hook as the agent would, in a project of its own so that nothing is recorded here.
fn self_test(agent: Agent) -> Result<Check> {
    let folder = tempfile::tempdir()?;
    let (project, payload) = (folder.path().join("project"), folder.path().join("payload"));
    fs::create_dir(&project)?;
    fs::write(project.join("chainward.yaml"), "gates: [{run: self-test, reason: Gated.}]")?;
    let reply = |command: &str| -> Result<Option<String>> {
        let (event, tool) = match agent {
            Agent::Gemini => ("BeforeTool", "run_shell_command"),
            _ => ("PreToolUse", "Bash"),
        };
        let call = json!({
            "hook_event_name": event, "session_id": "doctor", "cwd": project,
            "tool_name": tool, "tool_input": {"command": command},
        });
        fs::write(&payload, call.to_string())?;
        let output = Command::new(env::current_exe()?)
            .args(["hook", Setup::name(agent)])
            .current_dir(&project)
            .env_clear()
            .envs([("HOME", folder.path()), ("USERPROFILE", folder.path())])
            .stdin(File::open(&payload)?)
            .output()?;
        Ok(output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned()))
    };
    let fix = "Install chainward again.";
    Ok(match (reply("self-test")?, reply("ls")?) {
        (Some(gated), Some(free)) if gated.contains("Gated.") && free.is_empty() => {
            Check::ok("self-test", "a gated command is refused, another passes")
        }
        (Some(gated), Some(free)) => {
            Check::fail("self-test", format!("wrong replies: {gated:?}, {free:?}"), fix)
        }
        _ => Check::fail("self-test", "the hook crashed", fix),
    })
}

fn text(report: &Report) -> String {
    let mut text = section("Project", &report.project);
    for AgentReport { agent, checks, fired } in &report.agents {
        text += "\n";
        text += &section(Setup::title(*agent), checks);
        if fired.values().any(Option::is_some) {
            for event in Setup::events(*agent) {
                let when = fired[event].map_or("not yet".into(), ago);
                let _ =
                    writeln!(text, "{:19}{}", "", Tone::Faint.paint(format!("{event:<21}{when}")));
            }
        }
    }
    text
}

fn section(title: &str, checks: &[Check]) -> String {
    let mut text = format!("{}\n", Tone::Strong.paint(title));
    for check in checks {
        let status = match check.status {
            Status::Ok => Tone::Good.paint("ok"),
            Status::Warn => Tone::Caution.paint("warn"),
            Status::Fail => Tone::Bad.paint("fail"),
        };
        let _ = writeln!(text, "  {status:<6}{:<11}{}", check.name, check.detail);
        if let Some(fix) = &check.fix {
            let _ = writeln!(text, "{:19}{fix}", "");
        }
    }
    text
}

fn ago(seconds: u64) -> String {
    match seconds {
        0..60 => "just now".into(),
        60..7200 => format!("{} min ago", seconds / 60),
        7200..172_800 => format!("{} hours ago", seconds / 3600),
        _ => format!("{} days ago", seconds / 86_400),
    }
}
