//! What differs between coding agents: their hook payloads, their replies and their settings.
//!
//! [`read`] turns a payload into a [`Hook`], which holds the event in neutral form and words a
//! verdict the way that client expects it. [`Setup`] adds the hooks to a project's settings, checks
//! them and takes them out again.
//!
//! ```
//! use chainward_engine::{Agent, EventKind, Verdict};
//!
//! let payload = br#"{"hook_event_name": "BeforeTool", "session_id": "s", "cwd": "/project",
//!     "tool_name": "run_shell_command", "tool_input": {"command": "git push"}}"#;
//! let hook = chainward_agents::read(Agent::Gemini, payload, &|_| None)?;
//! assert!(matches!(hook.event.kind, EventKind::BeforeTool(_)));
//!
//! assert_eq!(hook.reply(&Verdict::default()), None);
//! assert_eq!(
//!     hook.reply(&Verdict::deny("Run the tests first.")).unwrap(),
//!     r#"{"decision":"deny","reason":"Run the tests first."}"#
//! );
//! # Ok::<(), chainward_agents::PayloadError>(())
//! ```

mod claude;
mod codex;
mod environment;
mod fields;
mod gemini;
mod generic;
mod hook;
mod payload;
mod reply;
mod setup;
mod tool_use;

pub use environment::{is_command_of, surrounding_agent};
pub use generic::read_generic;
pub use hook::{Hook, read, refuse_unread};
pub use payload::PayloadError;
pub use setup::{Check, Installed, Scope, Setup, SetupError, Status};
