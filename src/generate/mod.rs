//! Writes an agent skill from a workflow.
//!
//! A [`Selection`] is the workflows that were asked for, checked and ready to start. A
//! [`Generator`] turns each into [`Artifact`]s, which can be compared with the disk or written.

mod artifact;
pub(crate) mod escape;
mod generator;
mod reuse;
mod selection;
mod templates;

pub use self::artifact::{Artifact, Standing};
pub use self::generator::{Generator, generated_skills, shelf, skill_folder};
pub use self::reuse::{Reuse, search, web_searches};
pub use self::selection::{Adoption, Selection};
pub use self::templates::Language;

/// Why a skill cannot be generated.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The config has errors, given here with their lines.
    #[error("the workflow is not valid\n\n{0}")]
    Invalid(String),
    /// Nothing goes by that name, or it has no steps.
    #[error("{0}")]
    NoWorkflow(String),
    /// A template is broken.
    #[error(transparent)]
    Template(#[from] minijinja::Error),
    /// A report could not be made.
    #[error(transparent)]
    Json(#[from] serde_json::Error),
}
