//! Gemini CLI.

mod outcome;
pub(crate) mod settings;

use std::slice;

use chainward_engine::{Call, Event, EventKind, Operation};
use chainward_shell::path;

use crate::payload::{Payload, PayloadError};
use crate::reply::{Channel, Context, Refusal, SIGNATURE};
use crate::tool_use::ToolUse;

pub(crate) fn event(mut payload: Payload) -> Result<Event, PayloadError> {
    let kind = match payload.name.as_str() {
        "BeforeTool" => EventKind::BeforeTool(call(&mut payload)?),
        "AfterTool" => {
            let call = call(&mut payload)?;
            let outcome =
                outcome::read(&call.operation, payload.fields.take_object("tool_response"));
            EventKind::AfterTool(call, outcome)
        }
        "BeforeAgent" => prompt(&payload.typed_prompt().unwrap_or_default()),
        "AfterAgent" => EventKind::Stop { background: None },
        _ => payload.lifecycle(),
    };
    Ok(payload.into_event(kind))
}

fn prompt(text: &str) -> EventKind {
    // Headless, what hooks said at the start of the session is put before the first prompt.
    let typed = text
        .strip_prefix("<hook_context>")
        .and_then(|rest| rest.split_once("</hook_context>"))
        .map_or(text, |(_, typed)| typed.trim_start());
    // A refused stop comes back as a prompt.
    if typed.is_empty() || typed.starts_with(SIGNATURE) {
        EventKind::Other
    } else {
        EventKind::Prompt(typed.to_owned())
    }
}

fn call(payload: &mut Payload) -> Result<Call, PayloadError> {
    let mut tool = payload.tool_use()?;
    let mcp = payload.fields.object("mcp_context");
    if let (Some(server), Some(name)) = (mcp.text("server_name"), mcp.text("tool_name")) {
        tool.name = format!("mcp__{server}__{name}");
    } else if tool.name == "run_shell_command"
        && let Some(folder) = tool.input.first_text(&["dir_path"])
    {
        tool.cwd = path::join(&tool.cwd, &folder);
        payload.cwd.clone_from(&tool.cwd);
    }
    let operation = operation(&tool)?;
    Ok(tool.into_call(operation))
}

pub(crate) fn operation(tool: &ToolUse) -> Result<Operation, PayloadError> {
    let input = &tool.input;
    Ok(match tool.name.as_str() {
        "run_shell_command" => tool.shell(input.flag("is_background"))?,
        "write_file" => tool.write()?,
        "replace" => tool.substitute(slice::from_ref(input), "allow_multiple")?,
        "read_file" => Operation::Read(tool.path()?),
        "activate_skill" => Operation::LoadSkill(input.require("name")?),
        "ask_user"
        | "complete_task"
        | "enter_plan_mode"
        | "exit_plan_mode"
        | "get_internal_docs"
        | "glob"
        | "google_web_search"
        | "grep_search"
        | "invoke_agent"
        | "list_background_processes"
        | "list_directory"
        | "list_mcp_resources"
        | "read_background_output"
        | "read_many_files"
        | "read_mcp_resource"
        | "update_topic"
        | "web_fetch"
        | "write_todos" => Operation::Inert,
        name if name.starts_with("tracker_") => Operation::Inert,
        _ => Operation::Opaque,
    })
}

pub(crate) fn channel(event: &str) -> Channel {
    match event {
        "BeforeTool" => Channel::new(Refusal::Decision("deny"), Context::Person),
        "BeforeAgent" => Channel::new(Refusal::Decision("deny"), Context::Agent),
        "AfterAgent" => Channel::new(Refusal::Signed("deny"), Context::Person),
        "AfterTool" | "SessionStart" => Channel::new(Refusal::Impossible, Context::Agent),
        _ => Channel::new(Refusal::Impossible, Context::Nobody),
    }
}
