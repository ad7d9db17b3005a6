//! Which files are written, and when none is.

use insta::assert_snapshot;

use super::{SHIP, SHIP_SKILL, full_project};
use crate::support::Repo;

fn generated() -> Repo {
    let repo = Repo::new().file("chain.yaml", SHIP);
    repo.run(["generate", "ship"]).succeeds();
    repo
}

#[test]
fn a_second_run_changes_nothing() {
    let repo = Repo::new().file("chain.yaml", SHIP);
    assert_snapshot!(repo.run(["generate", "chain.yaml"]), @"
    wrote   .claude/skills/ship/SKILL.md
    wrote   .claude/skills/ship/reuse_report.json
    ");
    assert_snapshot!(repo.run(["generate", "ship"]), @"
    current .claude/skills/ship/SKILL.md
    current .claude/skills/ship/reuse_report.json
    ");
}

#[test]
fn the_folder_follows_the_agent_or_is_given() {
    let repo = full_project();
    repo.run(["generate", "release", "--agent", "gemini"])
        .prints(".agents/skills/release/SKILL.md");
    repo.run(["generate", "release", "out"]).prints("wrote   out/SKILL.md");
    let several = repo.run(["generate", "chainward.yaml", "all"]);
    several.prints("all/schema-change/SKILL.md").prints("all/documented-feature/SKILL.md");
}

#[test]
fn check_fails_on_a_stale_skill_and_writes_nothing() {
    let repo = generated();
    repo.run(["generate", "--check"]).succeeds();
    let before = repo.read(SHIP_SKILL);
    repo.write("chain.yaml", SHIP.replace("tell", "announce"));
    assert_snapshot!(repo.run(["generate", "ship", "--check"]), @"
    stale   .claude/skills/ship/SKILL.md
    Run this again without --check.
    --- exit 1
    ");
    assert_snapshot!(repo.run(["generate", "--check", "--json"]), @r#"
    {"ok":false,"files":[{"path":".claude/skills/ship/SKILL.md","found":"stale","written":false}],"reuse":[],"searches":[]}
    --- exit 1
    "#);
    assert_eq!(repo.read(SHIP_SKILL), before);
    repo.run(["generate"]).succeeds();
    repo.run(["generate", "--check"]).succeeds();
}

#[test]
fn check_fails_on_a_skill_that_is_missing_or_has_lost_its_workflow() {
    let repo = generated();
    repo.run(["generate", "bug-fix", "--check"]).fails("missing");
    repo.write("chain.yaml", "");
    repo.run(["generate", "--check"]).fails("ship is named for no workflow");
}

#[test]
fn check_passes_in_another_checkout_with_other_line_ends_and_skills() {
    let repo = Repo::new().file("chain.yaml", SHIP.replace("id: tag", "id: tag, skill: tags"));
    repo.run(["generate", "ship"]).succeeds();
    repo.write(SHIP_SKILL, format!("\u{feff}{}", repo.read(SHIP_SKILL).replace('\n', "\r\n")));
    repo.skill("tags").run(["generate", "--check"]).succeeds();
}

#[test]
fn a_skill_keeps_its_language_and_its_scripts() {
    let repo = Repo::new().file("chain.yaml", SHIP);
    repo.run(["generate", "ship", "--language", "zh-CN", "--scripts"]).succeeds();
    assert_snapshot!(repo.run(["generate", "--check"]), @"
    current .claude/skills/ship/SKILL.md
    current .claude/skills/ship/scripts/ship-state.sh
    current .claude/skills/ship/scripts/ship-guard.sh
    current .claude/skills/ship/scripts/ship-handoff.sh
    ");
}

#[test]
fn what_a_person_wrote_is_overwritten_only_by_force() {
    let edited = generated();
    edited.write(SHIP_SKILL, edited.read(SHIP_SKILL).replace("Ships", "Sends"));
    let appended = generated();
    appended.write(SHIP_SKILL, appended.read(SHIP_SKILL) + "My notes\n");
    let foreign = Repo::new().file("chain.yaml", SHIP).skill("ship");
    for (repo, why) in
        [(edited, "was edited"), (appended, "was edited"), (foreign, "was not written")]
    {
        let before = repo.read(SHIP_SKILL);
        repo.run(["generate", "ship", "--scripts"]).fails(why);
        assert_eq!(repo.read(SHIP_SKILL), before);
        assert!(!repo.path(".claude/skills/ship/scripts").exists());
        repo.run(["generate", "ship", "--force"]).succeeds();
        repo.run(["generate", "ship", "--check"]).succeeds();
    }
}

#[test]
fn a_file_outside_the_config_becomes_startable_and_follows_its_source() {
    let repo = Repo::new().file("drafts/My Flow.yml", "states: [{id: a}]");
    assert_snapshot!(repo.run(["generate", "drafts/My Flow.yml"]), @"
    wrote   chains/My Flow.chain.yaml
    wrote   .claude/skills/my-flow/SKILL.md
    wrote   .claude/skills/my-flow/reuse_report.json
    ");
    repo.run(["generate", "My Flow", "--check"]).succeeds();

    repo.write("drafts/My Flow.yml", "states: [{id: b}]");
    repo.run(["generate", "drafts/My Flow.yml", "--check"]).fails("stale   chains/");
    repo.run(["generate", "drafts/My Flow.yml"]).succeeds();
    assert_eq!(repo.run(["start", "My Flow", "a task", "--json"]).succeeds().json()["step"], "b");
}

#[test]
fn so_does_a_native_file() {
    let repo = Repo::new().file("w.yaml", "workflows: {w: {needs: x}}\nskills: {s: {provides: x}}");
    repo.run(["generate", "w.yaml"]).succeeds().prints("chains/w.chain.yaml");
    assert_eq!(repo.run(["start", "w", "a task", "--json"]).succeeds().json()["step"], "s");
}

#[test]
fn an_outside_file_does_not_quietly_take_the_place_of_a_workflow() {
    let repo =
        generated().file("lax.yaml", SHIP.replace("ship", "bug-fix")).file("twin.yaml", SHIP);
    assert_snapshot!(repo.run(["generate", "lax.yaml"]), @"
    --- stderr
    error: this would change the workflow `bug-fix`; rename yours, or pass --force
    --- exit 1
    ");
    repo.run(["generate", "twin.yaml", "--force"]).fails("a second workflow named `ship`");

    let agent = repo.clone().env("CLAUDECODE", "1").file("new.yaml", SHIP.replace("ship", "new"));
    agent.run(["generate", "lax.yaml", "--force"]).fails("ask the user");
    agent.run(["generate", "new.yaml"]).succeeds();
    repo.run(["generate", "lax.yaml", "--force"]).succeeds();
}

#[test]
fn a_faulty_workflow_gives_no_skill_and_holds_up_no_other() {
    let repo =
        Repo::new().file("chain.yaml", SHIP).config("workflows: {w: {steps: {id: a, next: b}}}");
    assert_snapshot!(repo.run(["generate", "w"]), @"
    --- stderr
    error: the workflow is not valid

    error: unknown step `b`
     --> chainward.yaml:1:38
      |
    1 | workflows: {w: {steps: {id: a, next: b}}}
      |                                      ^
      |
      = help: did you mean `a`?
    --- exit 1
    ");
    assert!(!repo.path(".claude").exists());
    repo.run(["generate", "ship"]).succeeds();
}

#[test]
fn what_is_no_workflow() {
    let repo = Repo::new().file("empty.yaml", "").file("bad.yaml", "states: [");
    assert_snapshot!(repo.run(["generate", "bugfix"]), @"
    --- stderr
    error: unknown workflow or file `bugfix`; did you mean `bug-fix`?
    --- exit 1
    ");
    repo.run(["generate", "empty.yaml"]).fails("defines no workflow");
    repo.run(["generate", "bad.yaml"]).fails("invalid YAML");
    repo.run(["generate"]).exits(2).prints("name a workflow");
}
