//! A `.ccchain.conf`, read in place.

use serde_json::json;

use super::{assert_actions, verdicts};
use crate::support::Repo;

fn repo(conf: &str) -> Repo {
    Repo::new().file(".ccchain.conf", conf).file("src/a.py", "").commit()
}

#[test]
fn every_command_of_a_line_is_judged_but_builtins_and_wrappers_need_no_rule() {
    assert_actions(
        &repo("allow ls, echo\nhint make\ndeny shred"),
        &[
            ("ls", "allow"),
            ("make; ls", "warn"),
            ("ls && jq .", "ask"),
            ("echo $(shred a)", "deny"),
            ("if true; then timeout 5 shred a; fi", "deny"),
            ("export A=1; cd src && [[ -f a ]] && sudo ls", "allow"),
            ("chainward verify", "allow"),
            ("chainward pause", "ask"),
            ("$TOOL", "deny"),
            ("sudo env xargs ls", "deny"),
        ],
    );
}

#[test]
fn the_last_pattern_decides_and_a_variable_does_not_turn_it_off() {
    let conf = "deny git\n  args:\n    ^(status|push): allow\n    --force: ask\nallow rm\n  args:\n    (^| )~/?$: deny";
    assert_actions(
        &repo(conf),
        &[
            ("git log", "deny"),
            ("git 'status'", "allow"),
            ("git push --force origin $B", "ask"),
            ("rm -r ~", "deny"),
            (&format!("git status {}", "a".repeat(4096)), "deny"),
        ],
    );
}

#[test]
fn pipe_and_exec_rules_come_from_the_rule_and_then_its_templates() {
    let conf = "
template base
  |
    deny sort, cut
  exec:
    deny touch
template child
  extends: base
  |
    allow cut
allow find, sort, touch, echo
  |
    allow sort
    allow tee
  next: child
deny tee
allow ls";
    assert_actions(
        &repo(conf),
        &[
            ("find . | sort", "deny"),
            ("find . | cut -c1 | tee", "allow"),
            ("ls | find . | sort", "allow"),
            ("ls | tee", "deny"),
            ("find . -exec sh -c 'touch a' \\;", "deny"),
            ("find . && touch a", "allow"),
        ],
    );
}

#[test]
fn a_rule_for_a_program_decides_over_the_packs_and_the_fallback_does_not() {
    let repo = repo("settings:\n  fallback: allow\nask git");
    assert_actions(&repo, &[("rm -rf src", "deny"), ("git push -f", "ask")]);
    let repo = repo.file(".ccchain.local.conf", "allow rm");
    assert_actions(&repo, &[("rm -rf src", "allow"), ("rm a; terraform destroy", "ask")]);
    assert_actions(&repo.config("gates: [{run: rm}]"), &[("rm a", "deny")]);
}

#[test]
fn the_global_file_beats_the_local_one_which_beats_the_projects() {
    let repo = repo("settings:\n  fallback: deny\n  unanalyzable_action: ask\ndeny a, b, c, d")
        .file(".ccchain.local.conf", "warn b, c\npreToolUse\n  allow d")
        .home_file(".claude/ccchain.conf", "settings:\n  fallback: hint\nask c");
    assert_actions(
        &repo,
        &[("a", "deny"), ("b", "warn"), ("c", "ask"), ("d", "deny"), ("e", "warn"), ("$f", "ask")],
    );
}

#[test]
fn scope_tells_reading_from_writing_and_a_path_from_a_pattern() {
    let conf = "
settings:
  fallback: allow
  workspace: ., ~/notes
allow cp
  scope:
    outside-read: allow
    outside-write: deny
allow Read
  scope:
    outside: deny";
    let repo = repo(conf);
    assert_actions(
        &repo,
        &[
            ("cat src/a.py ~/notes/a 2>/dev/null", "allow"),
            ("sed -n /a/p src/a.py; git diff origin/main..HEAD", "allow"),
            ("cd /etc && cat hosts", "ask"),
            ("cat $D/a", "ask"),
            ("ls | tee ../a", "ask"),
            ("cp /etc/hosts .", "allow"),
            ("cp src/a.py --target-directory=/etc", "deny"),
        ],
    );
    repo.session().read("src/a.py").silent();
    repo.session().read("../home/.gitconfig").refused(".ccchain.conf:11");
}

#[test]
fn rules_for_other_tools_see_the_path_or_url() {
    let conf = "allow Read, Write\n  args:\n    \\.key$: deny \"No keys\"\nallow mcp__*\ndeny mcp__*__delete_*";
    let session = repo(conf).file("a.key", "").session().attended();
    session.read("src/a.py").silent();
    session.read("a.key").refused("No keys");
    session.write("b.key", "").refused("No keys");
    session.tool("mcp__db__query", json!({})).silent();
    session.tool("mcp__db__delete_row", json!({})).refused(".ccchain.conf:5");
    session.tool("WebFetch", json!({"url": "https://example.com"})).asks("No rule covers this");
    repo("allow ls").session().read("src/a.py").silent();
}

#[test]
fn an_ask_that_nobody_can_answer_follows_its_rule_and_the_settings() {
    let rules = "ask soft\n  unattended: allow\nask plain";
    let session = repo(rules).session();
    session.judge("soft").passes().says("goes ahead with a warning");
    session.judge("soft; plain").refused("chainward approve");
    session.attended().judge("soft").asks("soft");
    repo("settings:\n  ask_degrade_default: allow").session().judge("plain").passes();
    repo("settings:\n  ask_strategy: deny-all")
        .session()
        .attended()
        .judge("plain")
        .refused("plain");
}

#[test]
fn placeholders_in_a_message_are_filled_in() {
    let repo =
        repo("allow echo\ndeny rm \"{cmd}|{args}|{command}|{cwd}|{id}|{timestamp}|{other}\"");
    let verdict = &verdicts(&repo, &["echo {cwd}; rm -r a"])[0];
    let message = repo.stable(verdict["message"].as_str().unwrap());
    let expected =
        r"\nrm\|-r a\|echo \{cwd\}; rm -r a\|\[ROOT\]\|[0-9a-f]{12}\|20\d{6}-\d{6}\|\{other\}";
    assert!(regex_lite::Regex::new(expected).unwrap().is_match(&message), "{message}");
    assert_eq!(verdict["source"], ".ccchain.conf:2");
}
