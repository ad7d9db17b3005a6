//! `skills`.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::Repo;

fn skill(description: &str) -> String {
    format!("---\ndescription: {description}\n---\n")
}

fn stocked() -> Repo {
    Repo::new()
        .file(".claude/skills/code-reviewer/SKILL.md", skill("Reads a diff and reports faults"))
        .file(".agents/skills/ship/SKILL.md", skill("Deploys once the reviews are in"))
        .home_file(".claude/skills/ideas/SKILL.md", skill("Brainstorming in a group, 头脑风暴"))
}

#[test]
fn lists_those_of_every_agent() {
    assert_snapshot!(stocked().run(["skills"]), @"
    code-reviewer  project  claude        Reads a diff and reports faults
    ideas          user     claude        Brainstorming in a group, 头脑风暴
    ship           project  codex,gemini  Deploys once the reviews are in
    ");
}

#[test]
fn searches_by_need_with_the_closest_first() {
    let repo = stocked();
    let names = |need| {
        let found = repo.run(["discover", "--json", need]).succeeds().json();
        found.as_array().unwrap().iter().map(|it| it["name"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(names("review"), ["code-reviewer", "ship"]);
    assert_eq!(names("code-review"), ["code-reviewer", "ship"]);
    assert_eq!(names("a skill to brainstorm in"), ["ideas"]);
    assert_eq!(names("风暴"), ["ideas"]);
    assert_snapshot!(repo.run(["skills", "translate"]), @"No installed skill fits. `chainward skills --web NEED` shows where to look.");
}

#[test]
fn local_as_json() {
    let repo = Repo::new().skill("tdd");
    let expected = json!([{
        "name": "tdd",
        "description": "The tdd skill",
        "path": repo.path(".claude/skills/tdd/SKILL.md"),
        "scope": "project",
        "agents": ["claude"],
    }]);
    assert_eq!(repo.run(["discover", "--local", "--format", "json"]).json(), expected);
}

#[test]
fn web_only_prints_searches() {
    assert_snapshot!(stocked().run(["skills", "--web", "release notes"]), @r#"
    npx skills find 'release notes'
    gh search code --filename SKILL.md 'release notes'
    /skill-find "release notes agent skill github"
    "#);
}
