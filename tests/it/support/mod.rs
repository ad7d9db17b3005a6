//! A builder for a repository, and a scripted agent session in it.
//!
//! ```ignore
//! let repo = Repo::new().config("gates: [{write: '*.md', until: {skill: docs}}]").commit();
//! let session = repo.session();
//! session.write("a.md", "text").refused("docs");
//! session.skill("docs").passes();
//! session.write("a.md", "text").passes();
//! ```

// Which helpers are used depends on the tests that a platform compiles.
#![allow(dead_code, unused_imports)]

mod claude;
mod dialect;
mod output;
mod reply;
mod repo;
mod session;

use std::env;
use std::path::PathBuf;

pub use self::claude::Claude;
pub use self::dialect::{Act, Dialect, Moment, Ran, Speaker};
pub use self::output::Output;
pub use self::reply::{Action, Reply};
pub use self::repo::Repo;
pub use self::session::Session;

/// A file among other people's configs and cases, for the ignored `corpus` tests.
pub fn corpus(path: &str) -> PathBuf {
    PathBuf::from(env::var_os("CHAINWARD_CORPUS").expect("CHAINWARD_CORPUS is not set")).join(path)
}
