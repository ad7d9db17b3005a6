//! Tests of payloads, replies and settings, through the crate's public interface.

mod captured;
mod patches;
mod payloads;
mod replies;
mod setup;

use chainward_agents::Hook;
use chainward_engine::{Agent, Call, EventKind, Outcome};
use serde_json::Value;

/// Reads a payload, given without the fields that every payload has.
fn hook(agent: Agent, name: &str, mut payload: Value) -> Hook {
    payload["hook_event_name"] = name.into();
    payload["session_id"] = "s".into();
    if payload.get("cwd").is_none() {
        payload["cwd"] = "/project".into();
    }
    chainward_agents::read(agent, payload.to_string().as_bytes(), &|_| None).unwrap()
}

fn call(hook: Hook) -> Call {
    match hook.event.kind {
        EventKind::BeforeTool(call) | EventKind::AfterTool(call, _) => call,
        other => panic!("not a call: {other:?}"),
    }
}

fn outcome(hook: Hook) -> Outcome {
    match hook.event.kind {
        EventKind::AfterTool(_, outcome) => outcome,
        other => panic!("not the end of a call: {other:?}"),
    }
}
