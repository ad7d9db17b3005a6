use std::io;

/// Why a project's state could not be read or written.
#[derive(Debug, thiserror::Error)]
pub enum StateError {
    /// The file system refused.
    #[error("cannot {verb} {path}: {cause}")]
    Io {
        /// What was tried.
        verb: &'static str,
        /// On what.
        path: String,
        /// What the system said.
        cause: io::Error,
    },
    /// A later release wrote the journal.
    #[error(
        "{path} was written by a newer chainward ({what}); upgrade from {}",
        env!("CARGO_PKG_VERSION")
    )]
    Newer {
        /// The journal.
        path: String,
        /// What this release does not know.
        what: String,
    },
}

impl StateError {
    pub(crate) fn io(verb: &'static str, path: &str) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { verb, path: path.to_owned(), cause }
    }
}
