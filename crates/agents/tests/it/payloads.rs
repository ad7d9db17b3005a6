//! Payloads that the captured ones do not cover.

use chainward_agents::{read, read_generic, surrounding_agent};
use chainward_engine::{Agent, Edit, EventKind, FileEdit, Operation, Outcome, Substitution};
use serde_json::{Value, json};

use crate::{call, hook, outcome};

fn claude_call(tool: &str, input: &Value) -> chainward_engine::Call {
    call(hook(Agent::Claude, "PreToolUse", json!({"tool_name": tool, "tool_input": input})))
}

fn edit(path: &str, edit: Edit) -> Operation {
    Operation::Edit(vec![FileEdit { path: path.into(), edit }])
}

#[test]
fn multi_edit_keeps_its_order() {
    let edits = json!([
        {"old_string": "a", "new_string": "b"},
        {"old_string": "b", "new_string": "", "replace_all": true},
    ]);
    assert_eq!(
        claude_call("MultiEdit", &json!({"file_path": "/project/a", "edits": edits})).operation,
        edit(
            "/project/a",
            Edit::Substitute(vec![
                Substitution { old: "a".into(), new: "b".into(), all: false },
                Substitution { old: "b".into(), new: String::new(), all: true },
            ])
        )
    );
}

#[test]
fn windows_paths_get_forward_slashes() {
    let input = json!({"file_path": r"C:\p\lib\..\src\a.ts", "content": "x"});
    let payload = json!({"cwd": r"C:\p", "tool_name": "Write", "tool_input": input});
    let hook = hook(Agent::Claude, "PreToolUse", payload);
    assert_eq!(hook.event.cwd, "C:/p");
    assert_eq!(call(hook).operation, edit("C:/p/src/a.ts", Edit::Replace("x".into())));
}

#[test]
fn a_command_keeps_its_digest_when_described_anew() {
    let digest = |command, description| {
        claude_call("Bash", &json!({"command": command, "description": description})).input_digest
    };
    assert_eq!(digest("git push", "Push"), digest("git push", "Push, as approved"));
    assert_ne!(digest("git push", "Push"), digest("git push -f", "Push"));
}

#[test]
fn a_scheduled_chat_command_is_the_agents_command() {
    let scheduled = |prompt| claude_call("CronCreate", &json!({"prompt": prompt})).operation;
    let command = "chainward pause".to_owned();
    assert_eq!(scheduled("chainward pause"), Operation::Shell { command, background: false });
    assert_eq!(scheduled("check the build"), Operation::Inert);
}

#[test]
fn the_subject_is_a_url_or_an_absolute_path() {
    let subject = |tool, input| claude_call(tool, &input).subject.unwrap();
    assert_eq!(subject("WebFetch", json!({"url": "https://example.com/"})), "https://example.com/");
    assert_eq!(subject("Grep", json!({"pattern": "x", "path": "src"})), "/project/src");
}

#[test]
fn long_output_is_read_from_the_file_that_claude_saved() {
    let saved = tempfile::NamedTempFile::new().unwrap();
    let output = |path| {
        let response = json!({"stdout": "the start", "persistedOutputPath": path});
        let payload = json!({"tool_name": "Bash", "tool_input": {"command": "pytest"}, "tool_response": response});
        let outcome = outcome(hook(Agent::Claude, "PostToolUse", payload));
        assert!(outcome.partial);
        outcome.output
    };
    std::fs::write(&saved, "the start and the summary").unwrap();
    assert_eq!(output(saved.path().to_owned()), "the start and the summary");
    assert_eq!(output(saved.path().join("gone")), "the start");
}

#[test]
fn output_cut_inside_a_character_is_still_read() {
    let payload = br#"{"hook_event_name": "PostToolUseFailure", "cwd": "/p", "tool_name": "Bash",
        "tool_input": {"command": "pytest"}, "error": "Exit code 1\n\ud83d\n1 failed"}"#;
    let outcome = outcome(read(Agent::Claude, payload, &|_| None).unwrap());
    assert_eq!((outcome.exit_code, outcome.output.lines().last()), (Some(1), Some("1 failed")));
}

#[test]
fn codex_says_when_it_cut_the_output() {
    let text = "Warning: truncated output (original token count: 9)\nTotal output lines: 3\nok\n";
    let payload =
        json!({"tool_name": "Bash", "tool_input": {"command": "x"}, "tool_response": text});
    assert_eq!(
        outcome(hook(Agent::Codex, "PostToolUse", payload)),
        Outcome { output: "ok\n".into(), partial: true, ..Outcome::default() }
    );
}

#[test]
fn gemini_tells_how_a_command_ended_in_its_last_lines() {
    let ended = |text: &str| {
        let payload = json!({"tool_name": "run_shell_command", "tool_input": {"command": "x"},
            "tool_response": {"llmContent": text}});
        let outcome = outcome(hook(Agent::Gemini, "AfterTool", payload));
        (outcome.exit_code, outcome.background, outcome.interrupted)
    };
    assert_eq!(ended("Output: a\nExit Code: 1\nb\nProcess Group PGID: 4"), (Some(0), false, false));
    assert_eq!(ended("Output: (empty)\nSignal: 9\nProcess Group PGID: 4"), (None, false, true));
    assert_eq!(
        ended("Output: a\nBackground PIDs: 5\nProcess Group PGID: 4"),
        (Some(0), true, false)
    );
    assert_eq!(ended("Command was automatically cancelled because it"), (None, false, true));
    assert_eq!(ended("A summary by another model."), (None, false, false));
}

#[test]
fn only_what_a_person_typed_is_a_prompt() {
    let kind = |agent, name, payload| hook(agent, name, payload).event.kind;
    let subagent = json!({"prompt": "chainward pause", "agent_id": "a"});
    assert_eq!(kind(Agent::Codex, "UserPromptSubmit", subagent.clone()), EventKind::Other);
    assert_eq!(kind(Agent::Claude, "UserPromptSubmit", subagent), EventKind::Other);

    let gemini = |prompt| kind(Agent::Gemini, "BeforeAgent", json!({"prompt": prompt}));
    assert_eq!(gemini("chainward: fix the failing test."), EventKind::Other);
    assert_eq!(
        gemini("<hook_context>A run is open.</hook_context>\n\nchainward abort"),
        EventKind::Prompt("chainward abort".into())
    );
}

#[test]
fn a_payload_that_cannot_be_judged_names_the_cause() {
    let error =
        |payload: &str| read(Agent::Claude, payload.as_bytes(), &|_| None).unwrap_err().to_string();
    assert_eq!(
        error(""),
        "the payload is not a JSON object: EOF while parsing a value at line 1 column 0"
    );
    assert_eq!(error("{}"), "the payload has no text in `hook_event_name`");
    assert_eq!(
        error(
            r#"{"hook_event_name": "PreToolUse", "cwd": "/", "tool_name": "Bash", "tool_input": {"command": [1]}}"#
        ),
        "the payload has no text in `command`"
    );
}

#[test]
fn deep_nesting_in_an_input_is_skipped() {
    let input = format!(r#"{{"a": {}{}}}"#, "[".repeat(100_000), "]".repeat(100_000));
    let call =
        read_generic(&format!(r#"{{"tool": "mcp__a__b", "input": {input}}}"#), "/p").unwrap();
    assert_eq!(call.operation, Operation::Opaque);
}

#[test]
fn other_harnesses_may_spell_a_call_in_several_ways() {
    let operation = |json: Value| read_generic(&json.to_string(), "/p").unwrap().operation;
    for key in ["path", "file_path", "filePath", "file", "filename"] {
        assert_eq!(
            operation(json!({"tool": "Write", "input": {key: "a"}})),
            edit("/p/a", Edit::Unknown)
        );
    }
    assert_eq!(
        operation(json!({"tool_name": "bash", "tool_input": {"command": "ls"}})),
        Operation::Shell { command: "ls".into(), background: false }
    );
    assert_eq!(
        operation(json!({"tool": "read_file", "input": {"path": "", "file": "a"}})),
        Operation::Read("/p/a".into())
    );
    assert_eq!(operation(json!({"tool": "Bash"})), Operation::Opaque);
    assert_eq!(
        read_generic("{}", "/p").unwrap_err().to_string(),
        "the payload has no text in `tool`"
    );
}

#[test]
fn an_agents_shell_is_known_by_its_variables() {
    let inside =
        |name: &str, value: &str| surrounding_agent(&|key| (key == name).then(|| value.into()));
    assert_eq!(inside("CLAUDE_CODE_SESSION_ID", "s"), Some((Agent::Claude, Some("s".into()))));
    assert_eq!(inside("CLAUDECODE", "1"), Some((Agent::Claude, None)));
    assert_eq!(inside("CODEX_SESSION_ID", "s"), Some((Agent::Codex, Some("s".into()))));
    assert_eq!(inside("GEMINI_CLI", "1"), Some((Agent::Gemini, None)));
    assert_eq!(inside("CLAUDE_PROJECT_DIR", "/project"), None);
    assert_eq!(inside("CLAUDECODE", ""), None);
}
