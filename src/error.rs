use chainward_checkout::StateError;
use chainward_engine::{Problem, Refusal};

/// Why something could not be done.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A config file cannot be used. Shown as `file:line: message`.
    #[error("{0}")]
    Config(Problem),
    /// The state cannot be read or written.
    #[error(transparent)]
    State(#[from] StateError),
    /// An order was not carried out.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// No run's id begins with this.
    #[error("no run has the id `{0}`; `chainward history` lists them")]
    UnknownRun(String),
    /// The ids of several runs begin with this.
    #[error("`{prefix}` could be any of the runs {}", ids.join(", "))]
    AmbiguousRun {
        /// What was asked for.
        prefix: String,
        /// The first few that it fits.
        ids: Vec<String>,
    },
    /// No workflow has this name.
    #[error("unknown workflow `{name}`; {help}")]
    UnknownWorkflow {
        /// The name that was given.
        name: String,
        /// The nearest name, or where to find them all.
        help: String,
    },
}
