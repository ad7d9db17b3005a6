//! The report on which skills are there to be reused.

use insta::assert_snapshot;

use super::SHIP;
use crate::support::Repo;

const REPORT: &str = ".claude/skills/ship/reuse_report.json";

#[test]
fn names_what_is_installed_what_is_missing_and_what_comes_close() {
    let chain = "
        name: ship
        states:
          - {id: a, skill: tdd}
          - {id: b, skill: code-review}
          - {id: c, skill: 'powers:brainstorming'}
        nodes: {a: {required_skill_calls: [tdd, linting]}}";
    let repo =
        Repo::new().file("chain.yaml", chain).skill("cm-tdd").skill("linting").skill("pr-reviews");
    assert_snapshot!(repo.run(["generate", "ship", "--online-search"]), @r#"
    wrote   .claude/skills/ship/SKILL.md
    wrote   .claude/skills/ship/reuse_report.json

    ship has 50% of its skills. Missing:
      code-review: find it with `--online-search`, or write .claude/skills/code-review/SKILL.md; close to it: pr-reviews
      powers:brainstorming: install the plugin with `/plugin install powers`

    To find them:
      npx skills find code-review
      gh search code --filename SKILL.md code-review
      /skill-find "code-review agent skill github"
      npx skills find powers:brainstorming
      gh search code --filename SKILL.md powers:brainstorming
      /skill-find "powers:brainstorming agent skill github"
    "#);
    let report: serde_json::Value = serde_json::from_str(&repo.read(REPORT)).unwrap();
    assert_eq!(report["installed_skills"], serde_json::json!(["linting", "tdd"]));
    assert_eq!(
        report["missing_skills"],
        serde_json::json!(["code-review", "powers:brainstorming"])
    );
    assert_eq!(report["suggested_alternatives"]["code-review"], serde_json::json!(["pr-reviews"]));
    assert_eq!(report["reuse_rate"], 50);

    let repo = repo.skill("code-review");
    assert_eq!(repo.run(["generate", "ship", "--json"]).json()["reuse"][0]["reuse_rate"], 75);
    assert!(repo.read(REPORT).contains(r#""reuse_rate": 75"#));
}

#[test]
fn a_workflow_may_turn_it_off_and_the_flag_turns_it_on() {
    let repo = Repo::new().file("chain.yaml", format!("{SHIP}\nreuse_check: false"));
    repo.run(["generate", "ship"]).succeeds();
    assert!(!repo.path(REPORT).exists());
    repo.run(["generate", "ship", "--check-reuse"]).succeeds();
    assert!(repo.read(REPORT).contains(r#""reuse_rate": 100"#));
}
