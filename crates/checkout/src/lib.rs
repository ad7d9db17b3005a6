//! The journal, work-tree scans, git and skills on disk, for chainward.

mod checkout;
mod disk;
mod git;
mod skills;
mod user;
mod work_tree;

pub use checkout::Checkout;
pub use skills::{Scope, SkillFile, Skills};
pub use user::user_folders;
pub use work_tree::{STATE_FOLDER, WorkTree};
