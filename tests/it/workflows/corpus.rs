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
    let cases: Value = serde_json::from_slice(&fs::read(corpus("cases/chain.json")).unwrap()).unwrap();
    let (repo, profiles) = (real_config(), cases["profiles"].as_object().unwrap());
    assert_eq!(profiles.len(), 6);
    for (name, expected) in profiles {
        let resolved = repo.run(["resolve", name, "--json"]).succeeds().json();
        for key in ["chain", "blocked_intents", "warnings"] {
            assert_eq!(resolved[key], expected[key], "{key} of {name}");
        }
    }
}
