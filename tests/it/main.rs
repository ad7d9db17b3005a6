//! Tests of the real binary in real git repositories.

mod cli;
#[cfg(target_os = "linux")]
mod clients;
mod demo;
mod docs;
mod evidence;
mod gated_paths;
mod generate;
mod guard;
mod harnesses;
mod journal;
mod mcp;
mod projects;
mod report;
mod routing;
mod runs;
mod setup;
mod shell;
mod skill_gates;
mod skills;
mod stray_changes;
mod support;
mod validate;
mod workflows;
