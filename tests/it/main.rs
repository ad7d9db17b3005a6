//! Tests of the real binary in real git repositories.

mod routing;
mod cli;
mod support;
