use chainward_engine::{Strictness, Trigger};
use insta::assert_snapshot;

use crate::config::{Config, evidence, file};

fn chains(skills: &str, profiles: &str) -> Config {
    file("chains/skills.yaml", skills).and("chains/profiles.yaml", profiles)
}

const SKILLS: &str = "
    version: 1.0
    skills:
      - name: notes
        provides: [noted]
        requires: [test_green]
        artifacts: [{name: entry, type: marker_found, file: NEWS.md, pattern: '^- '}]
        tool_policy: {deny_until: {commit: {until: noted, reason: Write the entry}}}
      - name: red-green
        skill_path: red-green/SKILL.md
        provides: [test_written, test_green, tidy]
        artifacts: ['**/*_test.go']
        tool_policy:
          deny_until:
            write_impl: {until: test_written, reason: Test first}
            commit: {until: test_green, reason: Green first}
    ";

#[test]
fn a_profile_takes_the_place_of_a_built_in_workflow_and_each_gate_keeps_its_own_until() {
    let config =
        chains(SKILLS, "profiles: {name: bug-fix, capabilities_required: [test_written, noted]}");
    assert_eq!(config.problems(), "");
    assert_eq!(config.workflow("bug-fix").strictness, Strictness::Advisory);
    assert_snapshot!(config.outline("bug-fix"), @"
    bug-fix
      red-green
        until a test fails
        until the tests pass
        until **/*_test.go exists
        -> notes
      notes
        until NEWS.md exists and matches `^- `
        -> end
    chains/skills.yaml:14: deny write <impl> until test_written holds
    chains/skills.yaml:15: deny [Commit] until test_green holds
    chains/skills.yaml:7: deny [Commit] until noted holds
    ");
}

#[test]
fn each_skill_keeps_its_own_tier() {
    let skill = |tier| {
        let rules = "write_impl: {until: test_written}, write_docs: {until: test_green}";
        format!(
            "- {{name: {tier}, tier: {tier}, provides: {tier}, tool_policy: {{deny_until: {{{rules}}}}}}}\n"
        )
    };
    let skills = format!("skills:\n{}", ["none", "soft", "hard"].map(skill).concat());
    let config = chains(&skills, "profiles: {name: p, capabilities_required: [none, soft, hard]}");
    assert_snapshot!(config.outline("p"), @"
    p
      hard
        -> none
      none
        -> soft
      soft
        -> end
    chains/skills.yaml:4: deny write <impl> until test_written holds
    chains/skills.yaml:4: deny write <docs> until test_green holds
    chains/skills.yaml:3: deny write <impl> until test_written holds
    chains/skills.yaml:3: warn write <docs> until test_green holds
    ");
}

#[test]
fn the_four_types_of_requirement() {
    let config = file(
        "chains/profiles.yaml",
        "
        profiles:
          - name: p
            completion_requirements:
              - {name: a, type: file_exists, pattern: 'dist/*.tgz'}
              - {name: b, type: marker_found, file: 'notes[1].md', pattern: done}
              - {name: c, type: command_success, command: make check, expected_exit_code: 3}
              - {name: d, type: manual, description: Legal has read it}
        ",
    );
    assert_snapshot!(evidence(&config.workflow("p").finish), @r#"dist/*.tgz exists and notes\[1\].md exists and matches `done` and `make check` exits with 3 and a person approves "Legal has read it""#);
}

#[test]
fn plain_entries_match_whole_words_and_the_rest_stay_patterns() {
    let profiles = r"{default_profile: permissive, profiles: [
        {name: p, match: [fix, roll-back, 'NEWS\.md']}, {name: permissive, match: [anything]}]}";
    let policy = file("chains/profiles.yaml", profiles).policy();
    let expected = [
        Trigger::Words("fix".into()),
        Trigger::Words("roll-back".into()),
        Trigger::Regex(r"NEWS\.md".into()),
    ];
    assert_eq!(policy.workflows[0].triggers, expected);
    assert_eq!(policy.workflows[1].triggers, []);
    assert_eq!(policy.default_workflow.as_deref(), Some("permissive"));
}

#[test]
fn mistakes() {
    let config = chains(
        "
        skills:
          - {name: a, provides: built, conflicts: nobody, colour: red}
          - {name: a}
          - {name: b, provides: sent, tool_policy: {deny_until: {comit: {until: sent}}}}
          - {name: c, provides: seen, tool_policy: {deny_until: {push: {until: sean}}}}
          - {name: d, artifacts: {name: x, type: command_success}}
        ",
        "
        default_profile: relaxed
        profiles:
          - {name: p, match: 'c(++', capabilities_required: [biult, sent, seen]}
        ",
    );
    assert_snapshot!(config.problems(), @"
    error: chains/profiles.yaml:1: unknown workflow `relaxed` (expected one of: p, bug-fix, feature-development, refactor, code-review, new-project, content-launch)
    error: chains/profiles.yaml:3: no skill provides `biult` (did you mean `built`?)
    warning: chains/profiles.yaml:3: invalid regular expression, so it is read as plain text: uncounted repetition operator must be applied to a sub-expression
    warning: chains/skills.yaml:2: `a` conflicts with `nobody`, which is no skill here
    warning: chains/skills.yaml:2: unknown key `colour` (expected one of: name, skill_path, description, artifacts, provides, requires, conflicts, risk, cost, tier, tool_policy)
    error: chains/skills.yaml:3: a second skill named `a` (rename it; the one at chains/skills.yaml:2 is in use)
    error: chains/skills.yaml:4: unknown intent `comit` (did you mean `commit`?)
    error: chains/skills.yaml:5: dead end: this waits for `sean`, which is no capability of `p` (did you mean `seen`?)
    error: chains/skills.yaml:6: `command` is missing
    ");
}
