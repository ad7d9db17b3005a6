//! Claude Code.

mod outcome;
pub(crate) mod settings;

use std::slice;

use chainward_engine::{Call, Event, EventKind, Operation};

use crate::fields::Fields;
use crate::payload::{Payload, PayloadError};
use crate::reply::{Channel, Context, Refusal};
use crate::tool_use::ToolUse;

/// How the prompts begin that the client, or another agent, submits in the user's place.
const MACHINE_PROMPTS: [&str; 5] = [
    "<task-notification", "<teammate-message", "<agent-message", "<cross-session-message",
    "<channel ",
];

pub(crate) fn event(
    mut payload: Payload,
    variable: &dyn Fn(&str) -> Option<String>,
) -> Result<Event, PayloadError> {
    // A skill's inline command runs while the skill is expanded, where there is no dialog.
    payload.caller.can_ask = payload.name != "PreSkillShellCommand"
        && variable("CLAUDE_CODE_SESSION_ATTENDED").as_deref() == Some("1");
    // Every version that numbers its prompts also sends `PostToolBatch`.
    payload.caller.marks_replies = payload.fields.has("prompt_id");
    let fields = &payload.fields;
    let kind = match payload.name.as_str() {
        "PreToolUse" | "PreSkillShellCommand" => EventKind::BeforeTool(call(&payload)?),
        "PostToolUse" => {
            let call = call(&payload)?;
            let outcome = outcome::finished(&call.operation, &mut payload.fields);
            EventKind::AfterTool(call, outcome)
        }
        "PostToolUseFailure" => {
            EventKind::AfterTool(call(&payload)?, outcome::failed(&mut payload.fields))
        }
        "PostToolBatch" => EventKind::BatchEnd,
        "UserPromptSubmit" => payload
            .typed_prompt()
            .filter(|prompt| {
                !MACHINE_PROMPTS.iter().any(|tag| prompt.trim_start().starts_with(tag))
            })
            .map_or(EventKind::Other, EventKind::Prompt),
        "UserPromptExpansion" if !fields.is("expansion_type", "mcp_prompt") => {
            EventKind::SkillLoaded(fields.require("command_name")?)
        }
        "Stop" => EventKind::Stop {
            background: fields
                .objects("background_tasks")
                .map(|tasks| tasks.iter().any(is_running)),
        },
        _ => payload.lifecycle(),
    };
    Ok(payload.into_event(kind))
}

fn is_running(task: &Fields) -> bool {
    task.text("status").is_none_or(|status| matches!(status.as_str(), "running" | "pending"))
}

fn call(payload: &Payload) -> Result<Call, PayloadError> {
    let tool = payload.tool_use()?;
    let operation = operation(&tool)?;
    Ok(tool.into_call(operation))
}

pub(crate) fn operation(tool: &ToolUse) -> Result<Operation, PayloadError> {
    let input = &tool.input;
    Ok(match tool.name.as_str() {
        "Bash" => tool.shell(input.flag("run_in_background"))?,
        "Monitor" if input.has("command") => tool.shell(true)?,
        "Write" => tool.write()?,
        "Edit" => tool.substitute(slice::from_ref(input), "replace_all")?,
        "MultiEdit" => {
            tool.substitute(&input.objects("edits").unwrap_or_default(), "replace_all")?
        }
        "NotebookEdit" => tool.edit(None)?,
        "Read" => Operation::Read(tool.path()?),
        "Skill" => {
            Operation::LoadSkill(input.require("skill")?.trim().trim_start_matches('/').to_owned())
        }
        // A scheduled prompt comes back looking typed, so a chat command in one is the agent's own.
        "CronCreate" | "ScheduleWakeup" => match input.text("prompt") {
            Some(command) if command.split_whitespace().next() == Some("chainward") => {
                Operation::Shell { command, background: false }
            }
            _ => Operation::Inert,
        },
        "Agent"
        | "AskUserQuestion"
        | "BashOutput"
        | "CronDelete"
        | "CronList"
        | "EnterPlanMode"
        | "ExitPlanMode"
        | "Glob"
        | "Grep"
        | "KillShell"
        | "LS"
        | "LSP"
        | "ListMcpResourcesTool"
        | "Monitor"
        | "PushNotification"
        | "ReadMcpResourceTool"
        | "SendMessage"
        | "Task"
        | "TaskCreate"
        | "TaskGet"
        | "TaskList"
        | "TaskOutput"
        | "TaskStop"
        | "TaskUpdate"
        | "TodoWrite"
        | "ToolSearch"
        | "WebFetch"
        | "WebSearch" => Operation::Inert,
        _ => Operation::Opaque,
    })
}

pub(crate) fn channel(event: &str) -> Channel {
    match event {
        "PreToolUse" => Channel::new(Refusal::Permission, Context::Agent),
        "PreSkillShellCommand" => Channel::new(Refusal::Permission, Context::Person),
        // After a tool, a block is shown beside the output rather than in its place.
        "PostToolUse" | "PostToolUseFailure" | "UserPromptSubmit" | "UserPromptExpansion" => {
            Channel::new(Refusal::Decision("block"), Context::Agent)
        }
        "Stop" | "SubagentStop" => Channel::new(Refusal::Signed("block"), Context::Person),
        "SessionStart" | "SubagentStart" | "PostToolBatch" => {
            Channel::new(Refusal::Impossible, Context::Agent)
        }
        _ => Channel::new(Refusal::Impossible, Context::Nobody),
    }
}
