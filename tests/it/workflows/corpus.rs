//! The configuration that ships with `@4meta5/chain`, read in place.

use std::fs;

use serde_json::Value;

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
