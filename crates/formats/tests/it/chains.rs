use chainward_engine::{Isolation, Modes, WorkflowKind};
use insta::assert_snapshot;

use crate::config::{Config, evidence, file, without_places};

fn chain(text: &str) -> Config {
    file("chain.yaml", text)
}

/// A chain whose state `check` has these keys.
fn branching(keys: &str) -> Config {
    chain(&format!("states: [{{id: work}}, {{id: check, {keys}}}, {{id: done, end: true}}]"))
}

fn ways_out(keys: &str) -> String {
    let config = branching(keys);
    assert_eq!(config.problems(), "");
    let ways = config.workflow("chain").steps.remove(1).next.into_iter();
    let ways = ways.map(|way| format!("{} -> {}", way.when.unwrap_or_default(), way.to));
    ways.collect::<Vec<_>>().join(", ")
}

#[test]
fn the_four_spellings_of_a_transition() {
    let conditions = "conditions: [{if: ok, then: done}, {if: '!ok', then: work}]";
    let both = "ok -> done, !ok -> work";
    assert_eq!(ways_out("next: done"), " -> done");
    assert_eq!(ways_out(&format!("next: [done, work], {conditions}")), both);
    assert_eq!(
        ways_out("next: [{condition: ok, state: done}, {condition: '!ok', state: work}]"),
        both
    );
    assert_eq!(ways_out(conditions), both);
}

#[test]
fn a_target_that_no_condition_names_is_the_way_otherwise() {
    let expected = "failed -> work,  -> done";
    assert_eq!(ways_out("next: done, conditions: {if: failed, then: work}"), expected);
    assert_eq!(ways_out("next: [work, done], conditions: {if: failed, then: work}"), expected);
}

#[test]
fn a_person_picks_between_targets_with_no_conditions() {
    assert_eq!(
        ways_out("next: [done, work], decision_point: {question: 好了吗？, options: [好, 重做]}"),
        r#"answer == "好" -> done, answer == "重做" -> work"#
    );
    assert_snapshot!(branching("next: [done, work]").outline("chain"), @r#"
    chain
      work
        -> check
      check
        asks What follows check?
        answer == "done" -> done
        answer == "work" -> work
      done
        -> end
    "#);
}

const STATES: &str = "name: release, states: [{id: design}, {id: build}, {id: verify}]";
const SECTIONS: &str = "
    presets: {quick: {skip_states: [design], conditions: file_count < 2}},
    preset_detection: [{if: \"user_intent == 'typo'\", then: quick-chain}],
    preset_escalation: [{from: quick, to: full, signal: grew, condition: file_count > 4}],
    decision_points: [{at: verify, question: Good?, options: [good, bad]}],
    nodes: {execute: {
      required_skill_calls: [{skill: apply, reason: Works through the tasks}],
      output_schema: [a migration, a note], guardrail: no data is lost, handoff: the file list}}";

#[test]
fn sections_stand_under_chain_or_beside_it() {
    let under = chain(&format!("{{chain: {{{STATES}, {SECTIONS}}}}}"));
    let beside = chain(&format!("{{chain: {{{STATES}}}, {SECTIONS}}}"));
    let bare = chain(&format!("{{{STATES}, {SECTIONS}}}"));
    assert_eq!(without_places(&under.policy()), without_places(&beside.policy()));
    assert_eq!(without_places(&under.policy()), without_places(&bare.policy()));
    assert_eq!(under.problems(), "");
    assert_snapshot!(under.outline("release"), @r#"
    release
      design
        -> build
      build
        until the skill apply is loaded
        until "a migration" is claimed
        until "a note" is claimed
        until "no data is lost" is claimed
        -> verify
      verify
        asks Good?
        -> end
    "#);

    let workflow = under.workflow("release");
    let ([preset], [escalation]) = (&workflow.presets[..], &workflow.escalations[..]) else {
        panic!("{workflow:?}");
    };
    assert_eq!(preset.skip, ["design"]);
    assert_eq!(preset.when, ["file_count < 2", "user_intent == 'typo'"]);
    assert_eq!([&escalation.from, &escalation.to, &escalation.signal], ["quick", "full", "grew"]);
    assert_eq!(escalation.when.as_deref(), Some("file_count > 4"));
    assert_eq!(workflow.steps[1].contract.handoff.as_deref(), Some("the file list"));
}

#[test]
fn detection_may_name_another_chain() {
    let config = chain("{states: {id: a}, preset_detection: {if: urgent, then: patch-chain}}")
        .and("chains/patch.chain.yaml", "chain: {name: patch-chain, states: {id: b}}");
    assert_eq!(config.workflow("chain").presets[0].workflow.as_deref(), Some("patch-chain"));
    assert_eq!(config.problems(), "");
}

#[test]
fn modes_become_evidence_and_gates() {
    let config = chain(
        "
        chain:
          name: 发布
          model: vendor/large-1.5
          kind: comet-five-phase-overlay
          reuse_check: false
          states:
            - id: сборка
              name: 构建 🚀
              skill: team:apply
              model: opus
              build_mode: executing-plans
              tdd_mode: tdd
              review_mode: off
              isolation: branch
        ",
    );
    let workflow = config.workflow("发布");
    assert_eq!(workflow.model.as_deref(), Some("vendor/large-1.5"));
    assert_eq!((workflow.kind, workflow.reuse_check), (WorkflowKind::CometOverlay, Some(false)));
    let modes = Modes {
        model: Some("opus".into()),
        build: Some("executing-plans".into()),
        tdd: Some("tdd".into()),
        review: Some("off".into()),
        isolation: Some(Isolation::Branch),
    };
    assert_eq!(workflow.steps[0].modes, modes);
    assert_snapshot!(config.outline("发布"), @"
    发布
      сборка: 构建 🚀
        skill team:apply
        until the work is on its own branch
        until a test fails
        until the tests pass
        -> end
    chain.yaml:7: deny write <impl> until a test fails
    chain.yaml:7: deny [Commit] until the tests pass
    ");
}

#[test]
fn a_state_may_ask_for_evidence() {
    let workflow = chain("states: {id: a, done: {command: make lint}}").workflow("chain");
    assert_eq!(evidence(&workflow.steps[0].done), "`make lint` succeeds");
}

#[test]
fn a_chain_with_no_name_is_named_for_its_file() {
    assert_eq!(
        file("chains/v1.2.chain.yaml", "states: {id: a}").policy().workflows[0].name,
        "v1.2"
    );
}

#[test]
fn another_tools_file_of_the_same_name_is_left_alone() {
    assert_snapshot!(chain("chain: mainnet\nnodes: 4").problems(), @"warning: chain.yaml:1: this file has no `chain` and no `states`, so it is ignored");
}

#[test]
fn mistakes() {
    let config = chain(
        "
        chain:
          name: a
          states:
            - {id: open, nxt: close, decision_point: {question: Go?}}
            - {id: close, isolation: container}
          kind: workflow-kernel
        kind: workflow-kernel
        decision_points: [{at: open, question: Really?}, {at: clsoe, question: Done?}]
        nodes: {publish: {guardrail: none}}
        ",
    )
    .and("chains/b.chain.yaml", "chain: {name: a, states: {id: x}}");
    assert_snapshot!(config.problems(), @"
    warning: chain.yaml:4: unknown key `nxt` (did you mean `next`?)
    error: chain.yaml:5: unknown isolation `container` (expected one of: current, branch, worktree)
    error: chain.yaml:6: `kind` is given both under `chain` and beside it
    error: chain.yaml:8: the state `open` has a decision point already (keep one of the two)
    error: chain.yaml:8: unknown state `clsoe` (did you mean `close`?)
    error: chain.yaml:9: unknown state `publish` (expected one of: open, close)
    error: chains/b.chain.yaml:1: a second workflow named `a` (rename it; the one at chain.yaml:2 is in use)
    ");
}
