use chainward_agents::{read, refuse_unread};
use chainward_engine::{Action, Agent, Verdict};
use serde_json::{Value, json};

const AGENTS: [Agent; 3] = [Agent::Claude, Agent::Codex, Agent::Gemini];

fn parsed(reply: Option<String>) -> Value {
    reply.map_or(Value::Null, |text| serde_json::from_str(&text).unwrap())
}

fn reply(agent: Agent, event: &str, action: Action) -> Value {
    let verdict = Verdict { action, message: Some("Why.".into()), ..Verdict::default() };
    parsed(crate::hook(agent, event, json!({"tool_name": "x"})).reply(&verdict))
}

fn permission(decision: &str, reason: &str) -> Value {
    json!({"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": decision,
        "permissionDecisionReason": reason}})
}

fn context(event: &str) -> Value {
    json!({"hookSpecificOutput": {"hookEventName": event, "additionalContext": "Why."}})
}

#[test]
fn no_opinion_is_silence() {
    for (agent, event) in AGENTS.into_iter().zip(["PreToolUse", "PreToolUse", "BeforeTool"]) {
        let hook = crate::hook(agent, event, json!({"tool_name": "x"}));
        assert_eq!(hook.reply(&Verdict::default()), None);
    }
}

#[test]
fn a_call_is_refused_also_when_nobody_can_be_asked() {
    for action in [Action::Deny, Action::Ask] {
        assert_eq!(reply(Agent::Claude, "PreToolUse", action), permission("deny", "Why."));
        assert_eq!(reply(Agent::Codex, "PreToolUse", action), permission("deny", "Why."));
        assert_eq!(
            reply(Agent::Gemini, "BeforeTool", action),
            json!({"decision": "deny", "reason": "Why."})
        );
    }
}

#[test]
fn only_an_attended_claude_is_asked() {
    let payload = br#"{"hook_event_name": "PreToolUse", "cwd": "/", "tool_name": "x"}"#;
    let ask = Verdict { action: Action::Ask, ..Verdict::deny("Why.") };
    let reply = |agent, attended: &str| {
        let variable =
            |name: &str| (name == "CLAUDE_CODE_SESSION_ATTENDED").then(|| attended.into());
        parsed(read(agent, payload, &variable).unwrap().reply(&ask))
    };
    assert_eq!(reply(Agent::Claude, "1"), permission("ask", "Why."));
    assert_eq!(reply(Agent::Claude, "0"), permission("deny", "Why."));
    assert_eq!(reply(Agent::Codex, "1"), permission("deny", "Why."));
}

#[test]
fn a_refusal_always_has_a_reason() {
    let hook = crate::hook(Agent::Codex, "PreToolUse", json!({"tool_name": "x"}));
    assert_eq!(
        parsed(hook.reply(&Verdict::deny(" "))),
        permission("deny", "chainward: a rule refuses this.")
    );
}

#[test]
fn a_warning_goes_to_the_agent_or_else_to_the_person() {
    assert_eq!(reply(Agent::Claude, "PreToolUse", Action::Warn), context("PreToolUse"));
    assert_eq!(reply(Agent::Codex, "PreToolUse", Action::Warn), context("PreToolUse"));
    assert_eq!(reply(Agent::Gemini, "BeforeTool", Action::Warn), json!({"systemMessage": "Why."}));
    assert_eq!(reply(Agent::Claude, "Stop", Action::Warn), json!({"systemMessage": "Why."}));
    assert_eq!(reply(Agent::Codex, "PostCompact", Action::Allow), Value::Null);
}

#[test]
fn a_refusal_after_a_tool_does_not_replace_its_output() {
    assert_eq!(
        reply(Agent::Claude, "PostToolUse", Action::Deny),
        json!({"decision": "block", "reason": "Why."})
    );
    assert_eq!(reply(Agent::Codex, "PostToolUse", Action::Deny), context("PostToolUse"));
    assert_eq!(reply(Agent::Gemini, "AfterTool", Action::Deny), context("AfterTool"));
}

#[test]
fn a_refused_stop_is_signed_once() {
    for (agent, event, word) in [
        (Agent::Claude, "Stop", "block"),
        (Agent::Codex, "Stop", "block"),
        (Agent::Gemini, "AfterAgent", "deny"),
    ] {
        for message in ["Why.", "chainward: Why."] {
            let verdict = Verdict { notice: Some("Note.".into()), ..Verdict::deny(message) };
            assert_eq!(
                parsed(crate::hook(agent, event, json!({})).reply(&verdict)),
                json!({"decision": word, "reason": "chainward: Why.", "systemMessage": "Note."})
            );
        }
    }
}

#[test]
fn an_unread_payload_stops_a_tool_and_never_a_stop() {
    let refuse = |agent, start: &str| parsed(refuse_unread(agent, start.as_bytes(), "Cut."));
    let denied = permission("deny", "chainward: Cut.");
    assert_eq!(refuse(Agent::Claude, r#"{"hook_event_name" : "PreToolUse", "tool_"#), denied);
    assert_eq!(refuse(Agent::Codex, "garbage"), denied);
    assert_eq!(
        refuse(Agent::Gemini, r#"{"hook_event_name":"BeforeTool""#),
        json!({"decision": "deny", "reason": "chainward: Cut."})
    );
    assert_eq!(
        refuse(Agent::Gemini, ""),
        json!({"decision": "deny", "reason": "chainward: Cut.", "continue": false})
    );
    for (agent, event) in AGENTS.into_iter().zip(["Stop", "Stop", "AfterAgent"]) {
        let start = format!(r#"{{"hook_event_name":"{event}","#);
        assert_eq!(refuse(agent, &start), json!({"systemMessage": "chainward: Cut."}));
    }
}
