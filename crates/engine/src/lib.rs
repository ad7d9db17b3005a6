//! The decision behind chainward, with no I/O, clock or environment.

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
    Case, Criterion, Gate, PathPattern, PathUse, Risk, RunPattern, Selector, Side, Suggestion,
    ToolPattern, suggest,
};
pub use graph::Graph;
pub use layout::is_generated_folder;
pub use mark::{DEBUG_MARKER, Mark, Print, Version};
pub use policy::Policy;
pub use problem::{Problem, Severity};
pub use protection::{Guarded, guarded_globs, is_config};
pub use resolve::{
    Chain, Explanation, Level, Obstacle, Resolution, Skill, TEST_CAPABILITIES, Unmet, resolve,
};
pub use route::{Mode, Plan, Route, StepScore, TaskKind, plan, route, shared_words};
pub use run::{
    CommandRun, Happening, Note, Owner, Reroute, Run, RunEvent, RunState, Start, Status,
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
