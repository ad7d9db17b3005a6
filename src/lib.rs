//! Makes coding agents follow a team's workflow.

mod error;
pub mod generate;
mod project;

pub use error::Error;
pub use project::{
    Activation, Candidate, CheckResult, Progress, Project, RouteDecision, Runs, Shell, Verification,
};
