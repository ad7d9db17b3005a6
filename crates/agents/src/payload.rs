use chainward_engine::{Agent, Caller, Event, EventKind};
use chainward_shell::path;

use crate::fields::Fields;
use crate::tool_use::ToolUse;

/// Why a payload cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum PayloadError {
    /// It is not a JSON object.
    #[error("the payload is not a JSON object: {0}")]
    Json(#[from] serde_json::Error),
    /// A field without which the event cannot be judged is absent, or is not text.
    #[error("the payload has no text in `{0}`")]
    Missing(&'static str),
    /// The agent is not one whose hooks we speak.
    #[error("this agent has no hook payload; use `chainward hook-pre-tool-use`")]
    UnknownAgent,
}

/// The part of a payload that is the same in all three clients.
pub(crate) struct Payload<'a> {
    pub name: String,
    pub cwd: String,
    pub caller: Caller,
    pub fields: Fields<'a>,
}

impl<'a> Payload<'a> {
    pub fn parse(
        agent: Agent,
        json: &'a [u8],
        variable: &dyn Fn(&str) -> Option<String>,
    ) -> Result<Self, PayloadError> {
        let fields = Fields::parse(json)?;
        let cwd = || fields.text("cwd").or_else(|| variable("PWD"));
        Ok(Self {
            name: fields.require("hook_event_name")?,
            cwd: path::join("/", &cwd().ok_or(PayloadError::Missing("cwd"))?),
            caller: Caller {
                agent,
                // With no name at all it could own no run, and so would meet no gate of one.
                session: fields.first_text(&["session_id"]).unwrap_or_else(|| "unnamed".to_owned()),
                subagent: fields.first_text(&["agent_id"]),
                ..Caller::default()
            },
            fields,
        })
    }

    pub fn tool_use(&self) -> Result<ToolUse<'a>, PayloadError> {
        let mut tool =
            ToolUse::new(self.fields.require("tool_name")?, &self.fields, "tool_input", &self.cwd);
        tool.id = self.fields.first_text(&["tool_use_id"]);
        Ok(tool)
    }

    /// The prompt, if a person typed it. A subagent's prompt is written by the model.
    pub fn typed_prompt(&self) -> Option<String> {
        self.fields.text("prompt").filter(|_| self.caller.subagent.is_none())
    }

    /// The events about sessions and subagents, on which the clients agree.
    pub fn lifecycle(&self) -> EventKind {
        let fields = &self.fields;
        match self.name.as_str() {
            "SessionStart" if fields.is("source", "compact") => EventKind::Compacted,
            "SessionStart" => EventKind::SessionStart { cleared: fields.is("source", "clear") },
            "SessionEnd" => EventKind::SessionEnd { cleared: fields.is("reason", "clear") },
            "PostCompact" => EventKind::Compacted,
            "SubagentStart" => {
                EventKind::SubagentStart(fields.text("agent_type").unwrap_or_default())
            }
            // The summarizer behind a compaction stops like a subagent of no type.
            "SubagentStop" if !fields.is("agent_type", "") => {
                EventKind::SubagentStop(fields.text("last_assistant_message").unwrap_or_default())
            }
            _ => EventKind::Other,
        }
    }

    pub fn into_event(self, kind: EventKind) -> Event {
        Event { caller: self.caller, cwd: self.cwd, kind }
    }
}
