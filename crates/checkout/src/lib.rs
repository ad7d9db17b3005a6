//! The journal, work-tree scans, git and skills on disk, for chainward.
//!
//! [`WorkTree::discover`] finds a project. A [`Checkout`] of it answers the engine's questions, as
//! [`Facts`](chainward_engine::Facts), and [`Checkout::transact`] is the one way to change what its
//! [`StateFolder`] holds.
//!
//! ```
//! use chainward_checkout::{Checkout, WorkTree};
//! use chainward_engine::{Facts, Record, UserFolders};
//!
//! let folder = tempfile::tempdir()?;
//! let tree = WorkTree::discover(folder.path(), &|_| false);
//! let checkout = Checkout::new(tree, UserFolders::default());
//!
//! checkout.transact(None, |state| {
//!     let record = Record::Paused(Some(checkout.now() + 60));
//!     state.apply(&record, checkout.now());
//!     ((), vec![record])
//! })?;
//!
//! assert!(checkout.state_folder().state()?.paused_until().is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cache;
mod checkout;
mod disk;
mod git;
mod glob;
mod hash;
mod ignore;
mod journal;
mod locate;
mod lock;
mod private;
mod scan;
mod sealed;
mod skills;
mod stamp;
mod state;
mod user;
mod work_tree;

pub use cache::cached;
pub use checkout::Checkout;
pub use skills::{Scope, SkillFile, Skills};
pub use state::{STATE_FOLDER, StateError, StateFolder, Witness};
pub use user::user_folders;
pub use work_tree::WorkTree;
