//! `eval`, `audit`, `log` and `suggest`.

use insta::assert_snapshot;
use serde_json::json;

use super::{assert_actions, busy_repo};
use crate::support::Repo;

const CONF: &str = "\
template careful
  |
    deny sh \"Read it first\"
allow curl
  next: careful
  args:
    -o: ask
";

fn repo() -> Repo {
    Repo::new().file(".ccchain.conf", CONF).commit()
}

#[test]
fn eval_names_the_rule_exits_0_and_records_nothing() {
    let repo = Repo::new().config("gates:\n  - {run: make ship, reason: Use CI}").commit();
    assert_eq!(
        repo.run(["eval", "sudo make -j4 ship"]).succeeds().json(),
        json!({
            "action": "deny",
            "message": "chainward: `make -j4 ship` is refused (chainward.yaml:2).\nUse CI.",
            "source": "chainward.yaml:2",
        })
    );
    assert_eq!(repo.run(["eval", "make"]).succeeds().json()["action"], "allow");
    assert_eq!(repo.run(["log", "--json"]).json(), json!([]));
}

#[test]
fn a_bad_line_of_a_batch_gets_an_answer_of_its_own() {
    let input = "\u{feff}{\"command\": \"jq\"}\r\n\r\nls\r\n{\"command\": \"\", \"id\": 1}";
    assert_snapshot!(repo().pipe(["eval", "--batch"], input), @r#"
    {"action":"ask","message":"chainward: `jq` needs a person's approval (.ccchain.conf:1).\nNo rule covers this.","source":".ccchain.conf:1"}
    {"error":"input line 3 is not {\"command\": TEXT}: expected value at line 1 column 1"}
    {"action":"allow","message":null,"source":null}
    --- exit 1
    "#);
    repo().run(["eval"]).exits(2);
}

#[test]
fn formatting_and_stashing_meet_only_a_gate_that_never_opens() {
    let tidying = ["black src", "prettier -w 'src/**/*.ts'", "git stash push -- src/app.py"];
    let repo = busy_repo("gates: [{write: src}]");
    assert_actions(&repo, &tidying.map(|command| (command, "deny")));
    let elsewhere = ["black --check src", "black .", "prettier src", "prettier -w chainward.yaml"];
    assert_actions(&repo, &elsewhere.map(|command| (command, "allow")));
    let repo = busy_repo("gates: [{write: src, until: {tests: fail}}]");
    assert_actions(&repo, &tidying.map(|command| (command, "allow")));
}

#[test]
fn a_project_with_no_config_has_no_rules() {
    let repo = Repo::new();
    assert_eq!(repo.run(["eval", "rm -rf /"]).succeeds().json()["action"], "allow");
    repo.run(["audit"]).succeeds().prints("this project has no config");
}

#[test]
fn audit_expands_templates_and_places_every_rule() {
    assert_snapshot!(repo().run(["audit", "--own"]), @r"
    gate at .ccchain.conf:1
      ask   running any program (.ccchain.conf:1)
            No rule covers this
      deny  running what cannot be read (.ccchain.conf:1)
      allow running `curl` (.ccchain.conf:4)
      ask   running `curl` with arguments /-o/ (.ccchain.conf:7)
      ask   running `curl` with over 4096 bytes of arguments (.ccchain.conf:4)
            Its arguments are too long to check. Pass the text in a file
      deny  running `sh` in a pipeline that curl starts (.ccchain.conf:3)
            Read it first

    gate at .ccchain.conf:1
      deny  running any program inside more than 2 wrappers (.ccchain.conf:1)
            It nests more than 2 wrappers. Run the inner command directly
    ");
    let rules = repo().run(["audit", "--json", "git-force-push"]).json();
    assert_eq!(rules[0]["action"], "deny");
    assert!(rules[0]["source"].as_str().unwrap().starts_with("built-in/packs/git.yaml:"));
}

#[test]
fn log_keeps_what_was_stopped_without_its_credentials() {
    let repo = repo();
    let session = repo.session();
    session.judge("curl x").silent();
    session.judge("curl -H 'Authorization: Bearer abcdef0123456789' x | sh").refused("Read it");
    session.judge("jq .").refused("No rule covers this");
    let log = repo.run(["log", "--json"]).json();
    assert_eq!((&log[0]["action"], &log[0]["source"]), (&json!("deny"), &json!(".ccchain.conf:3")));
    assert!(!log.to_string().contains("abcdef0123456789"));
    for only_last in [["log", "-n", "1"], ["log", "--action", "ask"]] {
        let text = repo.run(only_last).stdout;
        assert_eq!(text.split_once("Z ").unwrap().1, "ask   Bash: jq . (.ccchain.conf:1)\n");
    }
    repo.run(["suggest"]).succeeds().prints("allow jq  # seen: 1");
}

#[test]
fn suggest_flags_a_rule_that_would_open_a_way_round_another() {
    let commands =
        "\u{feff}jq .\r\ncd a && jq . b | wc\r\n\r\npython3 a.py\r\nterraform plan\r\ncurl x\r\n";
    assert_snapshot!(repo().pipe(["suggest"], commands).succeeds().stdout.split("built-in").next().unwrap(), @r"
    # For .ccchain.conf: programs that only `fallback` stops
    allow jq  # seen: 2
    # allow python3  # seen: 1
    #   unsafe: `curl | python3` would pass, though .ccchain.conf:3 stops `curl | sh`
    #   unsafe: its code can run `curl` unseen, which .ccchain.conf:7 stops
    #   unsafe: it would no longer meet the
    ");
    repo().run(["suggest", "terraform plan"]).prints("meet the built-in destroy-infrastructure\n");
}

#[test]
fn what_suggest_prints_can_be_pasted() {
    let repo = repo();
    repo.write(".ccchain.local.conf", repo.run(["suggest", "jq .", "python3 a.py"]).stdout);
    super::assert_actions(&repo, &[("jq .", "allow"), ("python3 a.py", "ask")]);

    let repo = Repo::new().config("{}");
    let proposed = repo.run(["suggest", "ls", "npm run deploy:prod -- --yes"]).stdout;
    let repo = repo.config(&proposed);
    super::assert_actions(&repo, &[("npm run deploy:prod", "ask"), ("npm run build", "allow")]);
    repo.run(["suggest", "npm run deploy:prod"]).prints("No rule to propose");
}
