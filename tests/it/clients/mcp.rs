//! The MCP server that `init` registers, as the agents call it.

use serde_json::{Value, json};

use super::rig::{Client, Kind, shell, skill, stop, tool, write};
use crate::support::Repo;

const START: &str = "mcp__chainward__start";
const ADVANCE: &str = "mcp__chainward__advance";
const PLAN: &str = "discounts apply before tax";
const TEST: &str = "import cart\n\n\ndef test_discount():\n    assert cart.discount(10) == 9\n";

stories!(a_call_reaches_the_run_of_its_session: Claude, Codex, Gemini);
fn a_call_reaches_the_run_of_its_session(kind: Kind) {
    let repo =
        Repo::new().config("workflows: {notes: {steps: [{id: draft}, {id: file}]}}").commit();
    let other = repo.session();
    other.run(["start", "notes", "agenda"]).succeeds();
    Client::set_up(kind, &repo).prompt(
        "go",
        &[
            tool(START, json!({"workflow": "notes", "task": "minutes"})).hears("step 1 of 2"),
            tool("mcp__chainward__skip", json!({"why": "no time"})).hears("only a person"),
            tool(ADVANCE, json!({"summary": "drafted"})).hears("draft: drafted"),
            tool(ADVANCE, json!({})).hears("is complete"),
            stop(),
        ],
    );
    assert_eq!(other.status()["step"], "draft");
}

stories!(a_feature_carries_its_context_through_compaction_and_a_new_session: Claude);
fn a_feature_carries_its_context_through_compaction_and_a_new_session(kind: Kind) {
    let repo = Repo::new()
        .file("pyproject.toml", "[tool.pytest.ini_options]\npythonpath = ['src']\n")
        .file("src/cart.py", "")
        .config("");
    repo.run(["generate", "feature-development"]).succeeds();
    let repo = repo.commit();

    let mut client = Client::set_up(kind, &repo);
    client.prompt(
        "go",
        &[
            skill("feature-development").hears("chainward start feature-development"),
            shell("chainward start feature-development 'a discount'").hears("planning"),
            write("docs/plan.md", "Ten per cent.\n"),
            tool(ADVANCE, json!({"summary": PLAN, "output_path": "docs/plan.md"})).hears("tdd"),
            stop(),
        ],
    );
    client.prompt("/compact", &[stop()]);
    let note = json!({"skill": "tdd", "summary": "one red test"});
    let turn = client.prompt(
        "go on",
        &[
            shell("echo 'TAX = 2' >> src/cart.py").refused("test"),
            write("tests/test_discount.py", TEST),
            shell("pytest").hears("execution").hears(PLAN),
            tool("mcp__chainward__cm_bus_write", note).hears("execution"),
            tool("mcp__chainward__blocked", json!({"why": "out of time"})).hears("may stop"),
            stop(),
        ],
    );
    assert!(
        turn.heard[0].contains(&format!("planning: {PLAN} (docs/plan.md)")),
        "{}",
        turn.heard[0]
    );

    let memory = json!({"server": "chainward", "uri": "cm://memory/working"});
    let turn = Client::new(kind, &repo).prompt(
        "go on",
        &[
            tool("ReadMcpResourceTool", memory).hears("out of time"),
            tool("mcp__chainward__resume", json!({})).hears("execution"),
            tool("mcp__chainward__cm_bus_read", json!({})).hears("tests/test_discount.py"),
            shell("echo 'def discount(price): return price * 0.9' >> src/cart.py"),
            shell("pytest").hears("1 passed"),
            stop(),
        ],
    );
    assert!(turn.heard[0].contains("tdd: one red test"), "{}", turn.heard[0]);
    let bus: Value = serde_json::from_str(&repo.read(".chainward/context-bus.json")).unwrap();
    assert_eq!(bus["state"], "completed");
    assert_eq!(bus["shared_context"]["execution"]["affected_files"], json!(["src/cart.py"]));
}
