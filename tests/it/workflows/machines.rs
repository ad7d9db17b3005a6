//! State machines: branches, loops, decisions, contracts and workflows within workflows.

use insta::assert_snapshot;

use super::{Walk, project};
use crate::support::Session;

/// The shape of the generator's quick start, with its Chinese names.
const QUICK_START: &str = r#"
chain:
  name: feature-workflow
  states:
    - {id: explore, name: 探索, skill: research-assistant, next: design}
    - id: design
      skill: "superpowers:brainstorming"
      next: build
      decision_point: {question: 可行吗？, options: [继续, 重新设计]}
    - {id: build, skill: "superpowers:writing-plans", next: verify}
    - id: verify
      skill: code-reviewer
      next: [archive, build]
      conditions:
        - {if: "review_result == 'pass'", then: archive}
        - {if: "review_result == 'fail'", then: build}
    - {id: archive, skill: comet-archive, end: true}
"#;

fn at_verify() -> Session {
    let session = project("").file("chain.yaml", QUICK_START).commit().session();
    session.order("start feature-workflow 'add a cart'");
    session.order("advance explored");
    session.prompt("chainward answer 继续");
    session.order("advance built");
    session
}

#[test]
fn the_quick_start_goes_straight_through() {
    let session = at_verify();
    session.bash("chainward advance").exits(1).prints("chainward set review_result=VALUE");
    session.order("set review_result=pass");
    session.order("advance reviewed");
    session.order("advance archived");
    assert_snapshot!(session.trail(), @"completed: explore=claimed design=approved build=claimed verify=claimed archive=claimed");
}

#[test]
fn an_answer_that_asks_for_more_keeps_the_step() {
    let session = project("").file("chain.yaml", QUICK_START).commit().session();
    session.order("start feature-workflow");
    session.order("advance");
    session.prompt("chainward answer 重新设计");
    session.bash("chainward advance").exits(1).prints("可行吗？");
    assert_eq!(session.trail(), "running: explore=claimed [design] build verify archive");
}

#[test]
fn a_failed_review_goes_back_and_needs_a_new_result() {
    let session = at_verify();
    session.order("set review_result=fail");
    session.order("advance 'found a fault'");
    assert_snapshot!(session.trail(), @"running: explore=claimed design=approved [build] verify archive");
    session.order("advance mended");
    session.bash("chainward advance").exits(1).prints("review_result, which is not set");
    session.order("set review_result=maybe");
    session.bash("chainward advance").exits(1).prints("no way out of the step verify applies");
    session.order("set review_result=pass");
    session.order("advance");
    session.order("advance");
    assert!(session.trail().starts_with("completed"));
}

#[test]
fn a_loop_hands_over_at_the_retry_limit() {
    let session = at_verify();
    for _ in 0..3 {
        session.order("set review_result=fail");
        session.order("advance");
        session.order("advance");
    }
    session.order("set review_result=fail");
    session.bash("chainward advance").exits(1).prints("a person takes over");
    session.bash("chainward resume").refused("Only a person");
    session.stop().passes().notifies("blocked");
    session.prompt("chainward resume");
    session.order("advance");
    assert_snapshot!(session.trail(), @"running: explore=claimed design=approved [build] verify archive");
}

#[test]
fn a_second_round_of_red_and_green_needs_a_new_test() {
    let config = "workflows: {w: {steps: [
        {id: red, done: {tests: fail}},
        {id: green, done: {tests: pass}, next: [{if: more, to: red}, end]},
        {id: end}]}}";
    let session = project(config).session();
    session.order("start w --set more=true");
    session.red("one");
    session.write("src/one.sh", "true\n").passes();
    session.bash("chainward verify");
    assert_eq!(session.trail(), "running: [red] green end");
    session.red("two");
    session.order("set more=false");
    session.green("two");
    assert_eq!(session.trail(), "running: red=observed green=observed [end]");
}

#[test]
fn a_new_test_can_be_red_after_the_source_has_changed() {
    let session =
        project("workflows: {w: {steps: [{id: red, done: {tests: fail}}, {id: end}]}}").session();
    session.order("start w");
    session.write("src/scaffold.sh", "true\n").passes();
    session.red("one");
    assert_eq!(session.trail(), "running: red=observed [end]");
}

#[test]
fn only_a_person_answers_and_the_answer_picks_the_way() {
    let chain = "
states:
  - {id: draft}
  - {id: judge, next: [publish, draft]}
  - {id: publish}
decision_points: [{at: judge, question: Good?, options: [通过, 失败]}]";
    let session = project("").file("chain.yaml", chain).commit().session();
    session.order("start chain");
    session.order("advance");
    session.bash("chainward answer 通过").refused("Only a person");
    session.bash("chainward set answer=通过").exits(1);
    session.stop().passes().notifies("Good?");
    session.prompt("chainward answer 失败");
    assert_eq!(session.trail(), "running: [draft] judge publish");
    session.order("advance");
    assert_eq!(session.trail(), "running: draft=claimed [judge] publish");
    session.prompt("chainward answer 1");
    assert_eq!(session.trail(), "running: draft=claimed judge=approved [publish]");
}

#[test]
fn measured_variables_pick_each_of_three_ways() {
    let config = "
workflows:
  w:
    checks: {lint_clean: {command: test ! -f src/lint.sh}}
    steps:
      - id: verify
        next:
          - {if: tests_pass && lint_clean, to: archive}
          - {if: tests_pass && !lint_clean, to: fix-lint}
          - {if: '!tests_pass', to: debug}
      - {id: fix-lint, next: verify}
      - {id: debug, next: verify}
      - {id: archive}";
    for (file, text, way) in [
        ("src/more.sh", "true", "archive"),
        ("src/lint.sh", "true", "fix-lint"),
        ("tests/more_test.sh", "false", "debug"),
    ] {
        let session = project(config).session();
        session.order("start w");
        session.write(file, text).passes();
        session.bash("chainward set tests_pass=true").exits(1).prints("is measured");
        session.bash("chainward advance");
        assert_eq!(session.status()["step"], way);
    }
}

#[test]
fn a_node_contract_is_enforced_or_claimed_piece_by_piece() {
    let chain = "
states:
  - {id: build, model: opus, review_mode: thorough, tdd_mode: tdd, isolation: branch}
nodes:
  execute:
    required_skill_calls: [{skill: apply-change, reason: Implement the tasks}]
    output_schema: [commits made]
    guardrail: no schema change
    handoff: the changed files";
    let session = project("").skill("apply-change").file("chain.yaml", chain).commit().session();
    session.bash("chainward start chain").prints("model: opus").prints("review mode: thorough");
    session.write("src/cart.sh", "true\n").refused("test");
    session.red("cart");
    session.green("cart");
    session.bash("chainward advance").exits(1).prints("apply-change");
    session.skill("apply-change");
    session.bash("chainward advance").exits(1).prints("branch");
    session.bash("git switch -c cart").succeeds();
    session.bash("chainward advance --claim 'commits made'").exits(1).prints("no schema change");
    session.order("advance --claim 'no schema change'");
    assert_eq!(session.trail(), "completed: build=claimed");
}

#[test]
fn a_step_runs_another_workflow_with_its_gates() {
    let config = "workflows: {release: {steps: [{id: fix, workflow: bug-fix}, {id: notes, done: {file: NOTES.md}}]}}";
    let session = project(config).session();
    session.order("start release");
    session.write("src/round.sh", "true\n").refused("test");
    session.red("round");
    session.green("round");
    session.stop().refused("NOTES.md");
    session.write("NOTES.md", "Fixed.\n");
    session.stop().passes();
    assert_snapshot!(session.trail(), @"completed: fix/debugging=claimed fix/tdd=observed fix/quality-gate=observed fix=observed notes=observed");
}

#[test]
fn a_graph_marks_the_current_step() {
    let session = at_verify();
    session.run(["graph", "feature-workflow"]).prints("> verify (current)");
    session.run(["mermaid"]).prints("class s3 current");
    assert!(!session.run(["graph", "bug-fix"]).stdout.contains("current"));
}
