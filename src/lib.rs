//! Makes coding agents follow a team's workflow, on evidence.
//!
//! This is the library behind the `chainward` command, for a harness that wants the same verdicts
//! without starting a process. It shares its config and its state with the command.
//!
//! - [`Project`] is a checkout with its config. [`Project::handle`] answers an [`Event`] with a
//!   [`Verdict`], and records what the event shows.
//! - [`Runs`] starts and steers runs for one [`Actor`], and gives back their [`Progress`].
//! - [`route`] finds the workflow for a prompt.
//! - [`report`] writes a run up, and [`generate`] writes a skill from a workflow.
//!
//! ```
//! use chainward::{Action, Actor, Caller, Event, EventKind, Project, UserFolders, agents, route};
//!
//! let folder = tempfile::tempdir()?;
//! std::fs::write(folder.path().join("chainward.yaml"), "test: pytest -q")?;
//!
//! // Load. `Project::open` would add the user's own config.
//! let project = Project::open_with(folder.path(), UserFolders::default());
//!
//! // Route.
//! let task = "fix the rounding bug";
//! let workflow = route(project.policy()?, task).workflow.unwrap();
//! assert_eq!(workflow, "bug-fix");
//!
//! // Start.
//! let caller = Caller { session: "session-1".into(), ..Caller::default() };
//! let progress = project.runs(Actor::Agent(caller.clone())).start(&workflow, task)?;
//! assert_eq!(progress.status.step.as_deref(), Some("debugging"));
//!
//! // Check a call.
//! let cwd = project.root().to_string_lossy().into_owned();
//! let tool = r#"{"tool": "Bash", "input": {"command": "echo fixed > src/cart.py"}}"#;
//! let kind = EventKind::BeforeTool(agents::read_generic(tool, &cwd)?);
//! let verdict = project.handle(&Event { caller, cwd, kind });
//! assert_eq!(verdict.action, Action::Deny);
//! assert!(verdict.message.unwrap().contains("no test has failed yet"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The crates below this one are re-exported whole, so one dependency is enough: [`engine`] holds
//! the decision and every type that it speaks in, [`agents`] each agent's payloads and settings,
//! [`formats`] the config readers, [`checkout`] the state on disk, and [`runners`] the test runners.

pub mod bus;
mod error;
pub mod generate;
mod project;
pub mod report;

pub use chainward_agents as agents;
pub use chainward_checkout as checkout;
pub use chainward_engine as engine;
pub use chainward_engine::{
    Action, Actor, Agent, Basis, Call, Caller, Event, EventKind, Operation, Outcome, Policy, Route,
    Run, RunState, Status, UserFolders, Verdict, Workflow, route,
};
pub use chainward_formats as formats;
pub use chainward_runners as runners;
pub use error::Error;
pub use project::{
    Activation, Candidate, CheckResult, Progress, Project, RouteDecision, Runs, Shell, Verification,
};
