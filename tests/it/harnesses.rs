//! The hook's entry points: each agent's real payloads, and the two commands for other harnesses.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Action, DIALECTS, Output, Repo};

#[test]
fn every_captured_payload_is_answered_in_silence_or_with_advice() {
    let captured = Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/agents/tests/payloads");
    for dialect in DIALECTS {
        let repo = Repo::new().config("").commit();
        let mut files: Vec<_> = fs::read_dir(captured.join(dialect.name()))
            .unwrap()
            .map(|file| file.unwrap().path())
            .collect();
        files.sort();
        assert!(files.len() > 30);
        for file in files {
            let text = fs::read_to_string(&file).unwrap();
            let payload: Value = serde_json::from_str(
                &text.replace("\"/project", &format!("\"{}", repo.root().display())),
            )
            .unwrap();
            let reply = repo.session_of(dialect).hook(&payload);
            assert!(
                reply.action == Action::Pass && reply.notice.is_empty(),
                "{}: {reply}",
                file.display()
            );

            let event = payload["hook_event_name"].as_str().unwrap();
            let fired = repo.path(format!(".chainward/fired/{}-{event}", dialect.name()));
            assert!(fired.exists(), "{}", file.display());
        }
    }
}

fn before_tool(repo: &Repo, tool: &Value) -> Output {
    repo.run(["hook-pre-tool-use", "--tool", &tool.to_string()])
}

#[test]
fn another_harness_is_refused_with_exit_2_and_the_reason_on_stderr() {
    let repo = Repo::new().config("gates: [{write: 'src/**', reason: Frozen.}]");
    for tool in [
        json!({"tool": "Write", "input": {"path": "src/a.py", "content": ""}}),
        json!({"tool": "bash", "input": {"command": "echo x > src/a.py"}}),
        json!({"tool_name": "write_file", "tool_input": {"file_path": "src/a.py"}}),
    ] {
        let output = before_tool(&repo, &tool).exits(2);
        assert!(output.stdout.is_empty() && output.stderr.contains("Frozen."), "{output}");
    }
    let output = before_tool(&repo, &json!({"tool": "Write", "input": {"path": "a.py"}}));
    assert_eq!(output.to_string(), "");
    assert_eq!(repo.run(["hook-stop"]).to_string(), "");
}

#[test]
fn another_harness_routes_its_prompt_and_is_held_at_the_stop() {
    let repo = Repo::new().config("test: sh check").file("check", "grep -q fixed src/a.py");
    let repo = repo.file("src/a.py", "x = 1\n").commit();
    let edit = json!({"tool": "Write", "input": {"path": "src/a.py"}}).to_string();
    let words = ["hook-pre-tool-use", "--tool", &edit, "--prompt", "fix the rounding bug"];
    repo.run(words.into_iter().chain(["--no-auto"])).succeeds();
    repo.run(words).exits(2).prints("test");

    before_tool(&repo, &json!({"tool": "Write", "input": {"path": "tests/test_a.py"}})).succeeds();
    repo.write("tests/test_a.py", "def test_a():\n    assert False\n");
    repo.run(["hook-stop"]).exits(2).prints("bug-fix");
}
