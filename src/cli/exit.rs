/// How a command ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Success = 0,
    /// A refusal, a failed check or an error.
    Refused = 1,
    /// Wrong usage; or, from the hooks for other harnesses, a refusal.
    Usage = 2,
}

/// A mistake in the command line that only shows once the command runs.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);
