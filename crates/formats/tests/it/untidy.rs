//! Config as people save it.

use std::fs;

use chainward_engine::Policy;
use chainward_formats::{Inputs, UserFiles, compile};

use insta::assert_snapshot;

use crate::config::{file, listed, native, without_places};

const FILES: [(&str, &str); 6] = [
    (".ccchain.conf", "allow git\n  args:\n    ^push: ask \"Un café?\"\n"),
    ("chainward.yaml", include_str!("../fixtures/chainward.yaml")),
    ("chain.yaml", "states:\n  - id: 设计\n    description: |\n      Un café.\n      Two.\n"),
    ("chains/skills.yaml", "skills:\n  - name: a\n    provides: [x]\n"),
    ("chains/profiles.yaml", "profiles:\n  - name: p\n    capabilities_required: [x]\n"),
    (".claude/skill-gate.json", "{\n\"gates\": [{\"match\": \"*.md\", \"skills\": [\"é\"]}]\n}\n"),
];

fn saved(save: impl Fn(&str) -> Vec<u8>) -> Policy {
    let root = tempfile::tempdir().unwrap();
    for (name, text) in FILES {
        let path = root.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, save(text)).unwrap();
    }
    let compiled = compile(&Inputs::gather(root.path(), &UserFiles::default()));
    assert_eq!(listed(&compiled.problems), "");
    compiled.policy
}

#[test]
fn encodings_and_line_endings_change_nothing_not_even_a_line_number() {
    let clean = saved(|text| text.into());
    let utf16 =
        |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(saved(|text| format!("\u{feff}{text}").into()), clean);
    assert_eq!(saved(|text| text.replace('\n', "\r\n").into()), clean);
    assert_eq!(saved(|text| text.replace('\n', "\r").into()), clean);
    assert_eq!(saved(utf16), clean);
}

#[test]
fn other_spellings_of_the_same_file() {
    let clean = without_places(&native("gates: [{write: [docs], until: [{skill: [a]}]}]").policy());
    for text in [
        "gates: {write: docs, until: {skill: a}}",
        "version: 1.0\ngates: {write: docs, until: {skill: a}}",
        "# yaml-language-server: $schema=s.json\n---\ngates: {write: docs, until: {skill: a}}\n...",
        "$schema: s.json\ngates: {write: docs, until: {skill: a}}",
        "test:\npaths:\nskills: {}\nworkflows: []\ngates: {write: docs, until: {skill: a}}",
        "gates:\n- write: docs\n  until: {skill: a}\n  action: Deny\n-\n",
        "gates: {<<: {write: docs, until: {skill: b}}, until: {skill: a}}",
        r#"{"gates": [{"write": "docs", "until": {"skill": "a"}}]}"#,
    ] {
        assert_eq!(without_places(&native(text).policy()), clean, "{text}");
    }
}

#[test]
fn words_that_yaml_takes_for_other_things_stay_text() {
    let config = native(
        "workflows: {2024: {steps: {id: 1.10, decision: {question: Q, options: [yes, no]}}}}",
    );
    let step = config.workflow("2024").steps.remove(0);
    assert_eq!(step.id, "1.10");
    assert_eq!(step.decision.unwrap().options, ["yes", "no"]);
}

#[test]
fn what_pasting_leaves_behind_is_named() {
    assert_snapshot!(native("```yaml\ntest: a\n```").problems(), @"error: chainward.yaml:1: this is a Markdown code fence (remove it, and the one that closes it)");
    assert_snapshot!(native("test:\u{a0}a\npacks: []").problems(), @"error: chainward.yaml:1: this line has a no-break space (type a plain space in its place)");
    assert_snapshot!(native("gates:\n  - write: “**/*.md”").problems(), @"error: chainward.yaml:2: these quotes are curly (use straight quotes, or they become part of the text)");
    assert_eq!(native("gates: {write: docs, reason: '“Ask first”'}").problems(), "");
    let rules = |text| file(".claude/skill-gate.json", text).problems();
    assert_snapshot!(rules("```json\n{}\n```"), @"error: .claude/skill-gate.json:1: this is a Markdown code fence (remove it, and the one that closes it)");
    assert_snapshot!(rules("\n"), @"warning: .claude/skill-gate.json:1: the file is empty, so it gates nothing");
}
