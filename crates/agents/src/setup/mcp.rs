//! The entry that makes an agent start `chainward mcp`. Codex keeps it in TOML, the others in JSON.

use serde_json::{Value, json};

use super::SetupError;
use super::entry::is_our_binary;
use super::settings::Settings;

/// Adds the server or updates its path. One of that name that runs something else is left alone.
pub(crate) fn register(settings: &mut Settings, program: &str) -> Result<(), SetupError> {
    if server(settings)?.is_some_and(|server| server["command"] != program) {
        unregister(settings)?;
    }
    if is_registered(settings)? {
        return Ok(());
    }
    if !is_toml(settings) {
        return settings.add("/mcpServers", Some("chainward"), &entry(program));
    }
    settings.add_lines(&table(program));
    // No table can be added to servers that are written as one inline table.
    if settings.toml().is_err() {
        settings.remove_lines(&table(program));
    }
    Ok(())
}

pub(crate) fn unregister(settings: &mut Settings) -> Result<(), SetupError> {
    let server = server(settings)?.unwrap_or_default();
    let Some(program) = server["command"].as_str().filter(|program| is_our_binary(program)) else {
        return Ok(());
    };
    if !is_toml(settings) {
        return settings.remove("/mcpServers/chainward");
    }
    // Keys that the user added would end up in the table above.
    if server == entry(program) {
        settings.remove_lines(&table(program));
    }
    Ok(())
}

pub(crate) fn is_registered(settings: &Settings) -> Result<bool, SetupError> {
    Ok(server(settings)?.is_some())
}

fn server(settings: &Settings) -> Result<Option<Value>, SetupError> {
    Ok(if is_toml(settings) {
        json!(settings.toml()?).pointer("/mcp_servers/chainward").cloned()
    } else {
        settings.json()?.pointer("/mcpServers/chainward").cloned()
    })
}

fn is_toml(settings: &Settings) -> bool {
    settings.draft.path.extension().is_some_and(|extension| extension == "toml")
}

fn entry(program: &str) -> Value {
    json!({"command": program, "args": ["mcp"]})
}

fn table(program: &str) -> String {
    format!("[mcp_servers.chainward]\ncommand = {}\nargs = [\"mcp\"]", json!(program))
}
