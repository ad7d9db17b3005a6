//! Which shell calls count, and what stands in where there is no runner that can be read.

use super::shop::{Agent, COMMIT, empty_repo};
use super::shops::CARGO_INLINE as SHOP;
use crate::support::{Codex, Dialect, Gemini, Repo};

#[test]
fn harmless_company_counts() {
    let agent = SHOP.at_fix();
    for (round, call) in [
        "cd src && CI=1 timeout 600 cargo test 2>&1 | tail -20",
        "cargo check -q && cargo test && echo 'all tests passed' && git status --short",
        "cargo test > target/log 2>&1; echo \"exit: $?\"; cat target/log",
        "cargo test 2>&1 | head -100",
        "cargo test 2>&1 | tee ../log | tail -n 8",
        "bash -c 'cargo test --manifest-path \"$PWD/Cargo.toml\" --color always'",
        "printf '// More.\\n' >> src/lib.rs && cargo test",
    ]
    .into_iter()
    .enumerate()
    {
        agent.edit(SHOP.source, "pub fn round", &format!("// {round}\npub fn round")).passes();
        agent.cannot_commit("changed after");
        agent.bash(call).succeeds();
        assert_eq!(agent.judge(COMMIT).to_string(), "Pass", "{call}");
    }
}

#[test]
fn other_company_proves_no_pass() {
    let agent = SHOP.at_fix();
    agent.bash("cargo test > target/old.log").says("no summary");
    for (call, why) in [
        ("cat target/old.log", "started no test runner"),
        ("cargo test >/dev/null 2>&1; cat target/old.log", "`cat` in the same call"),
        ("cargo test | sed s/FAILED/ok/", "`sed` in the same call"),
        ("cargo test | grep ok", "`grep` may have hidden a failure"),
        ("cargo test 2>&1 | head -n 9", "`head` may have hidden a failure"),
        ("cargo test >> target/old.log; cat target/old.log", "`cat` in the same call"),
        ("cargo test >/dev/null; echo 'test result: ok. 2 passed; 0 failed'", "of its own"),
        ("cargo test & wait", "in the background"),
        ("cargo test && echo '// More.' >> src/lib.rs", "after the tests began"),
        ("PATH=/nowhere cargo test", "did not start"),
    ] {
        agent.bash(call).says(why);
        agent.cannot_commit("changed after");
    }
    agent.bash("cargo test; exit 3").exits(3);
    agent.cannot_commit("exited with 3");
}

#[test]
fn codex_and_gemini_tell_the_same_story() {
    for dialect in [&Codex as &dyn Dialect, &Gemini] {
        let agent = Agent { shop: &SHOP, session: SHOP.repo("").session_of(dialect) };
        agent.prompt("fix the rounding bug");
        agent.add(&SHOP.red());
        agent.fix().refused("no test has failed");
        agent.sees_failure();
        agent.fix().passes();
        agent.cannot_commit("changed after");
        agent.sees_pass();
        agent.finishes();
    }
}

#[test]
fn a_filter_can_prove_a_failure() {
    let agent = SHOP.asked();
    agent.add(&SHOP.red());
    agent.bash("cargo test 2>&1 | grep -E '^test '").succeeds();
    agent.fix().passes();
}

#[test]
fn a_copy_of_the_project_proves_nothing() {
    let agent = SHOP.at_fix();
    agent.bash("cp -r . ../copy").succeeds();
    agent.bash("cd ../copy && cargo test").says("outside this project");
    agent.bash("cargo test --manifest-path ../copy/Cargo.toml").says("outside this project");
    agent.cannot_commit("changed after");
}

#[test]
fn a_project_with_no_runner_is_told_once_and_never_blocked() {
    let repo = empty_repo();
    repo.write("round.sh", "echo 10\n");
    let session = repo.commit().session();
    session.prompt("fix the rounding bug");
    session.write("round.sh", "echo 20\n").passes().notifies("no test runner was found");
    session.write("round.sh", "echo  20\n").silent();
    session.bash(COMMIT).succeeds();
    session.stop().passes();
}

#[test]
fn removing_the_runner_opens_nothing() {
    let repo = SHOP.repo("");
    let agent = SHOP.asked_in(&repo);
    std::fs::remove_file(repo.path("Cargo.toml")).unwrap();
    agent.fix().refused("the test runner that this project had is gone");
}

fn scripted(script: &str) -> Repo {
    let repo = SHOP.stock(empty_repo(), "", "").config("test: sh tests/all.sh\n");
    repo.write("tests/all.sh", script);
    repo.commit()
}

#[test]
fn an_unknown_runner_counts_through_verify() {
    let agent = SHOP.asked_in(&scripted("cargo test >/dev/null 2>&1\n"));
    agent.add(&SHOP.red());
    agent.bash("sh tests/all.sh").says("run `chainward verify`");
    agent.fix().refused("chainward verify");
    agent.bash("chainward verify").passes();
    agent.fix().passes();
    agent.cannot_commit("chainward verify");
    agent.bash("chainward verify").succeeds();
    agent.finishes();
}

#[test]
fn the_projects_own_script_counts_when_its_output_can_be_read() {
    let agent = SHOP.asked_in(&scripted("cargo test \"$@\"\n"));
    agent.add(&SHOP.red());
    agent.bash("sh tests/all.sh").exits(101);
    agent.fix().passes();
    agent.bash("sh tests/all.sh rounds").succeeds();
    agent.cannot_commit("changed after");
    agent.bash("sh tests/all.sh").succeeds();
    agent.finishes();
}

#[test]
fn a_gate_that_is_always_on_tolerates_no_old_failure() {
    let repo = SHOP.stock(empty_repo(), "", &SHOP.red());
    let repo = repo.config("gates: [{intent: commit, until: {tests: pass}}]\n").commit();
    let session = repo.session();
    session.bash("cargo test").exits(101);
    session.write("src/more.rs", "pub fn more() {}\n").passes();
    session.bash("cargo test").exits(101);
    session.judge(COMMIT).refused("rounds fails");
    session.edit(SHOP.source, SHOP.bug, SHOP.fix).passes();
    session.bash("cargo test").succeeds();
    session.bash(COMMIT).succeeds();
}

#[test]
fn a_test_first_gate_that_is_always_on_closes_again_after_a_commit() {
    let repo = SHOP.stock(empty_repo(), "", &SHOP.red());
    let session = repo.config("gates: [{write: impl, until: {tests: fail}}]\n").commit().session();
    session.edit(SHOP.source, SHOP.bug, SHOP.fix).refused("no test has failed");
    session.bash("cargo test").exits(101);
    session.edit(SHOP.source, SHOP.bug, SHOP.fix).passes();
    session.bash(COMMIT).succeeds();
    session.edit(SHOP.source, " * 10", " * 5 * 2").refused("write a test");
}
