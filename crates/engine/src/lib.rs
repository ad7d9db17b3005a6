//! The decision behind chainward, with no I/O, clock or environment.
//!
//! A [`Policy`] holds [`Gate`]s and [`Workflow`]s, both of which wait for [`Evidence`]. An
//! [`Engine`] answers an [`Event`] with a [`Verdict`], and learns about the world only through
//! [`Facts`]. It hands back [`Record`]s, whose fold is the [`State`] that holds each [`Run`].
//!
//! ```
//! use chainward_engine::{Policy, Record, RunEvent, Start, State, Step, Trigger, Workflow, route};
//!
//! let hotfix = Workflow {
//!     name: "hotfix".into(),
//!     triggers: vec![Trigger::Words("outage".into())],
//!     steps: vec![Step { id: "triage".into(), ..Step::default() }],
//!     ..Workflow::default()
//! };
//! let policy = Policy { workflows: vec![hotfix.clone()].into(), ..Policy::default() };
//! assert_eq!(route(&policy, "end the checkout outage").workflow.as_deref(), Some("hotfix"));
//!
//! let id = "0000cafe".to_owned();
//! let journal = [
//!     Record::Started(Box::new(Start { id: id.clone(), workflow: hotfix, ..Start::default() })),
//!     Record::Run(id, RunEvent::Entered("triage".into())),
//! ];
//! let mut state = State::default();
//! journal.iter().for_each(|record| state.apply(record, 0));
//! let run = state.runs().next().unwrap();
//! assert_eq!(run.timeline.last().unwrap().text, "entered triage");
//! ```

mod action;
mod change;
mod comet;
mod condition;
mod effect;
mod engine;
mod event;
mod evidence;
mod facts;
mod file_kind;
mod finding;
mod gate;
mod graph;
mod layout;
mod lazy;
mod mark;
mod policy;
mod problem;
mod protection;
mod resolve;
mod route;
mod run;
mod secrets;
mod source;
mod state;
mod testing;
mod text;
mod tokens;
mod validate;
mod verdict;
mod view;
mod workflow;

pub use action::Action;
pub use chainward_runners::{Files, Suite};
pub use chainward_shell::Intent;
pub use change::{Author, Change, Scan, TestChange, Watch};
pub use comet::CometFile;
pub use condition::Value;
pub use engine::{Actor, Check, Due, Engine, Refusal, Task};
pub use event::{
    Agent, Call, Caller, Edit, Event, EventKind, FileEdit, Operation, Outcome, Substitution,
};
pub use evidence::{Basis, Evidence, Isolation, TestGoal, TextPattern};
pub use facts::{Entry, Facts, InstalledSkill, Location, UserFolders};
pub use file_kind::{FileKind, FileKinds};
pub use finding::Gap;
pub use gate::{
    Case, Criterion, Gate, Gates, PathPattern, PathUse, Risk, RunPattern, Selector, Side,
    Suggestion, ToolPattern, suggest,
};
pub use graph::Graph;
pub use layout::is_generated_folder;
pub use lazy::Lazy;
pub use mark::{DEBUG_MARKER, Mark, Print, Version};
pub use policy::Policy;
pub use problem::{Problem, Severity};
pub use protection::{Guarded, guarded_globs, is_config};
pub use resolve::{
    Chain, Explanation, Level, Obstacle, Resolution, Skill, TEST_CAPABILITIES, Unmet, resolve,
};
pub use route::{Mode, Plan, Route, StepScore, TaskKind, plan, route, shared_words};
pub use run::{
    CommandRun, Fate, Happening, Note, Owner, Reroute, Run, RunEvent, RunState, Start, Status,
    StepProgress, StepState, StepStatus, Topic, Variable,
};
pub use source::Source;
pub use state::{
    Grant, Judgement, Load, OpenCall, Record, Request, Session, SessionEvent, State, Stops, Stray,
    Touch,
};
pub use testing::{Failure, Role, TestRecord};
pub use text::brief;
pub use validate::validate;
pub use verdict::Verdict;
pub use view::{Doings, Outlook};
pub use workflow::{
    Contract, Decision, Escalation, Modes, Preset, Step, Strictness, Transition, Trigger, Workflow,
    WorkflowKind,
};
