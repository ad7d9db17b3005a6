use chainward_engine::{FileKind, PathPattern, Strictness, TaskKind, Trigger};
use insta::assert_snapshot;

use crate::config::{evidence, native};

const TOUR: &str = include_str!("../fixtures/chainward.yaml");

#[test]
fn a_file_with_every_section_is_valid() {
    assert_eq!(native(TOUR).problems(), "");
}

#[test]
fn settings() {
    let policy = native(TOUR).policy();
    assert_eq!(policy.test.as_deref(), Some("pytest -q"));
    assert_eq!(policy.generators, ["make proto"]);
    assert_eq!(policy.kinds.of("spec/login.py"), FileKind::Test);
    assert_eq!(policy.kinds.of("scratch/test_idea.py"), FileKind::Ignore);
    assert_eq!(policy.kinds.of("src/login.py"), FileKind::Impl);
}

#[test]
fn gates() {
    assert_snapshot!(native(TOUR).gates(), @"
    chainward.yaml:9: deny write **/*.md until the skill docs-writing is loaded
    chainward.yaml:11: deny tool mcp__tracker__update_ticket until the skill ticket-review is loaded and .claude/skills/ticket-review/fields.md is read
    chainward.yaml:13: ask a command
    chainward.yaml:15: deny a command
    ");
}

#[test]
fn a_workflow_of_steps() {
    let hotfix = native(TOUR).workflow("hotfix");
    assert_eq!(hotfix.triggers, ["hotfix", "outage"].map(|word| Trigger::Words(word.into())));
    assert_eq!(hotfix.priority.to_string(), "20");
    assert_eq!(hotfix.strictness, Strictness::Strict);
    assert_eq!(hotfix.watch, [FileKind::Impl, FileKind::Test].map(PathPattern::Kind));
    assert_snapshot!(native(TOUR).outline("hotfix"), @"
    hotfix
      red
        skill tdd
        until a test fails
        -> green
      green
        until the tests pass
        -> review
      review
        until `ruff check` succeeds
        until CHANGELOG.md is changed
        review_result == 'fail' -> green
        otherwise -> ship
      ship
        asks Ship it?
        -> end
    chainward.yaml:28: deny write <impl> until the step red is done
    chainward.yaml:29: deny [Commit] until the tests pass
    ");
}

#[test]
fn a_workflow_of_needs() {
    assert_snapshot!(native(TOUR).outline("documented-fix"), @"
    documented-fix
      test_green
        until the tests pass
        -> doc-maintenance
      doc-maintenance
        until docs/** is changed
        -> end
    ");
}

#[test]
fn every_kind_of_evidence() {
    let config = native(
        "
        workflows:
          w:
            checks: {lint_clean: {command: ruff check}}
            steps: [{id: a}]
            finish:
              - {skill: [one, two], read: ./NOTES.md}
              - {tests: [fail, pass]}
              - {command: grep -r FIXME src, exit_code: 1}
              - {file: docs, changed: yes}
              - {file: PLAN.md, contains: [Risks, Rollback], matches: '^# '}
              - {step: a, capability: lint_clean}
              - {approval: the release}
              - {if: file_count < 3}
              - {claim: nothing else changed}
              - {isolation: worktree}
        ",
    );
    assert_snapshot!(evidence(&config.workflow("w").finish).replace(" and ", "\n"), @r#"
    the skill one is loaded
    the skill two is loaded
    NOTES.md is read
    a test fails
    the tests pass
    `grep -r FIXME src` exits with 1
    docs is changed
    PLAN.md exists
    contains `Risks`
    PLAN.md exists
    contains `Rollback`
    PLAN.md exists
    matches `^# `
    the step a is done
    lint_clean holds
    a person approves "the release"
    `file_count < 3` is true
    "nothing else changed" is claimed
    the work is in its own worktree
    "#);
}

#[test]
fn paths_as_people_write_them() {
    let config = native(
        "
        gates:
          - {write: [./migrations, build/, '*.lock']}
          - {write: [impl, '!src/generated/**'], action: warn}
          - {read: '!docs/**', action: ask}
          - {write: vendor/**, action: off}
        ",
    );
    assert_snapshot!(config.gates(), @"
    chainward.yaml:2: deny write migrations migrations/** build/** *.lock
    chainward.yaml:3: warn write <impl>, allow write src/generated/**
    chainward.yaml:4: ask read **, allow read docs/**
    ");
}

#[test]
fn words_patterns_and_kinds_of_task_start_a_workflow() {
    let config = native(r"workflows: {w: {match: [roll back, '/INC-\d+/', {task: bug}]}}");
    let expected = [
        Trigger::Words("roll back".into()),
        Trigger::Regex(r"INC-\d+".into()),
        Trigger::Task(TaskKind::Bug),
    ];
    assert_eq!(config.workflow("w").triggers, expected);
}

#[test]
fn every_mistake_is_reported_in_one_pass() {
    let config = native(
        "
        tets: pytest
        packs: [gti]
        gates:
          - {write: '[a', until: {tests: green}}
          - {until: {skill: a}}
          - {write: imp, until: tdd}
          - {tool: x, until: {}}
          - {intent: merge, until: {contains: x}}
        workflows:
          w:
            priority: high
            strictness: hard
            match: ['/(/']
            needs: [test_green]
            steps: [{name: First}, {id: b, end: maybe, tdd_mode: always}]
        version: 2
        ",
    );
    assert_snapshot!(config.problems(), @r"
    error: chainward.yaml:1: unknown key `tets` (did you mean `test`?)
    error: chainward.yaml:2: unknown pack `gti` (did you mean `git`?)
    error: chainward.yaml:4: invalid glob: unclosed character class at byte 0; missing ']' (to match a literal '[', escape it as '\[' or '[[]')
    error: chainward.yaml:4: unknown goal `green` (expected one of: fail, pass)
    error: chainward.yaml:5: this gate selects nothing (add one of: write, read, run, tool, intent)
    warning: chainward.yaml:6: `imp` is not a kind of file, so it is read as a path (did you mean `impl`?)
    error: chainward.yaml:6: evidence must name its kind (write it as `{tests: pass}`, `{step: NAME}` or `{capability: NAME}`)
    error: chainward.yaml:7: this evidence is empty
    error: chainward.yaml:8: unknown intent `merge` (expected one of: commit, push, deploy, delete)
    error: chainward.yaml:8: `contains` needs `file` beside it
    error: chainward.yaml:11: expected a number, found `high`
    error: chainward.yaml:12: unknown strictness `hard` (expected one of: strict, advisory, permissive)
    error: chainward.yaml:13: invalid regular expression: found open group without closing ')'
    error: chainward.yaml:14: give either `steps` or `needs`, not both
    error: chainward.yaml:15: `id` is missing
    error: chainward.yaml:15: expected `true` or `false`, found `maybe`
    error: chainward.yaml:15: unknown tdd_mode `always` (expected one of: tdd, direct)
    error: chainward.yaml:16: version 2 of the format is not known (this chainward reads version 1; upgrade it)
    ");
}

#[test]
fn text_that_yaml_would_misread_is_explained() {
    let step =
        |text| native(&format!("workflows:\n w:\n  steps:\n  - id: a\n    {text}")).problems();
    assert_snapshot!(step("done:\n      if: !ready"), @"error: chainward.yaml:6: YAML reads this `!` as a tag (put text that starts with `!` in quotes)");
    assert_snapshot!(step("done:\n      file: **/*.md"), @"error: chainward.yaml:6: invalid YAML: while parsing node, found unknown anchor (put text that starts with `*` in quotes)");
    assert_snapshot!(step("instructions: Note: be brief"), @"error: chainward.yaml:5: invalid YAML: mapping values are not allowed in this context (check the indent, or put text that contains `: ` in quotes)");
    assert_snapshot!(step("id: b"), @"error: chainward.yaml:5: the key `id` is given twice");
    assert_snapshot!(native("gates:\n\t- write: docs").problems(), @"error: chainward.yaml:2: invalid YAML: tabs disallowed within this context (block indentation)");
    assert_snapshot!(native("test: a\n---\ntest: b").problems(), @"error: chainward.yaml:3: a second YAML document (remove the `---` above it)");
    assert_snapshot!(native("<<<<<<< HEAD\ntest: a\n=======\ntest: b\n>>>>>>> topic").problems(), @"error: chainward.yaml:1: a merge conflict is not resolved (keep one side, and remove the markers)");
}
