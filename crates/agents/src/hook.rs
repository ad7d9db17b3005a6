use chainward_engine::{Agent, Event, Verdict};
use serde_json::{Map, Value};

use crate::payload::{Payload, PayloadError};
use crate::reply::{Channel, SIGNATURE};
use crate::{claude, codex, gemini};

/// One run of the hook: what the agent reported, and the means to answer it.
#[derive(Clone, Debug)]
pub struct Hook {
    /// What happened.
    pub event: Event,
    name: String,
}

impl Hook {
    /// The client's own name for the event, such as `PreToolUse`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What to print before exiting with 0, or `None` to stay silent.
    ///
    /// It is never an explicit `allow`, which would skip the user's own permission prompt.
    pub fn reply(&self, verdict: &Verdict) -> Option<String> {
        let caller = &self.event.caller;
        print(channel(caller.agent, &self.name).word(&self.name, verdict, caller.can_ask))
    }
}

/// Reads the payload that `agent` sent; `variable` looks into the hook's environment.
pub fn read(
    agent: Agent,
    payload: &[u8],
    variable: &dyn Fn(&str) -> Option<String>,
) -> Result<Hook, PayloadError> {
    let payload = Payload::parse(agent, payload, variable)?;
    let name = payload.name.clone();
    let event = match agent {
        Agent::Claude => claude::event(payload, variable)?,
        Agent::Codex => codex::event(payload)?,
        Agent::Gemini => gemini::event(payload)?,
        Agent::Other => return Err(PayloadError::UnknownAgent),
    };
    Ok(Hook { event, name })
}

/// The reply to a payload that could not be judged, going by how it starts.
///
/// A tool that may be about to run is refused. At any other event the person is told, and a stop
/// is never held up.
pub fn refuse_unread(agent: Agent, payload_start: &[u8], why: &str) -> Option<String> {
    let why = format!("{SIGNATURE}{}", why.strip_prefix(SIGNATURE).unwrap_or(why));
    let start = String::from_utf8_lossy(&payload_start[..payload_start.len().min(1 << 16)]);
    let named = event_name(&start);
    let name = named.unwrap_or(if agent == Agent::Gemini { "BeforeTool" } else { "PreToolUse" });
    let verdict = match name {
        "PreToolUse" | "PreSkillShellCommand" | "BeforeTool" => Verdict::deny(why),
        _ => Verdict { notice: Some(why), ..Verdict::default() },
    };
    let mut reply = channel(agent, name).word(name, &verdict, false);
    // Gemini refuses a tool and a stop in the same words; this makes it end the turn in both cases.
    if agent == Agent::Gemini && named.is_none() {
        reply.insert("continue".into(), false.into());
    }
    print(reply)
}

fn event_name(start: &str) -> Option<&str> {
    let (_, rest) = start.split_once(r#""hook_event_name""#)?;
    let value = rest.trim_start().strip_prefix(':')?.trim_start().strip_prefix('"')?;
    Some(value.split_once('"')?.0)
}

fn channel(agent: Agent, event: &str) -> Channel {
    match agent {
        Agent::Claude | Agent::Other => claude::channel(event),
        Agent::Codex => codex::channel(event),
        Agent::Gemini => gemini::channel(event),
    }
}

fn print(reply: Map<String, Value>) -> Option<String> {
    (!reply.is_empty()).then(|| Value::Object(reply).to_string())
}
