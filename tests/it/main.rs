//! Tests of the real binary in real git repositories.

mod cli;
#[cfg(target_os = "linux")]
mod clients;
mod routing;
mod support;
mod workflows;
