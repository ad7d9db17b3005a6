//! Tests of the analysis through its public interface. No command here is ever run.

mod commands;
mod corpus;
mod effects;
mod inline_code;
mod limits;
mod show;
