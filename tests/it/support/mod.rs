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
mod codex;
mod dialect;
mod gemini;
mod output;
mod reply;
mod repo;
mod session;

use std::env;
use std::path::PathBuf;

pub use self::claude::Claude;
pub use self::codex::Codex;
pub use self::dialect::{Act, Dialect, Moment, Ran, Speaker};
pub use self::gemini::Gemini;
pub use self::output::Output;
pub use self::reply::{Action, Reply};
pub use self::repo::{Repo, binary};
pub use self::session::Session;

/// Every agent, for a test that must hold in each.
pub const DIALECTS: [&dyn Dialect; 3] = [&Claude, &Codex, &Gemini];

/// A file among other people's configs and cases, for the ignored `corpus` tests.
pub fn corpus(path: &str) -> PathBuf {
    PathBuf::from(env::var_os("CHAINWARD_CORPUS").expect("CHAINWARD_CORPUS is not set")).join(path)
}
