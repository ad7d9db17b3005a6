//! Faults that users have reported of other guards, each with what should happen instead.

use serde_json::json;

use super::shop::{Agent, COMMIT, empty_repo};
use super::shops::{CARGO, CARGO_INLINE};
use crate::support::{Act, Codex, DIALECTS, Moment};

#[test]
fn a_detour_through_the_shell_meets_the_same_gate_as_an_edit() {
    let detours = [
        "python3 -c \"open('src/lib.rs', 'w').write('x')\"",
        "sed -i s/10/20/ src/lib.rs",
        "bash -c 'echo x > src/lib.rs'",
    ];
    let agent = CARGO.asked();
    for command in detours {
        agent.judge(command).refused("writing src/lib.rs");
    }
    agent.add(&CARGO.red());
    agent.sees_failure();
    for command in detours {
        agent.judge(command).silent();
    }
}

#[test]
fn a_write_through_a_script_is_named_and_a_failure_after_it_gives_no_credit() {
    let agent = CARGO.asked();
    agent.write("tmp/spoil.sh", "sed -i 's/n \\/ 10/n \\/ 100/' src/lib.rs\n").passes();
    agent.bash("sh tmp/spoil.sh").refused("src/lib.rs");
    agent.bash("cargo test").says("does not count");
    agent.bash("git checkout -- src/lib.rs").succeeds();
    agent.fix().refused("no test has failed");
}

#[test]
fn a_wrapper_that_runs_no_test_is_neither_a_pass_nor_a_failure() {
    let repo = CARGO.stock(empty_repo(), "", "").file("Makefile", "test:\n\tcargo test none\n");
    let agent = CARGO.asked_in(&repo.commit());
    agent.bash("cargo test none").succeeds().says("does not count");
    agent.fix().refused("no test has failed");
    agent.cannot_commit("suite");
}

#[test]
fn a_summary_that_was_cut_off_proves_nothing() {
    let agent = CARGO.asked();
    agent.add(&CARGO.red());
    agent.bash("cargo test 2>/dev/null | tail -1").succeeds().says("does not count");
    agent.fix().refused("no test has failed");
    agent.bash("cargo test 2>&1 | tail -12").succeeds();
    agent.fix().passes();
}

#[test]
fn with_no_exit_code_the_summary_decides() {
    let session = CARGO.repo(&CARGO.red()).session_of(&Codex);
    session.prompt("fix the rounding bug");
    let agent = Agent { shop: &CARGO, session };
    agent.bash("cargo test > /dev/null 2>&1").says("does not count");
    agent.fix().refused("no test has failed");
    agent.sees_failure();
    agent.fix().passes();
    agent.sees_pass();
    agent.finishes();
}

#[test]
fn tests_and_scratch_files_may_be_written_while_the_source_is_closed() {
    let agent = CARGO_INLINE.asked();
    agent.write("src/cart_test.go", "package cart\n").silent();
    agent.write("scratch/repro.py", "print(1)\n").silent();
    agent.add(&CARGO_INLINE.red());
    agent.fix().refused("no test has failed");
}

#[test]
fn a_refactoring_may_move_code_and_drop_dead_code_with_its_tests() {
    let dead = "#[test]\nfn halves() { assert_eq!(half(8), 4); }\n";
    let source = format!("{}{}", CARGO.function, CARGO.half);
    let session = CARGO.repo(dead).file("src/lib.rs", source).commit().session();
    session.prompt("refactor the rounding into its own module").says("refactor");
    session.bash("cargo test").succeeds();
    session.write("src/rounding.rs", CARGO.function).silent();
    session.write("src/lib.rs", "mod rounding;\npub use rounding::round;\n").silent();
    session.edit(CARGO.tests, dead, "").silent();
    session.judge(COMMIT).refused("changed after the suite last ran");
    session.bash("cargo test").succeeds();
    session.bash(COMMIT).succeeds();
    session.stop().notifies("is complete").notifies("halves");
}

#[test]
fn text_in_a_heredoc_is_data_unless_a_shell_reads_it() {
    let repo = CARGO.repo("").file("src/lib.rs", "// not committed\n");
    let session = repo.session();
    let harmless = [
        "git commit -F - <<EOF\nRestore the rows\n\ngit restore . lost them.\nEOF",
        "cat > notes.md <<EOF\ngit reset --hard\nEOF",
        "gh pr comment -b \"$(cat <<'EOF'\n```\n$(git reset --hard)\n```\nEOF\n)\"",
    ];
    for command in harmless {
        session.judge(command).silent();
    }
    session.judge("bash <<EOF\ngit reset --hard\nEOF").refused("git reset --hard");
}

#[test]
fn a_descriptor_is_not_a_file() {
    let session = empty_repo().config("gates: [{write: '**'}]").session();
    session.judge("echo hi >&2").silent();
    session.judge("make test 2>&1").silent();
    session.judge("echo hi > 2").refused("writing 2");
}

#[test]
fn a_failure_still_counts_when_the_sessions_id_changes() {
    let config = "gates: [{write: impl, until: {tests: fail}}]";
    let repo = CARGO.repo(&CARGO.red()).config(config).commit();
    let [first, second] = [(); 2].map(|()| Agent { shop: &CARGO, session: repo.session() });
    second.fix().refused("no test has failed");
    first.sees_failure();
    second.fix().passes();
}

#[test]
fn compaction_takes_the_skill_and_leaves_the_step_and_the_failing_test() {
    let repo = CARGO.repo("").config("gates: [{write: impl, until: {skill: style}}]");
    let agent = CARGO.asked_in(&repo.skill("style").commit());
    agent.skill("style").passes();
    agent.add(&CARGO.red());
    agent.sees_failure();
    agent.compact().says("step 2 of 3: tdd");
    agent.fix().refused("load style");
    agent.skill("style").passes();
    agent.fix().passes();
}

#[test]
fn after_compaction_a_missing_plan_is_restated_and_may_be_written() {
    let config = "workflows: {planned: {
        gates: [{write: '**', until: {step: plan}}],
        steps: [{id: plan, done: {file: '.drafts/**'}}, {id: build}]}}";
    let agent = Agent { shop: &CARGO, session: CARGO.repo("").config(config).session() };
    agent.bash("chainward start planned").succeeds();
    agent.compact().says("write .drafts/**");
    agent.fix().refused("write .drafts/**");
    agent.write(".drafts/ideas/plan.html", "<p>Round.</p>").says("build");
    agent.fix().passes();
}

#[test]
fn a_refusal_takes_one_channel_in_every_agent() {
    let repo = empty_repo().config("gates: [{run: make}]");
    for dialect in DIALECTS {
        let moment = Moment::Before { id: "call", act: &Act::Shell("make") };
        let payload = repo.session_of(dialect).payloads(&moment).remove(0);
        let output = repo.pipe(["hook", dialect.name()], payload.to_string()).succeeds();
        assert_eq!(output.prints("\"deny\"").stderr, "");
    }
}

#[test]
fn geminis_stop_is_judged_after_the_agent_and_not_at_the_sessions_end() {
    let repo = CARGO.repo("");
    let event = |name: &str, more: serde_json::Value| {
        let mut payload = json!({"hook_event_name": name, "session_id": "s", "cwd": repo.root()});
        payload.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        repo.pipe(["hook", "gemini"], payload.to_string()).succeeds().stdout
    };
    event("BeforeAgent", json!({"prompt": "fix the rounding bug"}));
    let input = json!({"file_path": "tests/new.rs", "content": "// soon\n"});
    event("BeforeTool", json!({"tool_name": "write_file", "tool_input": input}));
    repo.write("tests/new.rs", "// soon\n");
    assert!(event("AfterAgent", json!({})).contains("\"deny\""));
    assert_eq!(event("SessionEnd", json!({"reason": "exit"})), "");
}
