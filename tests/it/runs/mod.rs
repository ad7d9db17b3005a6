//! A run's life, its bus, and what the agent is told along the way.

mod bus;
mod continuity;
mod handoff;
mod lifecycle;
mod several;

use serde_json::Value;

use crate::support::Repo;

/// `build` ends on a command, `polish` is optional, and `review` can send the work back.
const RELEASE: &str = r#"
workflows:
  release:
    description: Plan, build and review
    match: [rollout]
    gates:
      - {intent: commit, until: {step: build}}
    steps:
      - id: plan
        skill: planning
        instructions: List the tasks.
        handoff: the task list
      - id: build
        instructions: Do the tasks.
        model: sonnet
        done: {command: test -f built.txt}
      - id: review
        next: [{if: "verdict == 'fail'", to: build}, {to: announce}]
      - id: announce
  notes:
    strictness: advisory
    steps: [{id: draft}, {id: edit}, {id: file}]
"#;

pub fn project() -> Repo {
    Repo::new().config(RELEASE).file("README.md", "shop\n").commit()
}

/// Starts a run from the terminal, and gives its id.
pub fn start(repo: &Repo, workflow: &str, task: &str) -> String {
    id(&repo.run(["start", workflow, task, "--json"]).succeeds().json())
}

pub fn id(status: &Value) -> String {
    status["id"].as_str().unwrap().to_owned()
}

fn status(repo: &Repo, id: &str) -> Value {
    repo.run(["status", id, "--json"]).succeeds().json()
}

fn bus_file(repo: &Repo) -> Value {
    serde_json::from_str(&repo.read(".chainward/context-bus.json")).unwrap()
}

fn journal(repo: &Repo) -> String {
    repo.read(".chainward/journal.jsonl")
}
