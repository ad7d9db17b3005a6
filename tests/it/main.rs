//! Tests of the real binary in real git repositories.

mod cli;
mod routing;
mod support;
mod workflows;
