use std::path::Path;

use chainward_engine::Agent;
use serde_json::{Value, json};

use crate::setup::{Check, Client, Entry, Settings, Setup, SetupError};

pub(crate) const CLIENT: Client = Client {
    agent: Agent::Claude,
    name: "claude",
    title: "Claude Code",
    signs: &[".claude", ".claude.json", "CLAUDE.md"],
    shared_file: ".claude/settings.json",
    personal_file: ".claude/settings.local.json",
    mcp_file: ".mcp.json",
    comments: false,
    reads_bom: true,
    events: &[
        "SessionStart", "UserPromptSubmit", "UserPromptExpansion", "PreToolUse",
        "PreSkillShellCommand", "PostToolUse", "PostToolUseFailure", "PostToolBatch",
        "SubagentStart", "SubagentStop", "PostCompact", "Stop", "SessionEnd",
    ],
    personal_handler,
    consent,
};

/// With `args` there is no shell, whose start would cost as much as the hook itself.
fn personal_handler(event: &str, program: &str) -> Value {
    let mut handler = json!({"type": "command", "command": program, "args": ["hook", CLIENT.name]});
    if matches!(event, "PreToolUse" | "PreSkillShellCommand") {
        handler["onFailure"] = "block".into();
    }
    handler
}

fn consent(setup: &Setup, _: &[Entry]) -> Result<Check, SetupError> {
    let by_precedence = [
        setup.root.join(CLIENT.personal_file),
        setup.root.join(CLIENT.shared_file),
        Path::new(&setup.user.claude).join("settings.json"),
    ];
    for path in by_precedence {
        match Settings::open(path.clone(), CLIENT.comments)?.json()?["disableAllHooks"].as_bool() {
            Some(true) => {
                let fix = format!("Remove `disableAllHooks` from {}.", path.display());
                return Ok(Check::fail("trust", "all hooks are switched off", fix));
            }
            Some(false) => break,
            None => {}
        }
    }
    Ok(Check::ok("trust", "hooks are switched on"))
}
