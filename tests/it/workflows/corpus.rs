//! The configuration that ships with `@4meta5/chain`, read in place.

use std::fs;

use serde_json::Value;

use super::Walk;
use crate::support::{Repo, corpus};

fn real_config() -> Repo {
    ["chains/skills.yaml", "chains/profiles.yaml"].into_iter().fold(Repo::new(), |repo, path| {
        repo.file(path, fs::read(corpus("data/chain").join(path)).unwrap())
    })
}

#[test]
#[ignore = "needs CHAINWARD_CORPUS"]
fn every_profile_resolves_as_in_the_original() {
    let cases: Value =
        serde_json::from_slice(&fs::read(corpus("cases/chain.json")).unwrap()).unwrap();
    let (repo, profiles) = (real_config(), cases["profiles"].as_object().unwrap());
    assert_eq!(profiles.len(), 6);
    for (name, expected) in profiles {
        let resolved = repo.run(["resolve", name, "--json"]).succeeds().json();
        for key in ["chain", "blocked_intents", "warnings"] {
            assert_eq!(resolved[key], expected[key], "{key} of {name}");
        }
    }
}

#[test]
#[ignore = "needs CHAINWARD_CORPUS"]
fn prompts_start_the_profile_that_was_meant() {
    let cases: Value =
        serde_json::from_slice(&fs::read(corpus("cases/chain.json")).unwrap()).unwrap();
    let repo = real_config();
    let misrouted = cases["prompts"].as_array().unwrap().iter().filter_map(|case| {
        let prompt = case["prompt"].as_str().unwrap();
        (repo.run(["route", prompt, "--json"]).json()["workflow"] != case["intended"])
            .then_some(prompt)
    });
    // A tie between "fix" and "readme" goes to the higher priority, as in the original.
    assert_eq!(misrouted.collect::<Vec<_>>(), ["fix a typo in the readme"]);
}

#[test]
#[ignore = "needs CHAINWARD_CORPUS and npm"]
fn its_bug_fix_is_walked_to_the_end_through_the_hook() {
    let repo = real_config()
        .file("package.json", r#"{"type": "module", "scripts": {"test": "vitest run --globals"}}"#)
        .file(".gitignore", "node_modules\n")
        .file("src/add.ts", "export const add = (a: number, b: number) => a - b;\n")
        .file("PLAN.md", "- [ ] fix add\n")
        .commit();
    let session = repo.session();
    session.prompt("fix the bug in add").says("tdd");
    session.edit("src/add.ts", "a - b", "a + b").refused("TDD RED");
    let test = "import { add } from './add';\ntest('adds', () => expect(add(1, 2)).toBe(3));\n";
    session.write("src/add.test.ts", test).passes();
    session.bash("npm test").passes().exits(1);
    session.judge("git commit -am fix").refused("TDD GREEN");
    session.edit("src/add.ts", "a - b", "a + b").passes();
    session.bash("npm test").succeeds();
    session.judge("git commit -am fix").passes();
    session.stop().refused("PLAN.md");
    session.edit("PLAN.md", "[ ]", "[x]").passes();
    session.stop().refused("test-skill-");
    session.order("verify");
    session.stop().passes().notifies("complete");
    assert_eq!(
        session.trail(),
        "completed: tdd=observed doc-maintenance=observed repo-hygiene=observed"
    );
}
