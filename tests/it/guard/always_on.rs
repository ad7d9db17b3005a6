//! Gates outside any workflow that wait for evidence about the content.

use super::shop_with;
use crate::support::Repo;

#[test]
fn a_commit_gate_waits_for_a_pass_with_no_run() {
    let repo = shop_with("gates: [{intent: [commit, push], until: {tests: pass}}]");
    let session = repo.session();
    session.write("src/cart.py", "total = round\n").silent();
    session.judge("git commit -am x").refused("chainward verify");
    session.bash("chainward verify").succeeds();
    session.bash("git commit -qam x").succeeds();
    session.judge("git push").silent();
    session.write("src/cart.py", "total = abs\n").silent();
    session.judge("git commit -am x").refused("src/cart.py changed");
    session.stop().silent();
    assert_eq!(repo.run(["history", "--json"]).json(), serde_json::json!([]));
}

#[test]
fn eval_sees_a_change_that_no_hook_has_seen() {
    let repo = shop_with(
        "gates: [{intent: commit, until: {tests: pass}}, {run: ship, until: {tests: pass}}]",
    );
    let session = repo.session();
    session.write("src/cart.py", "total = round\n").silent();
    session.bash("chainward verify").succeeds();
    let actions = || {
        ["git commit -am x", "ship"].map(|command| {
            [repo.run(["eval", command]), session.run(["eval", command])]
                .map(|output| output.json()["action"].clone())
        })
    };
    assert_eq!(actions(), [["allow"; 2]; 2]);
    repo.write("src/cart.py", "total = abs\n");
    assert_eq!(actions(), [["deny"; 2]; 2]);
}

#[test]
fn a_changed_file_is_owed_anew_after_each_commit() {
    let gate = "gates: [{intent: commit, until: {file: CHANGELOG.md, changed: true}}]";
    let session = shop_with(gate).session();
    session.write("src/cart.py", "total = round\n").silent();
    session.judge("git commit -am x").refused("CHANGELOG.md has not changed");
    session.write("CHANGELOG.md", "Totals are rounded.\n").silent();
    session.bash("git add -A && git commit -qm x").succeeds();
    session.write("src/cart.py", "total = abs\n").silent();
    session.judge("git commit -am x").refused("CHANGELOG.md has not changed");
}

#[test]
fn a_command_counts_only_where_its_exit_code_shows() {
    let session =
        shop_with("gates: [{intent: push, until: {command: grep -q round src/cart.py}}]").session();
    let hidden = [
        "grep -q round src/cart.py | cat",
        "grep -q round src/cart.py; true",
        "! grep -q round src/cart.py",
    ];
    for command in hidden {
        session.bash(command).succeeds();
        session.judge("git push").refused("has not run");
    }
    session.write("src/cart.py", "total = round\n").silent();
    session.bash("ls && grep -q round src/cart.py && echo fine").succeeds();
    session.judge("git push").silent();
}

#[test]
fn a_test_gate_with_no_runner_is_open_and_says_so_once() {
    let session = Repo::new().config("gates: [{write: impl, until: {tests: fail}}]").session();
    session.write("cart.py", "total = int\n").passes().notifies("no test runner");
    session.write("cart.py", "total = round\n").silent();
}
