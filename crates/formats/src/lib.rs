//! Reads every config format that chainward knows into one policy.
//!
//! [`Inputs::gather`] reads a project's config files and is the only I/O here. [`compile`] turns
//! them into a [`Compiled`] policy, with every problem that it met and the place of each.
//!
//! ```
//! use chainward_formats::{Inputs, compile};
//!
//! let inputs = Inputs::from_texts([("chainward.yaml", "test: pytest -q\ngate: []")]);
//! let compiled = compile(&inputs);
//!
//! assert_eq!(compiled.policy.test.as_deref(), Some("pytest -q"));
//! assert_eq!(compiled.problems[0].to_string(), "chainward.yaml:2: unknown key `gate`");
//! assert_eq!(compiled.problems[0].help.as_deref(), Some("did you mean `gates`?"));
//! ```

mod built_in;
mod compiled;
mod contract;
mod debris;
mod draft;
mod glob;
mod imported;
mod inputs;
mod named;
mod native;
mod render;
mod report;
pub mod schema;
mod yaml;

pub use chainward_engine::is_config;
pub use compiled::{Compiled, compile, validate};
pub use inputs::{Inputs, UserFiles, has_config};
pub use render::{render, render_all};
