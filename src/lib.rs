//! Makes coding agents follow a team's workflow.
