//! Gated files that change in a call whose text did not show it.

use std::fs;

use serde_json::json;

use crate::support::{Act, DIALECTS, Moment, Ran, Reply, Repo, Session};

const GATE: &str = "gates: [{write: 'docs/**', until: {skill: docs}}]";

fn fill(repo: Repo) -> Repo {
    repo.skill_for_all("docs").config(GATE).file("docs/a.md", "one\n").file("notes.txt", "one\n")
}

fn project() -> Repo {
    fill(Repo::new()).commit()
}

/// Runs commands from a program that the hook cannot see into.
fn hidden(repo: &Repo, session: &Session, commands: &str) -> Reply {
    session.act(&Act::Shell("some-tool"), || {
        let output = repo.output(repo.command("sh").args(["-c", commands]), "");
        Ran { code: output.code, output: output.stdout, original: None }
    })
}

#[test]
fn every_kind_of_change_is_named_with_or_without_git() {
    for (commands, file) in [
        ("echo two > docs/a.md", "docs/a.md"),
        ("mkdir docs/new && echo x > docs/new/b.md", "docs/new/b.md"),
        ("rm docs/a.md", "docs/a.md"),
        ("mv docs/a.md a.md", "docs/a.md"),
        ("mv notes.txt docs/notes.txt", "docs/notes.txt"),
        ("echo two > docs/a.md; exit 3", "docs/a.md"),
        ("cp -p docs/a.md old; echo two > docs/a.md; touch -r old docs/a.md", "docs/a.md"),
    ] {
        for dialect in DIALECTS {
            for repo in [project(), fill(Repo::without_git())] {
                let session = repo.session_of(dialect);
                hidden(&repo, &session, commands).says(file);
                session.stop().refused(file);
            }
        }
    }
}

#[test]
fn the_change_stays_and_holds_commit_and_stop_until_it_is_put_back() {
    let repo = project();
    let session = repo.session();
    hidden(&repo, &session, "echo two > docs/a.md").says("docs/a.md");
    assert_eq!(repo.read("docs/a.md"), "two\n");
    session.bash("git commit -qam docs").refused("docs/a.md");
    session.write("notes.txt", "two\n").passes();
    session.bash("git restore docs/a.md").succeeds();
    session.bash("git commit -qam notes").succeeds();
    session.stop().silent();
}

#[test]
fn a_created_file_may_be_removed_and_a_changed_one_written_back() {
    let repo = fill(Repo::without_git());
    let session = repo.session();
    hidden(&repo, &session, "echo two > docs/a.md; echo x > docs/b.md").says("docs/b.md");
    session.write("docs/a.md", "halfway\n").passes();
    session.stop().refused("docs/a.md");
    session.write("docs/a.md", "one\n").passes();
    session.bash("rm docs/b.md").succeeds();
    session.stop().silent();
}

#[test]
fn opening_the_gate_settles_it() {
    for dialect in DIALECTS {
        let repo = project();
        let session = repo.session_of(dialect);
        hidden(&repo, &session, "echo two > docs/a.md").says("docs/a.md");
        session.stop().refused("load docs");
        session.skill("docs");
        hidden(&repo, &session, "echo three > docs/a.md").silent();
        session.stop().silent();
    }
}

#[test]
fn a_second_change_to_a_dirty_file_is_seen() {
    let repo = project().file("docs/a.md", "the user's\n");
    let session = repo.session();
    hidden(&repo, &session, "true").silent();
    hidden(&repo, &session, "echo the agents > docs/a.md").says("docs/a.md");
}

#[test]
fn an_mcp_tool_is_watched_too() {
    for dialect in DIALECTS {
        let repo = project();
        let act = Act::Tool { name: "mcp__files__save", input: json!({}) };
        let reply = repo.session_of(dialect).act(&act, || {
            repo.write("docs/a.md", "two\n");
            Ran::default()
        });
        reply.says("docs/a.md");
    }
}

#[test]
fn a_call_whose_end_is_never_reported_is_checked_at_the_stop() {
    let repo = project();
    let session = repo.session_of(DIALECTS[1]);
    session.judge("some-tool").silent();
    repo.write("docs/a.md", "two\n");
    session.stop().refused("docs/a.md");
}

#[test]
fn the_gaps_count_while_background_work_runs() {
    let repo = project();
    let session = repo.session();
    let input = json!({"command": "some-tool", "run_in_background": true});
    let (act, ran) = (&Act::Tool { name: "Bash", input }, &Ran::default());
    session.send(&Moment::Before { id: "1", act }).silent();
    let mut started = session.payloads(&Moment::After { id: "1", act, ran }).remove(0);
    started["tool_response"] = json!({"stdout": "", "backgroundTaskId": "b1"});
    session.hook(&started).silent();

    repo.write("docs/a.md", "two\n");
    hidden(&repo, &session, "true").says("docs/a.md");
}

#[test]
fn the_users_own_edits_between_calls_are_not_the_agents() {
    for dialect in DIALECTS {
        let repo = project();
        let session = repo.session_of(dialect);
        hidden(&repo, &session, "true").silent();
        repo.write("docs/a.md", "two\n");
        hidden(&repo, &session, "true").silent();
        fs::remove_file(repo.path("docs/a.md")).unwrap();
        session.stop().silent();
    }
}

#[test]
fn what_leaves_the_content_alone_is_no_change() {
    let repo = project().file(".gitignore", "docs/build/\n").commit();
    let session = repo.session();
    for commands in [
        "touch docs/a.md",
        "chmod +x docs/a.md",
        "rm docs/a.md; echo one > docs/a.md",
        "mkdir docs/build; echo x > docs/build/a.html",
        "echo two > notes.txt",
    ] {
        hidden(&repo, &session, commands).silent();
    }
    session.stop().silent();
}

#[test]
fn files_brought_by_a_move_of_head_are_not_the_agents() {
    let repo = project();
    repo.git(["switch", "--quiet", "--create", "other"]);
    let repo = repo.file("docs/a.md", "two\n").file("docs/b.md", "new\n").commit();
    let session = repo.session();
    session.bash("git switch -q main").silent();
    session.bash("git merge -q other").silent();
    assert_eq!(repo.read("docs/a.md"), "two\n");
    session.stop().silent();
}

#[test]
fn a_change_is_not_hidden_by_committing_it() {
    let repo = project();
    hidden(&repo, &repo.session(), "echo two > docs/a.md; git commit -qam x").says("docs/a.md");
}

#[test]
fn a_generator_is_exempt() {
    let repo = project().config(&format!("{GATE}\ngenerators: [some-tool]"));
    let session = repo.session();
    hidden(&repo, &session, "echo two > docs/a.md").silent();
    session.stop().silent();
}
