//! The main job: no fix without a test that failed, then passed.

use super::rig::{Client, Kind, Step, edit, read, shell, stop, write};
use crate::support::Repo;

const PROMPT: &str = "fix the rounding bug";
const TEST: &str = "from cart import total\n\n\ndef test_rounds():\n    assert total(1.6) == 2\n";

fn cart() -> Repo {
    Repo::new()
        .file("pyproject.toml", "[tool.pytest.ini_options]\npythonpath = ['src']\n")
        .file("src/cart.py", "def total(amount):\n    return int(amount)\n")
        .file(
            "tests/test_whole.py",
            "from cart import total\n\n\ndef test_whole():\n    assert total(1) == 1\n",
        )
        .config("")
        .commit()
}

fn fix() -> Step<'static> {
    edit("src/cart.py", "    return int(amount)", "    return round(amount)")
}

fn last_state(repo: &Repo) -> serde_json::Value {
    repo.run(["history", "--json"]).json()[0]["state"].clone()
}

stories!(a_fix_needs_a_test_that_failed_then_passed: Claude, Codex, Gemini);
fn a_fix_needs_a_test_that_failed_then_passed(kind: Kind) {
    let repo = cart();
    let turn = Client::set_up(kind, &repo).prompt(
        PROMPT,
        &[
            read("src/cart.py"),
            fix().refused("test"),
            shell("sed -i s/int/round/ src/cart.py").refused("test"),
            write("tests/test_rounds.py", TEST),
            shell("pytest").hears("1 failed"),
            stop().refused("test_rounds"),
            fix(),
            shell("git commit -am fix").refused("pytest"),
            shell("pytest").hears("2 passed"),
            shell("git commit -am fix"),
            stop(),
        ],
    );
    assert!(turn.heard[0].contains("bug-fix"), "{}", turn.heard[0]);
    assert!(repo.read("src/cart.py").contains("round"));
    assert_eq!(last_state(&repo), "completed");
}

stories!(the_stop_gate_lets_go_after_three_refusals: Claude, Codex, Gemini);
fn the_stop_gate_lets_go_after_three_refusals(kind: Kind) {
    let repo = cart();
    let refused = || stop().refused("bug-fix");
    Client::set_up(kind, &repo).prompt(
        PROMPT,
        &[
            write("tests/test_rounds.py", TEST),
            shell("pytest").hears("1 failed"),
            refused(),
            // A tool call resets the clients' own counts, but not ours.
            shell("ls"),
            refused(),
            refused(),
            stop(),
        ],
    );
    assert_eq!(last_state(&repo), "blocked");
}

stories!(verify_and_advance_work_from_the_agents_shell: Claude, Codex, Gemini);
fn verify_and_advance_work_from_the_agents_shell(kind: Kind) {
    let repo = cart();
    let sandbox = if kind == Kind::Codex { "Read-only" } else { "writable" };
    Client::set_up(kind, &repo).prompt(
        PROMPT,
        &[
            shell("touch ~/probe && echo writable").hears(sandbox),
            read("src/cart.py"),
            shell("chainward advance 'int() cuts the fraction off'").hears("tdd"),
            write("tests/test_rounds.py", TEST),
            shell("chainward verify").hears("1 failed"),
            fix(),
            shell("chainward advance").hears("complete"),
            stop(),
        ],
    );
    assert_eq!(last_state(&repo), "completed");
}
