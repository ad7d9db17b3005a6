//! A feature, from a generated skill to a completed run.

use super::rig::{Client, Kind, shell, skill, stop, write};
use crate::support::Repo;

const START: &str = "chainward start feature-development";
const PLAN: &str = "discounts apply before tax";
const TEST: &str = "import cart\n\n\ndef test_discount():\n    assert cart.discount(10) == 9\n";

stories!(each_agent_loads_a_generated_skill: Claude, Codex, Gemini);
fn each_agent_loads_a_generated_skill(kind: Kind) {
    let repo = Repo::new().config("");
    repo.run(["generate", "refactor", "--agent", kind.name()]).succeeds();
    let load = skill("refactor").hears("chainward start refactor");
    let turn = Client::set_up(kind, &repo).prompt("go", &[load, stop()]);
    assert!(turn.heard[1].contains("DONE_WITH_CONCERNS"), "{}", turn.heard[1]);
}

stories!(a_run_outlasts_compaction_and_its_session: Claude);
fn a_run_outlasts_compaction_and_its_session(kind: Kind) {
    let repo = Repo::new()
        .file("pyproject.toml", "[tool.pytest.ini_options]\npythonpath = ['src']\n")
        .file("src/cart/__init__.py", "from .prices import *\n")
        .file("src/cart/prices.py", "")
        .config("");
    repo.run(["generate", "feature-development"]).succeeds();
    let repo = repo.commit();

    let (start, plan) = (format!("{START} 'a discount'"), format!("chainward advance '{PLAN}'"));
    let mut client = Client::set_up(kind, &repo);
    client.prompt(
        "go",
        &[
            skill("feature-development").hears(START),
            shell(&start).hears("planning"),
            shell(&plan).hears("tdd"),
            stop(),
        ],
    );
    client.prompt("/compact", &[stop()]);
    let turn = client.prompt(
        "go on",
        &[
            write("tests/test_discount.py", TEST),
            shell("pytest").hears("1 failed"),
            shell("chainward blocked 'out of time'"),
            stop(),
        ],
    );
    assert!(turn.heard[0].contains(PLAN), "{}", turn.heard[0]);

    let turn = Client::new(kind, &repo).prompt(
        "go on",
        &[
            shell("chainward resume").hears("execution"),
            shell("chainward bus").hears(PLAN).hears("tests/test_discount.py"),
            shell("echo 'def discount(price): return price * 0.9' >> src/cart/prices.py"),
            shell("pytest").hears("1 passed"),
            stop(),
        ],
    );
    assert!(turn.heard[0].contains("feature-development"), "{}", turn.heard[0]);
    assert_eq!(repo.run(["history", "--json"]).json()[0]["state"], "completed");
}
