//! Tests of each config format and of the validator, through the crate's public interface.

mod ccchain;
mod chains;
mod config;
mod corpus;
mod dead_ends;
mod layers;
mod limits;
mod native;
mod profiles;
mod run_gates;
mod schema;
mod skill_gate;
mod untidy;
mod validation;
