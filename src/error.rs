use chainward_engine::Problem;

/// Why something could not be done.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A config file cannot be used. Shown as `file:line: message`.
    #[error("{0}")]
    Config(Problem),
}
