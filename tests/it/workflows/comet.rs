//! `comet-five-phase-overlay` and the change's `.comet.yaml`.

use insta::assert_snapshot;

use super::{Walk, project};
use crate::support::Repo;

const CHAIN: &str = r#"
chain:
  name: comet
  kind: comet-five-phase-overlay
  states:
    - {id: open}
    - {id: design}
    - {id: build, review_mode: "off", done: {tests: pass}}
    - id: verify
      conditions:
        - {if: "verify_result == 'pass'", then: archive}
        - {if: "verify_result == 'fail'", then: build}
    - {id: archive, end: true}
presets: {hotfix: {skip_states: [design]}}
"#;

const STATE: &str = "openspec/changes/add-cart/.comet.yaml";

fn with_state(text: &str) -> Repo {
    project("").file("chain.yaml", CHAIN).file(STATE, text).commit()
}

#[test]
fn the_file_follows_the_run_and_keeps_all_else() {
    let repo = with_state(
        "# Ours\nworkflow: full\nphase: open  # for now\nplan: docs/plan.md\nnested:\n  phase: other\narchived: false\n",
    );
    let session = repo.session();
    session.order("start comet");
    session.order("advance");
    assert!(repo.read(STATE).contains("phase: design  # for now\n"));
    session.order("advance");
    session.green("cart");
    session.order("set verify_result=fail");
    session.order("advance");
    assert_snapshot!(repo.read(STATE), @"
    # Ours
    workflow: full
    phase: build  # for now
    plan: docs/plan.md
    nested:
      phase: other
    archived: false
    review_mode: 'off'
    verify_result: fail
    verify_failures: 1
    ");
    session.green("mend");
    session.order("set verify_result=pass");
    session.order("advance");
    session.order("advance");
    assert!(session.trail().starts_with("completed"));
    assert_snapshot!(repo.read(STATE), @"
    # Ours
    workflow: full
    phase: archive  # for now
    plan: docs/plan.md
    nested:
      phase: other
    archived: true
    review_mode: 'off'
    verify_result: pass
    verify_failures: 0
    ");
}

#[test]
fn a_run_takes_up_the_phase_and_the_preset_of_the_file() {
    let session = with_state("workflow: hotfix\nphase: build\n").session();
    session.order("start comet");
    assert_eq!(session.trail(), "running: open=skipped design=skipped [build] verify archive");
}

#[test]
fn a_result_in_the_file_counts_once_and_its_phase_moves_nothing() {
    let repo = with_state("phase: build\nverify_result: pass\n");
    let session = repo.session();
    session.order("start comet");
    session.edit(STATE, "phase: build", "phase: archive").passes();
    assert_eq!(session.status()["step"], "build");
    session.green("cart");
    session.bash("chainward advance").exits(1).prints("verify_result, which is not set");
    session.edit(STATE, "verify_result: pending", "verify_result: pass").passes();
    session.order("advance");
    assert_eq!(session.status()["step"], "archive");
}

#[test]
fn a_file_from_windows_stays_one() {
    let repo = with_state("\u{feff}phase: \"design\"\r\nlanguage: en");
    repo.run(["start", "comet"]).succeeds();
    repo.run(["advance"]).succeeds();
    assert_eq!(
        repo.read(STATE),
        "\u{feff}phase: build\r\nlanguage: en\r\nworkflow: full\r\nreview_mode: 'off'\r\n"
    );
}

#[test]
fn of_several_changes_only_the_named_one_is_touched() {
    let other = "docs/openspec/changes/add-tax/comet-state.yaml";
    for (task, moved) in [("go on", None), ("go on with add-tax", Some(other))] {
        let repo = with_state("phase: open\n").file(other, "phase: open\n");
        repo.run(["start", "comet", task]).succeeds();
        repo.run(["advance"]).succeeds();
        let changed = [STATE, other].into_iter().find(|file| repo.read(file) != "phase: open\n");
        assert_eq!(changed, moved);
    }
}

#[test]
fn a_change_that_the_run_opens_is_taken_up() {
    let repo = project("").file("chain.yaml", CHAIN).commit();
    let session = repo.session();
    session.order("start comet");
    session.write(STATE, "phase: open\n").passes();
    session.order("advance");
    assert!(repo.read(STATE).starts_with("phase: design\n"));
}
