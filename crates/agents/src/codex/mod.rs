//! Codex CLI.

mod patch;
pub(crate) mod settings;

use chainward_engine::{Call, Event, EventKind, Operation, Outcome};
use chainward_shell::path;

use crate::fields::Fields;
use crate::payload::{Payload, PayloadError};
use crate::reply::{Channel, Context, Refusal};
use crate::tool_use::{ToolUse, digest};

pub(crate) fn event(mut payload: Payload) -> Result<Event, PayloadError> {
    let kind = match payload.name.as_str() {
        "PreToolUse" => EventKind::BeforeTool(call(&payload)?),
        "PostToolUse" => {
            let call = call(&payload)?;
            let outcome = outcome(&call.operation, &mut payload.fields);
            EventKind::AfterTool(call, outcome)
        }
        "UserPromptSubmit" => payload.typed_prompt().map_or(EventKind::Other, EventKind::Prompt),
        "Stop" => EventKind::Stop { background: None },
        _ => payload.lifecycle(),
    };
    Ok(payload.into_event(kind))
}

/// A patch sent through the shell is announced twice, as `Bash` and then as `apply_patch`. Both
/// become the same call, with the same id and digest.
fn call(payload: &Payload) -> Result<Call, PayloadError> {
    let tool = payload.tool_use()?;
    let operation = operation(&tool)?;
    let patch = patch_of(&tool);
    let mut call = tool.into_call(operation);
    if let Some((folder, patch)) = patch {
        "apply_patch".clone_into(&mut call.tool);
        call.input_digest = digest([&folder, patch.trim()]);
        call.id = payload.fields.first_text(&["parent_tool_use_id"]).unwrap_or(call.id);
    }
    Ok(call)
}

/// The folder in which the tool applies a patch, and the patch.
fn patch_of(tool: &ToolUse) -> Option<(String, String)> {
    let command = || tool.input.first_text(&["command", "patch", "input"]);
    match tool.name.as_str() {
        "apply_patch" => Some((tool.cwd.clone(), command()?)),
        "Bash" => patch::in_heredoc(&command()?)
            .map(|(folder, patch)| (path::join(&tool.cwd, folder), patch.to_owned())),
        _ => None,
    }
}

pub(crate) fn operation(tool: &ToolUse) -> Result<Operation, PayloadError> {
    if let Some((folder, patch)) = patch_of(tool) {
        let edits = patch::edits(&patch, &folder);
        return Ok(if edits.is_empty() { Operation::Opaque } else { Operation::Edit(edits) });
    }
    // A tool's namespace is joined to its name with nothing between.
    Ok(match tool.name.strip_prefix("collaboration").unwrap_or(&tool.name) {
        "Bash" => tool.shell(false)?,
        "apply_patch" => return Err(PayloadError::Missing("command")),
        "close_agent"
        | "followup_task"
        | "interrupt_agent"
        | "list_agents"
        | "list_mcp_resource_templates"
        | "list_mcp_resources"
        | "read_mcp_resource"
        | "request_user_input"
        | "resume_agent"
        | "send_input"
        | "send_message"
        | "spawn_agent"
        | "tool_search"
        | "update_plan"
        | "view_image"
        | "wait_agent"
        | "web_search" => Operation::Inert,
        _ => Operation::Opaque,
    })
}

/// Codex reports a command's text and not its exit code.
fn outcome(operation: &Operation, payload: &mut Fields) -> Outcome {
    if !matches!(operation, Operation::Shell { .. }) {
        return Outcome {
            failed: payload.take_object("tool_response").flag("isError"),
            ..Outcome::default()
        };
    }
    let mut output = payload.take_text("tool_response");
    let partial = output.starts_with("Warning: truncated output");
    if partial {
        let framing = output.split_inclusive('\n').take(2).map(str::len).sum::<usize>();
        output.drain(..framing);
    }
    Outcome { output, partial, ..Outcome::default() }
}

pub(crate) fn channel(event: &str) -> Channel {
    match event {
        "PreToolUse" => Channel::new(Refusal::Permission, Context::Agent),
        "UserPromptSubmit" => Channel::new(Refusal::Decision("block"), Context::Agent),
        "Stop" | "SubagentStop" => Channel::new(Refusal::Signed("block"), Context::Person),
        "PostToolUse" | "SessionStart" | "SubagentStart" => {
            Channel::new(Refusal::Impossible, Context::Agent)
        }
        _ => Channel::new(Refusal::Impossible, Context::Nobody),
    }
}
