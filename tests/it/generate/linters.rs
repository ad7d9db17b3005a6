//! Generated skills and the schemas before outside checkers, which `.ci/install-linters` installs.

use std::path::Path;
use std::{env, fs};

use super::{AWKWARD, full_project};
use crate::support::{Output, Repo};
use crate::validate::{documented_configs, example_chains, in_source};

const BUILT_IN: [&str; 6] =
    ["bug-fix", "feature-development", "refactor", "code-review", "new-project", "content-launch"];

fn lint(repo: &Repo, program: &str, args: &[&str]) -> Output {
    let tools = env::var_os("CHAINWARD_TOOLS").expect("CHAINWARD_TOOLS is not set");
    repo.output(repo.command(Path::new(&tools).join("linters/bin").join(program)).args(args), "")
}

#[test]
#[ignore = "needs the linters"]
fn generated_skills_pass_agnix_and_the_reference_validator() {
    for language in ["en", "zh-CN"] {
        let repo = full_project().file("chain.yaml", AWKWARD).file("发布.yaml", "states: {id: 一}");
        let chains = example_chains();
        let files = chains.iter().map(|path| path.to_str().unwrap());
        let own = ["chainward.yaml", "release", "chain.yaml", "发布.yaml"];
        for source in files.chain(BUILT_IN).chain(own) {
            repo.run(["generate", source, "--scripts", "--language", language]).succeeds();
        }
        let skills: Vec<_> = fs::read_dir(repo.path(".claude/skills")).unwrap().flatten().collect();
        assert_eq!(skills.len(), 15);
        for skill in skills {
            lint(&repo, "agentskills", &["validate", skill.path().to_str().unwrap()]).succeeds();
        }
        let report = lint(&repo, "agnix", &["--format", "json", "."]).succeeds().json();
        assert_eq!(report["summary"]["errors"], 0);
        assert!(report["files_checked"].as_u64() >= Some(15), "{report}");

        repo.write(".claude/skills/faulty/SKILL.md", "---\nname: [\n---\n");
        lint(&repo, "agnix", &["."]).exits(1);
    }
}

/// Whether the schema of a format takes all of these texts.
fn fits(format: &str, texts: &[String]) -> Output {
    let repo = Repo::without_git();
    repo.write("schema.json", repo.run(["schema", format]).stdout);
    let names: Vec<_> = (0..texts.len()).map(|number| format!("{number}.yaml")).collect();
    names.iter().zip(texts).for_each(|(name, text)| repo.write(name, text));
    let args = ["--schemafile", "schema.json"].into_iter().chain(names.iter().map(|name| &**name));
    lint(&repo, "check-jsonschema", &args.collect::<Vec<_>>())
}

#[test]
#[ignore = "needs the linters"]
fn the_schemas_take_what_the_reader_takes() {
    let read = |path: &Path| fs::read_to_string(path).unwrap();
    let untidy = [
        "",
        "version: 1.0\ntest:\npaths:\nskills: {}\nworkflows: []",
        "gates: {write: docs, until: {skill: a}, action: Deny}",
        "gates: [{name: a, tool: x, action: off}, ~]",
        "workflows: {a: {priority: '2.5', retries: '2', steps: {id: 1, end: yes}}, refactor: ~}",
    ];
    for text in untidy {
        Repo::without_git().config(text).run(["validate"]).succeeds();
    }
    let files = [
        "examples/full-project/chainward.yaml",
        "crates/formats/tests/fixtures/chainward.yaml",
        "crates/formats/src/built_in/workflows.yaml",
    ];
    let mut native: Vec<_> = files.iter().map(|path| read(&in_source(path))).collect();
    native.extend(untidy.map(String::from));
    let mut chains: Vec<_> = example_chains().iter().map(|path| read(path)).collect();
    for (_, name, text) in documented_configs() {
        match &*name {
            "chainward.yaml" | "chainward.local.yaml" => native.push(text),
            name if name.ends_with("chain.yaml") => chains.push(text),
            _ => {}
        }
    }
    fits("chainward", &native).succeeds();
    fits("chain", &chains).succeeds();
}

#[test]
#[ignore = "needs the linters"]
fn the_schemas_refuse_unknown_keys_and_words() {
    for (format, text) in [
        ("chainward", "gate: []"),
        ("chainward", "gates: [{write: docs, until: {skil: a}}]"),
        ("chainward", "workflows: {w: {steps: [{id: a, next: [{to: b, when: c}]}]}}"),
        ("chainward", "workflows: {w: {strictness: hard}}"),
        ("chain", "chain: {states: [{name: a}]}"),
    ] {
        fits(format, &[text.to_owned()]).fails("Schema validation errors");
    }
}
