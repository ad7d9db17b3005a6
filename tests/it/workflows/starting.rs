//! `auto` and `activate-route`.

use std::thread;

use serde_json::{Value, json};

use super::project;
use crate::support::Repo;

fn activate(repo: &Repo, decision: &Value) -> Value {
    repo.run(["activate-route", "--json", "--decision", &decision.to_string()]).succeeds().json()
}

fn runs(repo: &Repo) -> usize {
    repo.run(["history", "--json"]).json().as_array().unwrap().len()
}

#[test]
fn auto_starts_what_the_task_calls_for() {
    let repo = project("");
    repo.run(["auto", "what does this do?"]).fails("no workflow fits");
    assert_eq!(runs(&repo), 0);
    let status = repo.run(["auto", "fix login timeout bug", "--json"]).succeeds().json();
    assert_eq!((&status["workflow"], &status["step"]), (&json!("bug-fix"), &json!("debugging")));
}

#[test]
fn more_than_three_required_steps_draw_a_note() {
    project("").run(["auto", "add a cart"]).succeeds().prints("4 required steps");
}

#[test]
fn a_prompt_starts_suggests_or_does_nothing() {
    let repo = project("");
    repo.session().prompt("why is the sky blue?").silent();
    repo.session().prompt("the export crashes. any idea why?").says("chainward start bug-fix");
    assert_eq!(runs(&repo), 0);
    repo.session().prompt("the export crashes").says("debugging");
    assert_eq!(runs(&repo), 1);
}

#[test]
fn a_decision_names_its_workflow_in_three_ways() {
    for (more, workflow) in [
        (json!({}), "bug-fix"),
        (json!({"candidates": [{"name": "refactor", "score": 0.9}]}), "refactor"),
        (
            json!({"selected_profile": "code-review", "candidates": [{"name": "refactor"}]}),
            "code-review",
        ),
    ] {
        let mut decision =
            json!({"request_id": "r", "query": "fix the login bug", "mode": "immediate"});
        decision.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        let result = activate(&project(""), &decision);
        assert_eq!((&result["activated"], &result["is_new"]), (&json!(true), &json!(true)));
        assert_eq!(
            (&result["workflow"], &result["profile_id"]),
            (&json!(workflow), &json!(workflow))
        );
        assert_eq!(result["session_id"], result["id"]);
    }
}

#[test]
fn only_an_immediate_decision_starts_a_run() {
    let repo = project("");
    for mode in ["chat", "suggestion"] {
        let result =
            activate(&repo, &json!({"request_id": mode, "query": "fix it all", "mode": mode}));
        assert_eq!(result["activated"], false);
    }
    repo.run(["activate-route", "--query", "fix the bug", "--mode", "suggestion"])
        .prints("start bug-fix");
    repo.run(["activate-route", "--query", "hello", "--mode", "immediate"])
        .fails("no workflow fits");
    repo.run(["activate-route", "--decision", "{\"query\": \"x\"}"]).exits(2).prints("request_id");
    assert_eq!(runs(&repo), 0);
}

#[test]
fn a_request_starts_one_run_however_often_it_comes() {
    let repo = project("");
    let decision =
        json!({"request_id": "../req 1", "query": "fix the login bug", "mode": "immediate"});
    let results: Vec<_> = thread::scope(|scope| {
        let calls = [(); 8].map(|()| scope.spawn(|| activate(&repo, &decision)));
        calls.map(|call| call.join().unwrap()).into()
    });
    assert!(results.iter().all(|result| result["id"] == results[0]["id"]));
    assert_eq!(results.iter().filter(|result| result["idempotent"] == false).count(), 1);

    repo.run(["abort"]).succeeds();
    repo.run(["start", "refactor"]).succeeds();
    let late = activate(&repo, &decision);
    assert_eq!((&late["id"], &late["state"]), (&results[0]["id"], &json!("aborted")));
    assert_eq!(runs(&repo), 2);
}
