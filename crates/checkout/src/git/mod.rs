//! What is read from git's own files, and the few questions that only git can answer.

mod command;
mod head;
mod reflog;
mod repository;
mod settings;
mod staged;

pub(crate) use self::command::{
    is_held_elsewhere, leaves_behind, modified_under, tracked_files, untracked_under,
};
pub(crate) use self::repository::Repository;
pub(crate) use self::settings::Settings;
pub(crate) use self::staged::Staged;
