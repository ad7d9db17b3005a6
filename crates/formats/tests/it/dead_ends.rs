use insta::assert_snapshot;

use crate::config::{file, native};
use crate::validation::of_workflow;

const RED_GREEN: &str = "steps: [{id: red, done: {tests: fail}}, {id: green, done: {tests: pass}}]";

fn gated(gate: &str) -> String {
    of_workflow(&format!("gates: {gate}, {RED_GREEN}"))
}

#[test]
fn a_gate_waits_for_what_the_workflow_never_produces() {
    assert_snapshot!(gated("{write: impl, until: {step: rde}}"), @"error: chainward.yaml:1: dead end: this waits for `rde`, which is no step of `w` (did you mean `red`?)");
    assert_snapshot!(gated("{write: impl, until: {capability: reviewed}}"), @"error: chainward.yaml:1: dead end: this waits for `reviewed`, which is no capability of `w` (add it to what the workflow needs or checks, or wait for another)");
    assert_snapshot!(native("gates: {intent: push, until: {step: signed}}").problems(), @"error: chainward.yaml:1: dead end: this waits for `signed`, which is no step of any workflow (add the step, or wait for another)");
}

#[test]
fn a_gate_forbids_the_write_that_its_own_evidence_needs() {
    assert_snapshot!(gated("{write: '**', until: {tests: fail}}"), @"error: chainward.yaml:1: dead end in `w`: a test fails only after writing tests, which this gate denies until a test fails (gate `commit` instead, or narrow the gate to files that the evidence does not need)");
    assert_snapshot!(gated("{write: impl, until: {step: green}}"), @"error: chainward.yaml:1: dead end in `w`: the tests pass only after writing the source, which this gate denies until the step green is done (gate `commit` instead, or narrow the gate to files that the evidence does not need)");
    assert_snapshot!(gated("{write: docs, until: {file: PLAN.md}}"), @"error: chainward.yaml:1: dead end in `w`: PLAN.md exists only after writing `PLAN.md`, which this gate denies until PLAN.md exists (gate `commit` instead, or narrow the gate to files that the evidence does not need)");
    assert_snapshot!(gated("{write: test}"), @"error: chainward.yaml:1: dead end in `w`: a test fails only after writing tests, which this gate always denies (narrow the gate, or ask for other evidence)");
}

#[test]
fn a_gate_forbids_the_read_or_the_command_that_its_own_evidence_needs() {
    assert_snapshot!(gated("{read: docs/**, until: {read: docs/rules.md}}"), @"error: chainward.yaml:1: dead end in `w`: docs/rules.md is read only after reading `docs/rules.md`, which this gate denies until docs/rules.md is read (narrow the gate, or ask for other evidence)");
    assert_snapshot!(gated("{run: make, until: {command: make check}}"), @"error: chainward.yaml:1: dead end in `w`: `make check` succeeds only after running `make check`, which this gate denies until `make check` succeeds (narrow the gate, or ask for other evidence)");
}

#[test]
fn two_gates_wait_for_each_other() {
    let gates = "[{write: test, until: {file: PLAN.md}}, {write: docs, until: {tests: fail}}]";
    assert_snapshot!(gated(gates), @"error: chainward.yaml:1: dead end in `w`: PLAN.md exists only after writing `PLAN.md`, which this gate denies until a test fails (gate `commit` instead, or narrow the gate to files that the evidence does not need)");
}

#[test]
fn a_step_waits_for_a_later_one() {
    assert_snapshot!(of_workflow("steps: [{id: a, done: {step: b}}, {id: b}]"), @"error: chainward.yaml:1: dead end in `w`: `a` waits for `b` waits for `a` (a step can wait only for what comes before it)");
}

#[test]
fn a_gate_that_leaves_a_way_is_no_dead_end() {
    for gate in [
        "{write: impl, until: {step: red}}",
        "{write: ['**', '!test'], until: {tests: fail}}",
        "{write: '**', until: {tests: fail}, action: ask}",
        "{write: '**', until: {skill: style}}",
        "{write: src/billing/**}",
        "{write: impl, until: {command: make lint}}",
        "{intent: commit, until: {step: green}}",
    ] {
        assert_eq!(gated(gate), "", "{gate}");
    }
    let advisory = "strictness: advisory, gates: {write: '**', until: {tests: fail}}";
    assert_eq!(of_workflow(&format!("{advisory}, {RED_GREEN}")), "");
}

#[test]
fn a_profile_denies_every_write_until_a_build_passes() {
    let config = file(
        "chains/skills.yaml",
        "
        skills:
          - name: builder
            provides: [built]
            artifacts: [{name: build, type: command_success, command: make}]
            tool_policy:
              deny_until:
                write: {until: built, reason: Build first}
        ",
    )
    .and(
        "chains/profiles.yaml",
        "profiles: {name: p, strictness: strict, capabilities_required: built}",
    );
    assert_snapshot!(config.problems(), @"error: chains/skills.yaml:7: dead end in `p`: `make` succeeds only after writing a file, which this gate denies until built holds (gate `commit` instead, or narrow the gate to files that the evidence does not need)");
}
