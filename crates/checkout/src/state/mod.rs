//! What a project remembers: its state folder, and the witnesses outside it.

mod archive;
mod error;
mod folder;
mod recovery;
mod transaction;
mod witness;

pub use self::error::StateError;
pub use self::folder::{STATE_FOLDER, StateFolder};
pub(crate) use self::transaction::Following;
pub use self::witness::Witness;
