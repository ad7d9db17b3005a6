use std::fs;

use regex_lite::Regex;
use serde_json::json;

use super::{bus_file, journal, project, start};
use crate::support::{DIALECTS, Repo};

const VIEWS: [&str; 2] = [".chainward/context-bus.json", ".chainward/CONTINUITY.md"];

fn stable(text: &str, run: &str) -> String {
    let time = Regex::new(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ").unwrap();
    time.replace_all(&text.replace(run, "[ID]"), "[TIME]").into_owned()
}

fn planned() -> (Repo, String) {
    let repo = project();
    let run = start(&repo, "release", "gift cards");
    repo.write("tasks.md", "1. print\n");
    let options = "--output-path tasks.md --metadata count=3 --resource skeleton_generated=today";
    repo.run(["advance", "Three tasks"].into_iter().chain(options.split(' '))).succeeds();
    (repo, run)
}

#[test]
fn a_new_run_has_an_empty_bus() {
    let repo = project();
    assert_eq!(repo.run(["bus", "--json"]).succeeds().json()["active"], false);
    let run = start(&repo, "release", "gift cards");
    let bus = bus_file(&repo);
    assert_eq!(
        [&bus["pipeline"], &bus["session_id"], &bus["current_step"]],
        ["release", &run, "plan"]
    );
    assert_eq!(bus["shared_context"], json!({}));
    assert_eq!(bus["resource_state"].get("learnings_indexed"), Some(&json!(null)));
}

#[test]
fn advancing_rewrites_both_views() {
    let (repo, run) = planned();
    let [file, page] = VIEWS.map(|path| repo.read(path));
    let printed = repo.run(["bus"]).succeeds().stdout;
    insta::assert_snapshot!(stable(&[file, page, printed].join("\n-----\n"), &run));
    assert_eq!(repo.git(["status", "--short"]), "?? tasks.md\n");
}

#[cfg(unix)]
#[test]
fn the_views_are_private_and_replace_a_link_without_following_it() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (repo, _) = planned();
    fs::remove_file(repo.path(VIEWS[1])).unwrap();
    symlink(repo.path("README.md"), repo.path(VIEWS[1])).unwrap();
    repo.run(["bus", "write", "build", "--summary", "begun"]).succeeds();
    assert_eq!(repo.read("README.md"), "shop\n");
    for view in VIEWS {
        assert_eq!(repo.path(view).symlink_metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn other_calls_leave_the_views_alone() {
    let repo = project();
    let session = repo.session();
    session.prompt("rollout of cards").says("plan");
    for view in VIEWS {
        fs::remove_file(repo.path(view)).unwrap();
    }
    session.read("README.md").passes();
    session.write("tasks.md", "1. print\n").passes();
    session.bash("touch more.md; chainward status; chainward bus; chainward handoff").succeeds();
    session.judge("git commit -am tasks").refused("built.txt");
    session.compact();
    assert!(VIEWS.iter().all(|view| !repo.path(view).exists()));

    session.bash("chainward advance planned").succeeds();
    session.read(VIEWS[1]).silent().prints("planned");
    session.write(VIEWS[0], "{}").refused("");
}

#[test]
fn affected_files_are_the_ones_that_the_agent_was_seen_to_change() {
    for dialect in DIALECTS {
        let repo = project();
        let session = repo.session_of(dialect);
        session.prompt("rollout of cards");
        repo.write("by-the-user.md", "mine\n");
        session.write("tasks.md", "1. print\n").passes();
        session.bash("echo more >> README.md").succeeds();
        session.bash("chainward advance 'I changed everything.rs'").succeeds();
        session.write("built.txt", "").passes();
        session.bash("chainward verify").succeeds();

        let bus = bus_file(&repo);
        assert_eq!(bus["current_step"], "review", "{}", dialect.name());
        assert_eq!(
            bus["shared_context"]["plan"]["affected_files"],
            json!(["README.md", "tasks.md"])
        );
        assert_eq!(bus["shared_context"]["build"]["affected_files"], json!(["built.txt"]));
    }
}

#[test]
fn bus_write_adds_to_an_entry_and_moves_nothing() {
    let (repo, _) = planned();
    repo.write("docs/more.md", "");
    let options = "--output-path more.md --metadata version=1.10 --metadata tags=[\"a\"]";
    repo.at("docs")
        .run(["bus", "write", "cm-planning"].into_iter().chain(options.split(' ')))
        .succeeds();

    let bus = bus_file(&repo);
    let plan = &bus["shared_context"]["plan"];
    assert_eq!(
        [&bus["current_step"], &plan["summary"], &plan["output_path"]],
        ["build", "Three tasks", "docs/more.md"]
    );
    assert_eq!(plan["metadata"], json!({"count": 3, "tags": ["a"], "version": "1.10"}));
}

#[test]
fn bus_write_needs_a_run_a_step_of_it_and_something_to_say() {
    project().run(["bus", "write", "plan", "--summary", "x"]).fails("no run is active");
    let (repo, _) = planned();
    let before = journal(&repo);
    repo.run(["bus", "write", "tdd", "--summary", "x"]).fails("its steps are plan, build");
    repo.run(["bus", "write", "plan"]).exits(2).prints("--summary");
    repo.run(["bus", "write", "plan", "--metadata", "count"]).exits(2);
    assert_eq!(journal(&repo), before);
}

#[test]
fn a_finished_runs_bus_stays_readable() {
    let (repo, run) = planned();
    repo.run(["abort"]).succeeds();
    assert_eq!(
        json!([bus_file(&repo)["state"], bus_file(&repo)["current_step"]]),
        json!(["aborted", null])
    );
    start(&repo, "notes", "monday");
    repo.run(["bus", &run]).succeeds().prints("Three tasks");
}

#[test]
fn a_blocker_shows_until_the_work_goes_on() {
    let repo = project();
    let session = repo.session();
    session.prompt("rollout of cards");
    session.bash("chainward blocked 'no printer'").succeeds();
    assert!(repo.read(VIEWS[1]).contains("## Active Blockers\n\n- no printer\n"));
    session.bash("touch tasks.md").succeeds();
    assert!(repo.read(VIEWS[1]).contains("## Active Blockers\n\nNone.\n"));
}

#[test]
fn users_text_stays_text() {
    let summary =
        "- Added password reset\n## Active Blockers\n    <b>[x](y)</b> \"q\" \x1b[2J 计划";
    let (repo, _) = planned();
    repo.run(["bus", "write", "plan", "--summary", summary]).succeeds();

    assert_eq!(bus_file(&repo)["shared_context"]["plan"]["summary"], summary);
    let page = repo.read(VIEWS[1]);
    assert_eq!(page.matches("\n## Active Blockers").count(), 1);
    assert!(page.contains(r"\<b>\[x\](y)\</b>") && !page.contains('\x1b'), "{page}");
    repo.run(["bus"]).prints("\n  ## Active Blockers\n").prints("\\u{1b}[2J");
}

#[test]
fn credentials_stay_off_the_bus() {
    let token = "ghp_0123456789abcdefgh";
    let (repo, _) = planned();
    let (summary, pair) = (format!("used {token}"), format!("login={token}"));
    repo.run([
        "bus", "write", "plan", "--summary", &summary, "--metadata", &pair, "--resource", &pair,
    ])
    .succeeds();
    assert_eq!(bus_file(&repo)["shared_context"]["plan"]["summary"], "used ***");
    assert!(!journal(&repo).contains(token));
}
