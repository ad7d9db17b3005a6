//! Shorter ways through a workflow, and escalation.

use insta::assert_snapshot;

use super::{Walk, project};
use crate::support::Session;

const CHAIN: &str = r#"
chain:
  name: change
  states: [{id: open}, {id: design}, {id: build}, {id: verify}, {id: archive}]
presets:
  hotfix: {skip_states: [design], conditions: "file_count < 3 && bug_fix"}
  emergency: {skip_states: [design, verify], conditions: production_down}
  tiny: {skip_states: [open, design], conditions: "user_intent == 'tiny' && file_count < 2"}
preset_detection:
  - {if: "user_intent == 'tweak' && file_count < 5", then: tweak-chain}
preset_escalation:
  - {from: hotfix, to: full, signal: scope_grew, condition: "file_count > 2 || cross_module_change"}
  - {from: emergency, to: hotfix, signal: calm_again}
  - {from: tweak, to: full, signal: too_complex, condition: "design_doc_required || schema_change"}
"#;

fn start(arguments: &str) -> Session {
    let repo = project("").file("chain.yaml", CHAIN);
    let tweak = "chain: {name: tweak-chain, states: [{id: open}, {id: edit}]}";
    let session = repo.file("chains/tweak.chain.yaml", tweak).commit().session();
    session.order(&format!("start change {arguments}"));
    session
}

#[test]
fn a_preset_is_named_or_detected() {
    for (arguments, steps) in [
        ("'add a cart'", "[open] design build verify archive"),
        ("--preset hotfix", "[open] design=skipped build verify archive"),
        ("'fix the cart'", "[open] design=skipped build verify archive"),
        ("'fix the cart' --preset full", "[open] design build verify archive"),
        ("--set production_down=true", "[open] design=skipped build verify=skipped archive"),
        ("'a tiny change'", "open=skipped design=skipped [build] verify archive"),
        ("'tweak the colours'", "[open] edit"),
    ] {
        assert_eq!(start(arguments).trail(), format!("running: {steps}"), "{arguments}");
    }
}

#[test]
fn an_unknown_preset_starts_nothing() {
    let repo = project("").file("chain.yaml", CHAIN);
    repo.run(["start", "change", "--preset", "hotfx"]).fails("it has hotfix, emergency");
    repo.run(["start", "change", "--preset", "tweak"]).fails("no workflow `tweak-chain`");
    repo.run(["start", "change", "--set", "file_count=0"]).fails("is measured");
    assert_eq!(repo.run(["history", "--json"]).stdout, "[]\n");
}

#[test]
fn once_work_has_begun_only_a_person_shortens_the_way() {
    let early = start("");
    early.order("set production_down=true");
    assert!(early.trail().contains("verify=skipped"));

    let late = start("");
    late.order("advance");
    late.order("set production_down=true");
    assert_eq!(late.trail(), "running: open=claimed [design] build verify archive");
    late.prompt("chainward set production_down=true");
    assert_eq!(late.trail(), "running: open=claimed design=skipped [build] verify=skipped archive");
}

fn outgrown() -> Session {
    let session = start("--preset hotfix");
    session.order("advance");
    session.write("src/cart/a.sh", "true\n").silent();
    session
        .write("src/tax/b.sh", "true\n")
        .passes()
        .says("scope_grew")
        .notifies("chainward escalate");
    session
}

#[test]
fn a_measured_signal_holds_the_run_until_a_person_confirms() {
    let session = outgrown();
    session.bash("chainward advance").exits(1).prints("outgrown the hotfix preset");
    session.bash("chainward escalate").refused("Only a person");
    session.run(["escalate", "--stay"]).fails("only a person");
    assert_snapshot!(session.stop(), @"
    Pass
    --- notice
    chainward: the change run [ID] waits for you.
    Why: the work has outgrown the hotfix preset (scope_grew, as `file_count > 2 || cross_module_change`).
    Next: send `chainward escalate` to move to full, or `chainward escalate --stay`.
    ");
    session.prompt("chainward escalate");
    assert_eq!(session.trail(), "running: open=claimed [design] build verify archive");
    for _ in 0..4 {
        session.order("advance");
    }
    assert!(session.trail().starts_with("completed"));
}

#[test]
fn a_person_may_stay_on_the_preset() {
    let session = outgrown();
    session.prompt("chainward escalate --stay");
    session.write("src/more/c.sh", "true\n").silent();
    session.order("advance");
    assert_eq!(
        session.trail(),
        "running: open=claimed design=skipped build=claimed [verify] archive"
    );
}

#[test]
fn the_agent_asks_for_an_escalation_to_another_preset() {
    let session = start("--preset emergency");
    session.order("advance");
    session.approving().bash("chainward escalate").asks("escalation").exits(0);
    assert_eq!(session.trail(), "running: open=claimed design=skipped [build] verify archive");
}

#[test]
fn a_variant_chain_escalates_into_the_full_one() {
    let session = start("'tweak the colours'");
    session.order("advance");
    session.bash("chainward set schema_change=true").prints("too_complex");
    session.prompt("chainward escalate");
    assert_eq!(session.trail(), "running: open=claimed [design] build verify archive");
    assert_eq!(session.status()["workflow"], "change");
}

#[test]
fn a_preset_with_no_escalation_lasts_as_long_as_its_condition() {
    let session = start("'a tiny change'");
    session.write("src/a.sh", "true\n").silent();
    session.write("src/b.sh", "true\n").says("conditions_unmet");
}

#[test]
fn the_step_that_an_escalation_adds_does_not_end_on_older_evidence() {
    let chain = CHAIN.replace("{id: build}", "{id: build, tdd_mode: tdd}");
    let repo = project("").file("chain.yaml", chain).commit();
    let session = repo.session();
    session.order("start change --preset hotfix");
    session.red("cart");
    session.green("cart");
    repo.run(["escalate", "scope_grew"]).succeeds();
    assert_eq!(session.trail(), "running: open=claimed [design] build verify archive");
}
