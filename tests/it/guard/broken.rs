//! Broken is closed, never stuck.

use super::{fixing, shop, write_test};

const CONFLICT: &str =
    "test: sh check.sh\n<<<<<<< HEAD\npacks: []\n=======\npacks: [git]\n>>>>>>> other\n";

#[test]
fn a_broken_config_lets_reading_repair_and_stopping_pass() {
    let repo = shop();
    let session = fixing(&repo).attended();
    write_test(&session);
    repo.write("chainward.yaml", CONFLICT);

    session.start().notifies("chainward.yaml:2");
    session.read("src/cart.py").silent();
    for command in
        ["git status", "grep -n HEAD chainward.yaml", "git merge --abort", "chainward validate"]
    {
        session.judge(command).silent();
    }
    session.stop().silent();
    session.write("README.md", "x").refused("chainward.yaml:2");
    for command in
        ["make", "git commit -am x", "git push --force", "rm -rf src", "git merge --abort; make"]
    {
        session.judge(command).refused("chainward.yaml:2");
    }
    session.judge("git checkout --theirs chainward.yaml").asks("");
    session.write("chainward.yaml", "test: sh check.sh\n").asks("Only a person");
    session.approving().write("chainward.yaml", "test: sh check.sh\n");
    session.write("src/cart.py", "total = round\n").refused("bug-fix");
}

#[test]
fn a_repair_can_be_approved_from_the_chat() {
    let repo = shop().config(CONFLICT);
    let session = repo.session();
    let code = session.write("chainward.yaml", "").approval_code();
    session.prompt(&format!("chainward approve {code}")).notifies("Approved");
    session.write("chainward.yaml", "").passes();
    session.write("README.md", "x").silent();
}

#[test]
fn state_that_cannot_be_opened_refuses_work_and_lets_the_agent_stop() {
    let session = shop().file(".chainward", "not a folder").session();
    session.judge("make").refused(".chainward");
    session.read("src/cart.py").passes();
    session.stop().passes();
}

#[test]
fn a_payload_that_cannot_be_read_never_passes_and_never_exits_2() {
    let repo = shop();
    let payloads = ["", "{", "[]", r#"{"hook_event_name": "PreToolUse", "tool_name": "Bash"}"#];
    for payload in payloads {
        repo.pipe(["hook", "claude"], payload).succeeds().prints("\"deny\"");
    }
    let stop = repo.pipe(["hook", "claude"], r#"{"hook_event_name": "Stop", "#).succeeds();
    assert!(stop.json().get("decision").is_none());
    for words in [
        &["hook"][..],
        &["hook", "cursor"],
        &["hook", "claude", "--new-flag"],
        &["-C", "/none", "hook", "claude"],
    ] {
        repo.pipe(words.iter().copied(), "{}").exits(1);
    }
}
