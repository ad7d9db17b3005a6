//! The examples, started as their generated skills say and walked to the end.

use crate::support::{Repo, Session};
use crate::validate::in_source;

/// A project whose suite passes unless `broken.py` exists, with a run of the example.
fn started(example: &str, options: &[&str]) -> (Repo, Session) {
    let repo = Repo::new().config("test: test ! -e broken.py").file("README.md", "");
    let path = in_source(&format!("examples/{example}.yaml"));
    repo.run(["generate", path.to_str().unwrap()]).succeeds();
    let repo = repo.commit();
    let session = repo.session();
    session.start();
    session.run(["start", example, "a task"].iter().chain(options).copied()).succeeds();
    (repo, session)
}

fn advance(session: &Session, to: &str) {
    session.run(["advance", "done"]).succeeds();
    let status = session.status();
    assert_eq!(status["step"], to, "{status}");
}

fn complete(repo: &Repo, session: &Session) {
    session.run(["advance", "done"]).succeeds();
    assert_eq!(repo.run(["history", "--json"]).json()[0]["state"], "completed");
}

#[test]
fn simple_linear() {
    let (repo, session) = started("simple-linear", &[]);
    advance(&session, "outline");
    advance(&session, "write");
    session.run(["advance", "done"]).fails("docs/**");
    session.write("docs/guide.md", "text").passes();
    advance(&session, "link");
    session.write("README.md", "[guide](docs/guide.md)").passes();
    complete(&repo, &session);
}

#[test]
fn preset_workflow() {
    let (repo, session) = started("preset-workflow", &["--preset", "tweak"]);
    assert_eq!(session.status()["step"], "build");
    session.write("app.py", "x = 1").passes();
    advance(&session, "announce");
    session.write("CHANGELOG.md", "- x").passes();
    complete(&repo, &session);
}

#[test]
fn conditional_workflow() {
    let (repo, session) = started("conditional-workflow", &[]);
    session.write("broken.py", "x = 1").passes();
    advance(&session, "check");
    advance(&session, "adapt");
    session.bash("rm broken.py").passes();
    advance(&session, "check");
    advance(&session, "review");
    session.run(["set", "review=risky"]).succeeds();
    advance(&session, "decide");
    repo.run(["answer", "revert"]).succeeds();
    assert_eq!(session.status()["step"], "revert");
    complete(&repo, &session);
}

#[test]
fn a_refusal_keeps_a_state_that_has_one_way_out() {
    let decision = "decision_point: {question: 可行吗？, options: [继续, 重新设计]}";
    let repo = Repo::new()
        .file("chain.yaml", format!("states: [{{id: a, next: b, {decision}}}, {{id: b}}]"));
    repo.run(["start", "chain", "a task"]).succeeds();
    for (answer, step) in [("重新设计", "a"), ("继续", "b")] {
        repo.run(["answer", answer]).succeeds();
        assert_eq!(repo.run(["status", "--json"]).json()["step"], step);
    }
}
