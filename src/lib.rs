//! Makes coding agents follow a team's workflow.

mod error;
pub mod generate;
mod project;

pub use error::Error;
pub use project::{CheckResult, Progress, Project, Runs, Shell, Verification};
