//! Tests of the real binary in real git repositories.

mod cli;
#[cfg(target_os = "linux")]
mod clients;
mod demo;
mod evidence;
mod generate;
mod journal;
mod projects;
mod routing;
mod skills;
mod support;
mod validate;
mod workflows;
mod setup;
mod gated_paths;
mod harnesses;
mod skill_gates;
mod stray_changes;
