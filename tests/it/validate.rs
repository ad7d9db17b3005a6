//! `validate` and `schema`, and the examples that ship with the project.

use std::fs;
use std::path::{Path, PathBuf};

use insta::assert_snapshot;

use crate::support::Repo;

const FAULTY: &str = "gates:\n  - {write: docs, untill: {skill: prose}}\n\
    workflows:\n  ship:\n    steps: [{id: tag, skill: tagging}]\n";

pub fn in_source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The example files that hold one workflow each.
pub fn example_chains() -> [PathBuf; 4] {
    ["simple-linear", "comet-lite", "preset-workflow", "conditional-workflow"]
        .map(|name| in_source(&format!("examples/{name}.yaml")))
}

#[test]
fn every_problem_is_shown_with_its_line() {
    assert_snapshot!(Repo::new().config(FAULTY).run(["validate"]), @"
    error: unknown key `untill`
     --> chainward.yaml:2:19
      |
    2 |   - {write: docs, untill: {skill: prose}}
      |                   ^^^^^^
      |
      = help: did you mean `until`?

    warning: the skill `tagging` is not installed
     --> chainward.yaml:5:13
      |
    5 |     steps: [{id: tag, skill: tagging}]
      |             ^^^
      |
      = help: until it is, nothing waits for it

    Not valid, 1 error, 1 warning: chainward.yaml
    --- exit 1
    ");
}

#[test]
fn as_json() {
    let output = Repo::new().config(FAULTY).skill("tagging").run(["check", "--json"]).exits(1);
    assert_snapshot!(format!("{:#}", output.json()), @r#"
    {
      "valid": false,
      "files": [
        "chainward.yaml"
      ],
      "errors": [
        {
          "file": "chainward.yaml",
          "line": 2,
          "column": 19,
          "message": "unknown key `untill`",
          "help": "did you mean `until`?",
          "snippet": "error: unknown key `untill`\n --> chainward.yaml:2:19\n  |\n2 |   - {write: docs, untill: {skill: prose}}\n  |                   ^^^^^^\n  |\n  = help: did you mean `until`?"
        }
      ],
      "warnings": []
    }
    "#);
}

#[test]
fn warnings_fail_only_a_strict_check() {
    let repo = Repo::new().config("gates: {write: docs, until: {skill: prose}}");
    repo.run(["validate"]).succeeds().prints("Valid, 1 warning: chainward.yaml");
    repo.run(["validate", "--strict"]).fails("the skill `prose` is not installed");
    assert_snapshot!(repo.skill("prose").run(["validate", "--strict"]), @"Valid: chainward.yaml");
}

#[test]
fn a_reference_that_does_not_exist_is_pointed_out() {
    let rules = r#"{"gates": [], "tools": [{"tool": "save", "references": ["crm/fields.md"]}]}"#;
    let repo = Repo::new().file(".claude/skill-gate.json", rules);
    repo.run(["validate"]).succeeds().prints(".claude/skills/crm/fields.md does not exist");
    repo.file(".claude/skills/crm/fields.md", "").run(["validate", "--strict"]).succeeds();
}

#[test]
fn all_layers_are_checked_from_any_folder() {
    let repo = Repo::new()
        .config("")
        .file("src/a.py", "")
        .home_file(".config/chainward/config.yaml", "tset: pytest");
    repo.at("src").run(["validate"]).fails("config.yaml:1:1");
}

#[test]
fn a_misnamed_file_is_pointed_out() {
    assert_snapshot!(Repo::new().file("chainward.yml", "").run(["validate"]), @"
    warning: this file is not read
    --> chainward.yml:1
     = help: name it chainward.yaml

    There is no config here, so nothing is gated. `chainward init` writes one.
    ");
}

#[test]
fn a_file_or_a_folder_is_checked_on_its_own() {
    let repo = Repo::new()
        .config("broken: [")
        .file("draft.yml", "states: [{id: a, next: b}]")
        .file("team/skills.yaml", "skills: {name: a, provides: x}")
        .file("team/profiles.yaml", "profiles: {name: p, capabilities_required: x}");
    repo.run(["validate", "draft.yml"]).fails("unknown step `b`").prints("--> draft.yml:1:");
    repo.run(["validate", "team"]).succeeds();
    repo.run(["validate", "team/profiles.yaml"]).succeeds();
    repo.run(["validate", "gone.yaml"]).fails("there is no such file");
    repo.run(["validate", ".git"]).exits(2).prints("holds no config file");
}

#[test]
fn a_line_cannot_drive_the_terminal() {
    let repo = Repo::new().config("\"a\\e[2J\": 1 # \u{202e}").env("CLICOLOR_FORCE", "1");
    let shown = repo.run(["validate"]).fails("unknown key").stdout;
    assert!(!shown.contains("\x1b[2J") && !shown.contains('\u{202e}'), "{shown:?}");
}

#[test]
fn the_examples_are_valid() {
    let repo = Repo::new();
    for path in example_chains() {
        repo.run(["validate", path.to_str().unwrap()]).succeeds();
    }
    let project = in_source("examples/full-project");
    let found =
        repo.skill("sql-style").skill("write-docs").run(["validate", project.to_str().unwrap()]);
    assert_snapshot!(found, @"Valid: .ccchain.conf, .claude/skill-gate.json, chains/release.chain.yaml, chainward.yaml");
}

/// The `yaml` blocks of the README and the docs, each with its page. A block whose first line is a
/// comment with a file's name is that file, and any other is `chainward.yaml`.
pub fn documented_configs() -> Vec<(PathBuf, String, String)> {
    let docs = fs::read_dir(in_source("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    let mut configs = Vec::new();
    for page in pages.chain([in_source("README.md")]) {
        for block in fs::read_to_string(&page).unwrap().split("```yaml\n").skip(1) {
            let text = block.split("```").next().unwrap();
            let named = text.lines().next().unwrap().strip_prefix("# ");
            let name = named.filter(|name| chainward_formats::is_config(name));
            configs.push((page.clone(), name.unwrap_or("chainward.yaml").into(), text.into()));
        }
    }
    configs
}

#[test]
fn every_config_in_the_docs_is_valid() {
    let configs = documented_configs();
    assert!(configs.len() >= 8);
    for (page, name, text) in &configs {
        let is_companion = |name: &str| ["chains/skills.yaml", "chain.yaml"].contains(&name);
        let companions = configs.iter().filter(|it| it.0 == *page && is_companion(&it.1));
        let repo = companions.fold(Repo::without_git(), |repo, it| repo.file(&it.1, &it.2));
        let found = repo.file(name, text).run(["validate", "--json"]).json();
        let warnings = found["warnings"].as_array().unwrap().iter();
        let mut warnings = warnings.map(|warning| warning["message"].as_str().unwrap());
        let is_clean = found["valid"] == true
            && warnings.all(|it| it.ends_with("not installed") || it.ends_with("not exist"));
        assert!(is_clean, "{}:\n{text}\n{found:#}", page.display());
    }
}

#[test]
fn schemas() {
    let repo = Repo::new();
    assert_eq!(repo.run(["schema"]).succeeds().json()["title"], "chainward.yaml");
    assert_eq!(repo.run(["schema", "chain", "--json"]).succeeds().json()["title"], "chain.yaml");
}
