//! `generate`.

mod files;
mod linters;
mod reuse;
mod text;
mod walks;

use std::fs;

use crate::support::Repo;
use crate::validate::in_source;

const SHIP: &str = "chain: {name: ship, description: Ships, states: [{id: tag}, {id: tell}]}";
const SHIP_SKILL: &str = ".claude/skills/ship/SKILL.md";

/// A workflow in which every name and text is also markup in some language.
const AWKWARD: &str = r#"
chain:
  name: "it's: a \"b\" | $(touch x)\n`y`"
  description: "Use when: \"a\" # b\n---\nname: c"
  states:
    - id: "a|b"
      name: "<b>*c*</b>\n# d"
      skill: "p:q|r"
      description: "1. !`touch x` [e](f) $ARGUMENTS @g"
      done: {command: "a | b !", claim: "it's $1"}
      decision_point: {question: "是否_继续_?", options: ["yes, go", "`no`"]}
"#;

/// A repository with the example project's config.
fn full_project() -> Repo {
    ["chainward.yaml", "chains/release.chain.yaml"].iter().fold(Repo::new(), |repo, name| {
        repo.file(name, fs::read(in_source("examples/full-project").join(name)).unwrap())
    })
}
