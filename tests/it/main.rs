//! Tests of the real binary in real git repositories.

mod workflows;
mod cli;
mod routing;
mod support;
