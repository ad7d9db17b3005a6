//! Other tools' own config files and documented examples.

use std::path::PathBuf;
use std::{env, fs};

use chainward_engine::Selector;
use chainward_formats::compile;
use serde_json::{Value, json};

use crate::config::{Config, file, listed};

fn read(path: &str) -> String {
    let corpus = PathBuf::from(env::var_os("CHAINWARD_CORPUS").expect("CHAINWARD_CORPUS is set"));
    fs::read_to_string(corpus.join(path)).unwrap()
}

fn chains(folder: &str) -> Config {
    let text = |name| read(&format!("data/chain/{folder}/{name}.yaml"));
    file("chains/skills.yaml", &text("skills")).and("chains/profiles.yaml", &text("profiles"))
}

#[test]
#[ignore = "needs the corpus"]
fn the_real_profiles_resolve_as_their_own_tool_resolves_them() {
    let cases: Value = serde_json::from_str(&read("cases/chain.json")).unwrap();
    let profiles = cases["profiles"].as_object().unwrap();
    assert_eq!(profiles.len(), 6);
    for (name, expected) in profiles {
        let workflow = chains("chains").workflow(name);
        let steps: Vec<_> = workflow.steps.iter().map(|step| &step.id).collect();
        assert_eq!(json!(steps), expected["chain"], "{name}");
        assert_eq!(json!(workflow.strictness), expected["strictness"], "{name}");

        let mut reasons: Vec<_> =
            workflow.gates.iter().map(|it| json!(it.cases[0].reason)).collect();
        let mut blocked: Vec<_> =
            expected["blocked_intents"].as_object().unwrap().values().cloned().collect();
        reasons.sort_by_key(Value::to_string);
        blocked.sort_by_key(Value::to_string);
        assert_eq!(reasons, blocked, "{name}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_only_fault_of_the_real_profiles_is_the_dead_end_in_tool_dev() {
    insta::assert_snapshot!(chains("chains").problems(), @"
    warning: chains/skills.yaml:8: `tdd` conflicts with `quick-fix`, which is no skill here
    error: chains/skills.yaml:58: dead end in `tool-dev`: `npm run build` succeeds only after writing a file, which this gate denies until tool_verified holds (gate `commit` instead, or narrow the gate to files that the evidence does not need)
    ");
    assert_eq!(chains("readme-example").problems(), "");
}

#[test]
#[ignore = "needs the corpus"]
fn the_real_skill_gate_rules() {
    let config = file(".claude/skill-gate.json", &read("data/skill-gate/skill-gate.json"));
    assert_eq!(config.problems(), "");
    let policy = config.policy();
    let gates = policy.gates.iter().filter(|it| !it.cases[0].source.is_built_in());
    let shape = |gate: &chainward_engine::Gate| {
        assert!(gate.cases.iter().all(|case| matches!(case.selector, Selector::Write(_))));
        (gate.cases.len(), gate.until.len())
    };
    assert_eq!(gates.map(shape).collect::<Vec<_>>(), [(2, 3), (2, 3), (2, 1)]);
}

/// The YAML on the generator's page, which has lost its fences: from a line that opens a section
/// to the next line of prose.
fn generator_snippets() -> Vec<String> {
    let (mut snippets, mut is_open) = (Vec::<String>::new(), false);
    for line in read("originals/generator.md").lines() {
        let is_key = |key: &str| key.chars().all(|c| c.is_ascii_lowercase() || c == '_');
        let opens = line.strip_suffix(':').is_some_and(is_key) || line.starts_with("- id:");
        if opens && !is_open {
            snippets.push(String::new());
        }
        is_open = opens || (is_open && (line.is_empty() || line.starts_with(' ')));
        if is_open {
            snippets.last_mut().unwrap().extend([line, "\n"]);
        }
    }
    snippets
}

#[test]
#[ignore = "needs the corpus"]
fn every_snippet_of_the_generator_is_read_with_no_remark() {
    let snippets = generator_snippets();
    assert_eq!(snippets.len(), 14);
    for snippet in snippets {
        // One snippet shows two alternatives for `next` in the same state.
        let snippet = snippet.replace("next: design            #", "#");
        let text = if snippet.starts_with('-') {
            format!("states:\n{snippet}")
        } else if snippet.starts_with("chain:") || snippet.starts_with("states:") {
            snippet
        } else {
            format!("states: [{{id: build}}, {{id: verify}}]\n{snippet}")
        };
        let config = file("chain.yaml", &text);
        let compiled = compile(&config.inputs());
        assert_eq!(listed(&compiled.problems), "", "{text}");
        assert_eq!(compiled.policy.workflows[0].source.file, "chain.yaml");
        if text.contains("feature-workflow") {
            assert_eq!(config.problems(), "");
        }
    }
}
