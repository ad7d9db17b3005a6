//! The decision behind chainward, with no I/O, clock or environment.

mod action;
mod event;
mod evidence;
mod file_kind;
mod gate;
mod graph;
mod layout;
mod policy;
mod problem;
mod resolve;
mod route;
mod source;
mod validate;
mod verdict;
mod workflow;

pub use action::Action;
pub use event::{
    Agent, Call, Caller, Edit, Event, EventKind, FileEdit, Operation, Outcome, Substitution,
};
pub use evidence::{Basis, Evidence, Isolation, TestGoal, TextPattern};
pub use file_kind::{FileKind, FileKinds};
pub use gate::{Case, Gate, Intent, PathPattern, RunPattern, Selector};
pub use graph::Graph;
pub use layout::is_generated_folder;
pub use policy::Policy;
pub use problem::{Problem, Severity};
pub use resolve::{
    Chain, Explanation, Level, Obstacle, Resolution, Skill, TEST_CAPABILITIES, Unmet, resolve,
};
pub use route::{Mode, Plan, Route, StepScore, TaskKind, plan, route};
pub use source::Source;
pub use validate::validate;
pub use verdict::Verdict;
pub use workflow::{
    Contract, Decision, Escalation, Modes, Preset, Step, Strictness, Transition, Trigger, Workflow,
    WorkflowKind,
};
