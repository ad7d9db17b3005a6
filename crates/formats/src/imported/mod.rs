//! The config files of other tools, read where they lie. Their quirks end here.

pub(crate) mod ccchain;
pub(crate) mod chain;
pub(crate) mod profiles;
mod requirement;
pub(crate) mod skill_gate;
pub(crate) mod skills;
