//! A YAML tree whose nodes know their place and report what is wrong with them.
//!
//! Deserializing stops at the first mistake. Reading this tree goes on, so that one run of
//! `validate` lists them all.

mod fields;
mod node;
mod parser;

pub(crate) use self::fields::Fields;
pub(crate) use self::node::Node;
pub(crate) use self::parser::{parse, parse_foreign};
