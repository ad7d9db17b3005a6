//! Drives a real agent. It gets an empty environment, a throw-away home, a dummy key and no network.

mod api;
mod client;
mod isolation;
mod model;
mod step;

pub use client::{Client, Kind};
pub use isolation::{isolated, remove_binary};
pub use step::{Step, edit, read, shell, skill, stop, together, tool, write};
