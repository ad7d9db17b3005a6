//! Workflows through the binary: looking at them, starting them and walking them.

mod corpus;
mod looking;
