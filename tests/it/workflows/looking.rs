//! `list`, `resolve`, `explain`, `graph` and `route`.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::Repo;

const CAPABILITIES: &str = "
workflows:
  documented-fix: {description: Fix it and write it down, match: [papercut], needs: [docs_updated]}
  impossible: {needs: [blessed]}
skills:
  tdd:
    provides: [test_written, test_green]
    gates:
      - {write: impl, until: {capability: test_written}, reason: Red first}
      - {intent: commit, until: {capability: test_green}}
  docs: {provides: [docs_updated], requires: [test_green], risk: low, done: {file: 'docs/**', changed: true}}
  wiki: {provides: [docs_updated], risk: high}
";

const LOOP: &str = r#"
workflows:
  ship:
    steps:
      - {id: build, name: 'Build <it> & "go"', done: {command: make}}
      - {id: check, next: [{if: "result == 'fail'", to: build}, {to: release}]}
      - {id: release, decision: {question: Ship?, options: [now, later]}}
"#;

#[test]
fn list_puts_own_workflows_first() {
    let repo = Repo::new().config(LOOP);
    assert_snapshot!(repo.run(["list"]), @"
    ship (strict, chainward.yaml:3)
      build, check, release

    bug-fix (strict, built in)
      Reproduce a fault in a test, then fix it
      debugging, tdd, quality-gate

    feature-development (strict, built in)
      Add behaviour, starting from a test for it
      brainstorm-idea, planning, tdd, execution, quality-gate, safe-deploy

    refactor (strict, built in)
      Change the structure and keep the behaviour
      restructure, quality-gate

    code-review (strict, built in)
      Judge a change, and test it before it leaves the machine
      code-review, quality-gate, safe-deploy

    new-project (strict, built in)
      Start software from nothing, with tests as soon as it has a runner
      project-bootstrap, planning, tdd, execution, quality-gate, safe-deploy

    content-launch (strict, built in)
      Write for an audience, and publish only when a person agrees
      content-factory, ads-tracker, cro-methodology
    ");
    assert_eq!(
        repo.run(["list", "--json"]).json()[0]["steps"],
        json!(["build", "check", "release"])
    );
}

#[test]
fn resolve_gives_the_chain_and_what_it_blocks() {
    let repo = Repo::new().config(CAPABILITIES);
    assert_snapshot!(repo.run(["resolve", "documented-fix"]), @"
    tdd -> docs
      commit: until test_green holds
      write_impl: Red first
    ");
    let json = repo.run(["resolve", "documented-fix", "--json"]).json();
    assert_eq!(json["chain"], json!(["tdd", "docs"]));
    assert_eq!(json["blocked_intents"]["write_impl"], "Red first");
    assert_eq!(json["warnings"], json!([]));
}

#[test]
fn resolve_fails_on_a_need_that_nothing_meets() {
    Repo::new()
        .config(CAPABILITIES)
        .run(["resolve", "impossible"])
        .fails("no skill provides `blessed`");
}

#[test]
fn a_mistyped_workflow_gets_a_suggestion() {
    for command in ["resolve", "explain", "graph", "mermaid"] {
        Repo::new().run([command, "bugfix"]).fails("did you mean `bug-fix`?");
    }
}

#[test]
fn explain_says_why_each_skill_was_chosen() {
    let repo = Repo::new().config(CAPABILITIES).skill("cm-tdd");
    assert_snapshot!(repo.run(["info", "documented-fix"]), @r#"
    documented-fix (strict, chainward.yaml:3)
    Fix it and write it down
    Starts on "papercut".

    Steps
      tdd (required)
        skill: tdd
        chosen: provides test_green
        done when: the tests pass
      docs (required)
        skill: docs (not installed)
        chosen: provides docs_updated; requires test_green; taken over wiki, at low risk and medium cost
        done when: docs/** is changed

    Gates
      deny writing impl files until test_written holds: Red first
      deny commit until test_green holds
    "#);
}

#[test]
fn explain_scores_the_steps_for_a_task() {
    let repo = Repo::new();
    let explain = ["explain", "feature-development", "add a cart and deploy it"];
    assert_snapshot!(repo.run(explain));
    let json = repo.run(explain.into_iter().chain(["--json"])).json();
    assert_eq!(
        (&json["steps"][0]["selected"], &json["steps"][5]["selected"]),
        (&json!(false), &json!(true))
    );
}

#[test]
fn graph_draws_in_five_notations() {
    let repo = Repo::new().config(LOOP);
    let formats = ["text", "mermaid", "dot", "plantuml", "svg"];
    let pictures =
        formats.map(|format| repo.run(["graph", "ship", "--format", format]).succeeds().stdout);
    assert_snapshot!(pictures.join("\n"));
    assert_eq!(repo.run(["mermaid", "ship"]).stdout, pictures[1]);
}

#[test]
fn graph_draws_capabilities() {
    let repo = Repo::new().config(CAPABILITIES);
    assert_snapshot!(repo.run(["graph", "documented-fix", "--capabilities"]), @"
    documented-fix
      test_written
        from tdd
      test_green
        from tdd
        -> docs_updated
      docs_updated
        from docs
    ");
    repo.run(["graph", "bug-fix", "--capabilities"]).fails("has no capabilities");
}

#[test]
fn route_names_the_workflow_and_starts_nothing() {
    let repo = Repo::new().config(CAPABILITIES);
    assert_eq!(
        repo.run(["route", "fix these papercuts", "--json"]).json(),
        json!({"workflow": "documented-fix", "mode": "immediate", "score": 1.0, "matched": ["papercut"]})
    );
    assert_eq!(
        repo.run(["route", "what is a papercut?", "--json"]).json(),
        json!({"workflow": null, "mode": "chat", "score": 0.0, "matched": []})
    );
    assert_snapshot!(repo.run(["route", "fix", "the", "login"]), @"bug-fix would start (score 3: fix)");
    assert!(!repo.path(".chainward").exists());
}
