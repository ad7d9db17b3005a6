//! Tests of each config format and of the validator, through the crate's public interface.

mod chains;
mod config;
mod corpus;
mod dead_ends;
mod layers;
mod limits;
mod native;
mod profiles;
mod skill_gate;
mod untidy;
mod validation;
