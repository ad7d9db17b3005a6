use std::fmt::Write;
use std::path::Path;

use chainward_engine::Agent;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::setup::{Check, Client, Entry, Git, Settings, Setup, SetupError, entry};

pub(crate) const CLIENT: Client = Client {
    agent: Agent::Codex,
    name: "codex",
    title: "Codex",
    signs: &[".codex"],
    shared_file: ".codex/hooks.json",
    personal_file: ".codex/hooks.json",
    mcp_file: ".codex/config.toml",
    comments: false,
    reads_bom: false,
    events: &[
        "SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "SubagentStart",
        "SubagentStop", "PostCompact", "Stop", "SessionEnd",
    ],
    personal_handler,
    consent,
};

const TRUST_STEP: &str =
    "Start `codex` here and trust the project, then its hooks. Until then `codex exec` skips them.";

/// Codex has no exec form. On Stop, `onFailure` with a missing binary would loop without end.
fn personal_handler(event: &str, program: &str) -> Value {
    let mut handler = entry::plain(program, CLIENT.name);
    if event == "PreToolUse" {
        handler["onFailure"] = "block".into();
    }
    handler
}

fn consent(setup: &Setup, entries: &[Entry]) -> Result<Check, SetupError> {
    let path = Path::new(&setup.user.codex).join("config.toml");
    let config = json!(Settings::open(path.clone(), true)?.toml()?);
    if config["features"]["hooks"] == false {
        let fix = format!("Remove `features.hooks` from {}.", path.display());
        return Ok(Check::fail("trust", "all hooks are switched off", fix));
    }

    // A linked worktree is trusted through the main one.
    let main = Git::around(setup.root).and_then(|git| git.worktrees().into_iter().next());
    let roots: Vec<_> = [setup.root].into_iter().chain(main.as_deref()).collect();
    let trust_level = |folder: &Path| {
        let mut projects = config["projects"].as_object()?.iter();
        Some(&projects.find(|(key, _)| Path::new(key) == folder)?.1["trust_level"])
    };
    let level = roots.iter().flat_map(|root| root.ancestors()).find_map(trust_level);
    if level.is_none_or(|level| level != "trusted") {
        return Ok(Check::fail("trust", "the project is not trusted yet", TRUST_STEP));
    }

    let is_trusted = |entry: &Entry, root: &Path| {
        let (file, event) = (root.join(entry.file), snake_case(&entry.event));
        let key = format!("{}:{event}:{}:{}", file.display(), entry.group, entry.index);
        let state = &config["hooks"]["state"][key];
        state["trusted_hash"] == fingerprint(entry) && state["enabled"] != false
    };
    let untrusted: Vec<_> = (entries.iter())
        .filter(|entry| !roots.iter().any(|root| is_trusted(entry, root)))
        .map(|entry| entry.event.as_str())
        .collect();
    Ok(match untrusted.len() {
        0 => Check::ok("trust", "the project and every hook are trusted"),
        all if all == entries.len() => {
            Check::fail("trust", "the hooks are not trusted yet", TRUST_STEP)
        }
        _ => Check::fail("trust", format!("not trusted: {}", untrusted.join(", ")), TRUST_STEP),
    })
}

/// What Codex stores when a hook is trusted: a hash of it, with defaults filled in and keys sorted.
fn fingerprint(entry: &Entry) -> String {
    let timeout = if entry.event == "SessionEnd" { 1 } else { 600 };
    let mut handler = json!({"async": false, "timeout": timeout});
    for key in ["async", "command", "onFailure", "statusMessage", "timeout", "type"] {
        if let Some(value) = entry.handler.get(key) {
            handler[key] = value.clone();
        }
    }
    let mut identity = json!({"event_name": snake_case(&entry.event), "hooks": [handler]});
    identity.sort_all_objects();
    Sha256::digest(identity.to_string()).iter().fold("sha256:".to_owned(), |mut text, byte| {
        let _ = write!(text, "{byte:02x}");
        text
    })
}

fn snake_case(event: &str) -> String {
    let mut name = String::new();
    for letter in event.chars() {
        if letter.is_ascii_uppercase() && !name.is_empty() {
            name.push('_');
        }
        name.push(letter.to_ascii_lowercase());
    }
    name
}
