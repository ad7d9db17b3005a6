use chainward_formats::{render, validate};
use insta::assert_snapshot;

use crate::config::{listed, native};

/// The problems of a workflow `w` with these keys.
pub fn of_workflow(keys: &str) -> String {
    native(&format!("workflows: {{w: {{{keys}}}}}")).problems()
}

#[test]
fn unknown_names_come_with_a_suggestion() {
    assert_snapshot!(of_workflow("steps: [{id: build, next: verfy}, {id: verify}]"), @"error: chainward.yaml:1: unknown step `verfy` (did you mean `verify`?)");
    assert_snapshot!(of_workflow("steps: {id: a, workflow: bugfix}"), @"error: chainward.yaml:1: unknown workflow `bugfix` (did you mean `bug-fix`?)");
    assert_snapshot!(of_workflow("steps: {id: design}, presets: {p: {skip: desing}}"), @"error: chainward.yaml:1: unknown step `desing` (did you mean `design`?)");
    assert_snapshot!(of_workflow("steps: {id: a}, escalations: {from: ful, signal: s}"), @"warning: chainward.yaml:1: unknown preset `ful` (did you mean `full`?)");
    assert_snapshot!(of_workflow("needs: test_gren"), @"error: chainward.yaml:1: no skill provides `test_gren` (did you mean `test_green`?)");
    assert_snapshot!(native("workflows: {bugfix: {strictness: advisory}}").problems(), @"error: chainward.yaml:1: `bugfix` has no steps (did you mean `bug-fix`?)");
    assert_snapshot!(native("default_workflow: refactr").problems(), @"error: chainward.yaml:1: unknown workflow `refactr` (did you mean `refactor`?)");
}

#[test]
fn duplicates() {
    assert_snapshot!(of_workflow("steps: [{id: a}, {id: a}]"), @"error: chainward.yaml:1: a second step named `a` (rename it, or the one at chainward.yaml:1)");
    assert_snapshot!(of_workflow("steps: {id: a}, aliases: refactor"), @"error: chainward.yaml:1: the alias `refactor` already stands for `refactor`");
    assert_snapshot!(of_workflow("steps: {id: a, decision: {question: Q, options: [go, go]}}"), @"error: chainward.yaml:1: a second option `go`");
    assert_snapshot!(native("gates: [{name: a, tool: x}, {name: a, tool: y}]").problems(), @"error: chainward.yaml:1: two gates in this list are named `a`");
}

#[test]
fn conditions() {
    let condition = |text| of_workflow(&format!("steps: {{id: a, done: {{if: \"{text}\"}}}}"));
    assert_eq!(condition("result == 'pass' && (file_count < 3 || !tests_pass)"), "");
    assert_snapshot!(condition("result = 'pass'"), @"error: chainward.yaml:1: invalid condition `result = 'pass'`: token recognition error at: '= ' (conditions are CEL: `==`, `!=`, `<`, `&&`, `||`, `!`, and text in quotes)");
    assert_snapshot!(condition("a and b"), @"error: chainward.yaml:1: invalid condition `a and b`: mismatched input 'and' (conditions are CEL: `==`, `!=`, `<`, `&&`, `||`, `!`, and text in quotes)");
    assert_snapshot!(condition("file_count"), @"error: chainward.yaml:1: invalid condition `file_count`: it is neither true nor false");
    assert_snapshot!(condition("file_count > 'three'"), @"error: chainward.yaml:1: invalid condition `file_count > 'three'`: found no matching overload for '_>_' applied to '(int, string)'");
    assert_snapshot!(condition("test_pass"), @"warning: chainward.yaml:1: `test_pass` is not measured, so the agent sets it as it likes (did you mean `tests_pass`?)");
}

#[test]
fn answers_and_the_ways_that_they_pick() {
    let ways = r#"[{if: "answer == 'ship'", to: b}, {if: "answer == 'wait'", to: a}]"#;
    let step = format!("{{id: a, decision: {{question: Q, options: [ship, hold]}}, next: {ways}}}");
    assert_snapshot!(of_workflow(&format!("steps: [{step}, {{id: b}}]")), @"
    warning: chainward.yaml:1: the answer `hold` leads nowhere from `a` (add a transition for it, or a last one with no condition)
    error: chainward.yaml:1: no answer meets this condition (the options are: ship, hold)
    ");
}

#[test]
fn a_decision_that_decides_nothing() {
    let asking = "{id: a, decision: {question: Where?, options: [left, right]}}";
    assert_eq!(of_workflow("steps: [{id: a, decision: {question: Go on?}, next: b}, {id: b}]"), "");
    assert_snapshot!(of_workflow(&format!("steps: [{asking}, {{id: b}}]")), @"warning: chainward.yaml:1: every answer at `a` leads the same way (give `next` a condition for each, such as `answer == 'yes'`)");
    assert_eq!(of_workflow(&format!("steps: [{{id: b}}, {asking}]")), "");
}

#[test]
fn a_check_whose_name_is_no_variable() {
    let checks = "checks: {lint-clean: {command: lint}}";
    assert_snapshot!(of_workflow(&format!("{checks}, steps: {{id: a, done: {{if: lint-clean}}}}")), @"error: chainward.yaml:1: a condition reads `lint-clean` as a subtraction (name the check `lint_clean`)");
}

#[test]
fn steps_that_cannot_be_reached() {
    assert_snapshot!(of_workflow("steps: [{id: a, end: true}, {id: b}]"), @"error: chainward.yaml:1: no way leads to `b` (name it in another step's `next`, or remove it)");
    assert_snapshot!(of_workflow("steps: [{id: a, next: [c, b]}, {id: b}, {id: c}]"), @"
    error: chainward.yaml:1: the way to `b` is never taken (the one before it has no condition, and the first that applies wins)
    error: chainward.yaml:1: no way leads to `b` (name it in another step's `next`, or remove it)
    ");
}

#[test]
fn a_loop_needs_a_way_out() {
    assert_snapshot!(of_workflow("steps: [{id: a}, {id: b, next: a}]"), @"error: chainward.yaml:1: a loop with no way out: a -> b -> a (add a condition that leads on, or mark a step with `end: true`)");
    assert_eq!(of_workflow("steps: [{id: a}, {id: b, next: [{if: bad, to: a}, c]}, {id: c}]"), "");
    assert_snapshot!(of_workflow("steps: {id: a, workflow: w}"), @"error: chainward.yaml:1: `w` runs itself, or nests too deep");
}

#[test]
fn skills_that_wait_for_each_other_or_conflict() {
    let cycle = "skills: {a: {provides: x, requires: y}, b: {provides: y, requires: x}}";
    assert_snapshot!(native(cycle).problems(), @"error: chainward.yaml:1: skills wait for each other: b -> a -> b (drop one `requires`)");
    let conflict = "skills: {a: {provides: x, conflicts: b}, b: {provides: y}}";
    assert_snapshot!(native(&format!("{conflict}\nworkflows: {{w: {{needs: [x, y]}}}}")).problems(), @"error: chainward.yaml:2: `y` cannot be met: b conflicts with a");
}

#[test]
fn a_skill_that_is_not_installed_is_a_warning() {
    let config = native(
        "
        gates: {write: docs, until: {skill: prose}}
        workflows: {w: {steps: [{id: a, skill: here}, {id: b, skill: gone}]}}
        ",
    );
    assert_snapshot!(listed(&validate(&config.inputs(), &|name| name == "here")), @"
    warning: chainward.yaml:1: the skill `prose` is not installed (until it is, nothing waits for it)
    warning: chainward.yaml:2: the skill `gone` is not installed (until it is, nothing waits for it)
    ");
}

#[test]
fn a_problem_is_shown_with_its_line() {
    let inputs =
        native("workflows:\n  发布: {steps: [{id: 构建, next: 'verfy'}, {id: verify}]}").inputs();
    let problems = validate(&inputs, &|_| true);
    assert_snapshot!(render(&problems[0], &inputs, false), @"
    error: unknown step `verfy`
     --> chainward.yaml:2:31
      |
    2 |   发布: {steps: [{id: 构建, next: 'verfy'}, {id: verify}]}
      |                                   ^^^^^^^
      |
      = help: did you mean `verify`?
    ");
}
