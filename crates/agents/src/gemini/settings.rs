use std::path::Path;

use chainward_engine::Agent;
use serde_json::Value;

use crate::setup::{Check, Client, Entry, Settings, Setup, SetupError, entry};

const FILE: &str = ".gemini/settings.json";

pub(crate) const CLIENT: Client = Client {
    agent: Agent::Gemini,
    name: "gemini",
    title: "Gemini CLI",
    signs: &[".gemini", "GEMINI.md"],
    shared_file: FILE,
    personal_file: FILE,
    mcp_file: FILE,
    comments: true,
    reads_bom: false,
    events: &["SessionStart", "BeforeAgent", "BeforeTool", "AfterTool", "AfterAgent", "SessionEnd"],
    personal_handler,
    consent,
};

/// Gemini takes a missing binary for a refusal: right before a tool, and an endless loop at a stop.
fn personal_handler(event: &str, program: &str) -> Value {
    if event == "BeforeTool" {
        entry::plain(program, CLIENT.name)
    } else {
        entry::optional(program, CLIENT.name)
    }
}

fn consent(setup: &Setup, entries: &[Entry]) -> Result<Check, SetupError> {
    let home = (setup.variable)("GEMINI_CLI_HOME");
    let home = Path::new(home.as_ref().unwrap_or(&setup.user.home));
    let read = |path| Settings::open(path, CLIENT.comments)?.json();
    let (project, user) = (read(setup.root.join(FILE))?, read(home.join(FILE))?);
    let configs = [&project["hooksConfig"], &user["hooksConfig"]];
    let enabled = configs.iter().find_map(|config| config["enabled"].as_bool());
    let mut disabled = configs.iter().filter_map(|config| config["disabled"].as_array()).flatten();
    let is_ours = |name: &Value| entries.iter().any(|entry| entry.handler["command"] == *name);
    if enabled == Some(false) || disabled.any(is_ours) {
        let fix = "Switch them on under `hooksConfig`, in the project's settings or your own.";
        return Ok(Check::fail("trust", "the hooks are switched off", fix));
    }

    let folders = read(home.join(".gemini/trustedFolders.json"))?;
    let covers = |(folder, level): &(&String, &Value)| {
        let folder = Path::new(folder);
        let parent = folder.parent().filter(|_| *level == "TRUST_PARENT");
        setup.root.starts_with(parent.unwrap_or(folder))
    };
    let closest = folders
        .as_object()
        .into_iter()
        .flatten()
        .filter(covers)
        .max_by_key(|(folder, _)| folder.len());
    let trusted = closest.is_some_and(|(_, level)| level != "DO_NOT_TRUST")
        || user["security"]["folderTrust"]["enabled"] == false;
    // Only a warning: Gemini says so itself, and a flag can grant trust for one run.
    Ok(if trusted {
        Check::ok("trust", "the folder is trusted")
    } else {
        Check::warn("trust", "the folder is not trusted yet", "Start `gemini` here and trust it.")
    })
}
