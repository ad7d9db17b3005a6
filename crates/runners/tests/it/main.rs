//! The crate through its public interface.

mod commands;
mod definitions;
mod fingerprints;
mod hostile;
mod mutations;
mod outlines;
mod output;
mod project;
mod suites;
