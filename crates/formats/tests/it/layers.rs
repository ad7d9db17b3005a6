use chainward_engine::{FileKind, Strictness};
use insta::assert_snapshot;

use crate::config::{Config, file, native};

const USER: &str = "/home/me/.config/chainward/config.yaml";
const LOCAL: &str = "chainward.local.yaml";

#[test]
fn the_built_in_rules_are_valid() {
    assert_eq!(native("").problems(), "");
}

#[test]
fn a_project_with_no_file_of_its_own_has_no_gates() {
    for config in [Config::default(), file(USER, "gates: [{write: impl}]")] {
        let policy = config.policy();
        assert_eq!((policy.configured, policy.gates.len()), (false, 0));
    }
    assert!(native("").policy().configured);
}

#[test]
fn a_later_layer_wins_and_lists_add_up() {
    let policy = file(LOCAL, "test: local\npaths: {impl: spec/support/**}")
        .and("chainward.yaml", "test: project\ngenerators: make b\npaths: {test: spec/**}")
        .and(USER, "test: user\ngenerators: make a")
        .policy();
    assert_eq!(policy.test.as_deref(), Some("local"));
    assert_eq!(policy.generators, ["make a", "make b"]);
    assert_eq!(policy.kinds.of("spec/support/clock.rb"), FileKind::Impl);
    assert_eq!(policy.kinds.of("spec/clock.rb"), FileKind::Test);
}

#[test]
fn a_gate_is_replaced_softened_or_turned_off_by_name() {
    let config = native(
        "
        gates:
          - {name: replaced, write: a/**}
          - {name: softened, write: [b/**, '!b/free/**']}
          - {name: dropped, write: c/**}
          - {name: kept, write: d/**}
        ",
    )
    .and(
        LOCAL,
        "
        gates:
          - {name: replaced, write: z/**}
          - {name: softened, action: warn}
          - {name: dropped, action: off}
        ",
    );
    assert_snapshot!(config.gates(), @"
    chainward.yaml:3: warn write b/**, allow write b/free/**
    chainward.yaml:5: deny write d/**
    chainward.local.yaml:2: deny write z/**
    ");
}

#[test]
fn amending_a_gate_that_does_not_exist_is_pointed_out() {
    let config = native("gates: [{name: frozen-schema, write: db/**}]")
        .and(LOCAL, "gates: [{name: frozen-shema, action: off}]");
    assert_snapshot!(config.problems(), @"warning: chainward.local.yaml:1: there is no earlier gate named `frozen-shema` (did you mean `frozen-schema`?)");
}

#[test]
fn a_workflow_is_overridden_key_by_key() {
    let mut expected = native("").workflow("bug-fix");
    expected.strictness = Strictness::Advisory;
    expected.triggers.clear();
    let config = native("workflows: {bug-fix: {strictness: advisory}}")
        .and(LOCAL, "workflows: {bug-fix: {match: []}}");
    assert_eq!(config.workflow("bug-fix"), expected);
}

#[test]
fn a_workflow_is_overridden_under_its_alias_too() {
    let config = native("workflows: {cm-code-review: {strictness: advisory}}");
    assert_eq!(config.workflow("code-review").strictness, Strictness::Advisory);
    assert_eq!(config.problems(), "");
}

#[test]
fn own_workflows_come_before_the_built_in_ones() {
    let policy = native("workflows: {mine: {steps: {id: a}}}").policy();
    let names: Vec<_> = policy.workflows.iter().take(2).map(|it| &it.name).collect();
    assert_eq!(names, ["mine", "bug-fix"]);
}

#[test]
fn the_native_file_adds_checks_and_gates_to_a_chain() {
    let config = file("chain.yaml", "chain: {name: ship, states: [{id: lint}, {id: tag}]}")
        .and("chainward.yaml", "workflows: {ship: {gates: {intent: push, until: {step: lint}}}}");
    assert_snapshot!(config.outline("ship"), @"
    ship
      lint
        -> tag
      tag
        -> end
    chainward.yaml:1: deny [Push] until the step lint is done
    ");
}

#[test]
fn a_file_in_chains_may_hold_native_workflows_and_nothing_else() {
    let text = "test: 'true'\nworkflows: {ship: {steps: {id: tag}}}";
    let config = file("chains/ship.chain.yaml", text);
    let policy = chainward_formats::compile(&config.inputs()).policy;
    assert_eq!((policy.test, &*policy.workflows[0].name), (None, "ship"));
    assert_snapshot!(config.problems(), @"warning: chains/ship.chain.yaml:1: `test` is ignored here (move it to chainward.yaml)");
}
