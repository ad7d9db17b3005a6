use insta::assert_snapshot;

use crate::config::{Config, file};

fn rules(text: &str) -> Config {
    file(".claude/skill-gate.json", text)
}

#[test]
fn path_gates_and_tool_gates() {
    let config = rules(
        r#"
        {
          "$schema": "./schema.json",
          "ignore": ["vendor/", ".generated."],
          "gates": [
            {"match": "**/*.{ts,tsx}", "skills": ["style", "testing"]},
            {"match": "*.md", "skills": ["prose"]}
          ],
          "tools": [
            {"tool": "mcp__crm__save", "skills": ["crm"], "references": ["crm/fields.md"]},
            {"tool": "mcp__crm__drop", "references": ["crm/retention.md"]}
          ]
        }
        "#,
    );
    assert_eq!(config.problems(), "");
    assert_snapshot!(config.gates(), @r#"
    .claude/skill-gate.json:5: deny write **/*.{ts,tsx}, allow write Containing("vendor/") Containing(".generated.") until the skill style is loaded and the skill testing is loaded
    .claude/skill-gate.json:6: deny write *.md, allow write Containing("vendor/") Containing(".generated.") until the skill prose is loaded
    .claude/skill-gate.json:9: deny tool mcp__crm__save until the skill crm is loaded and .claude/skills/crm/fields.md is read
    .claude/skill-gate.json:10: deny tool mcp__crm__drop until .claude/skills/crm/retention.md is read
    "#);
}

#[test]
fn json_escapes_and_tabs_are_read_as_json_reads_them() {
    let text =
        "{\n\t\"gates\":[{\"match\":\"docs\\/\\ud83d\\ude80\\u00e9*\",\t\"skills\":[\"a\"]}]}";
    assert_snapshot!(rules(text).gates(), @".claude/skill-gate.json:2: deny write docs/🚀é* until the skill a is loaded");
}

#[test]
fn an_empty_list_of_gates_is_valid() {
    assert_eq!(rules(r#"{"gates": []}"#).gates(), "");
}

#[test]
fn broken_json_is_not_taken_for_yaml() {
    assert_snapshot!(rules("{\n\"gates\": [],\n}").problems(), @"error: .claude/skill-gate.json:3: invalid JSON: key must be a string (JSON takes no comments, and no comma before a closing bracket)");
}

#[test]
fn mistakes() {
    let config = rules(
        r#"
        {
          "gates": [
            {"match": "*.md", "skills": []},
            {"skills": ["a"], "note": "x"},
            {"match": "*.+(js|ts)", "skills": ["a"]}
          ],
          "tools": [{"tool": "x", "references": ["../secret.md"]}]
        }
        "#,
    );
    assert_snapshot!(config.problems(), @"
    error: .claude/skill-gate.json:3: this gate asks for nothing (name something in `skills`)
    error: .claude/skill-gate.json:4: `match` is missing
    warning: .claude/skill-gate.json:4: unknown key `note` (expected one of: match, skills)
    error: .claude/skill-gate.json:5: extended globs are not supported (write alternatives in braces, as in `*.{ts,tsx}`)
    error: .claude/skill-gate.json:7: a reference must be a path below `.claude/skills/`
    ");
    assert_snapshot!(rules(r#"{"gate": []}"#).problems(), @"
    error: .claude/skill-gate.json:1: `gates` is missing
    warning: .claude/skill-gate.json:1: unknown key `gate` (did you mean `gates`?)
    ");
    assert_snapshot!(rules("[1]").problems(), @"error: .claude/skill-gate.json:1: expected `key: value` pairs, found a list");
}
