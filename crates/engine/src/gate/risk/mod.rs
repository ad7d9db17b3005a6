//! The harm that a command would really do, here and now.

mod branches;
mod disposable;
mod losses;
mod sql;
mod sql_text;
mod stores;
mod system;

use std::fmt;

use chainward_shell::Command;
use serde::{Deserialize, Serialize};

pub(crate) use self::disposable::is_rebuilt;
use crate::Facts;

/// A kind of harm that cannot be told from a command's name and flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Risk {
    /// It discards uncommitted changes, local secrets, or the project's files in bulk.
    Work,
    /// It deletes the repository itself.
    History,
    /// It deletes outside the project, other than temporary files, caches and build output.
    OutsideFiles,
    /// It deletes folders, or discards changes, at a place that is only known when it runs.
    UnknownFolders,
    /// It deletes files that are only known when it runs.
    UnknownFiles,
    /// It deletes or resets a git branch whose commits nothing else holds.
    Commits,
    /// Its SQL drops or empties a table, or changes every row of one, other than for tests.
    Tables,
    /// It writes to a disk as a device.
    Disk,
    /// It overwrites, moves or changes the permissions of what the system or a login needs.
    System,
    /// It changes the permissions of many files, other than temporary ones and build output.
    Permissions,
    /// It works on a database, volume or topic other than one for tests.
    Data,
    /// It runs in a repository other than a temporary one.
    Repository,
}

impl Risk {
    /// Every risk, with its name in a config file.
    pub const NAMED: [(&str, Self); 12] = [
        ("work", Self::Work),
        ("history", Self::History),
        ("outside_files", Self::OutsideFiles),
        ("unknown_folders", Self::UnknownFolders),
        ("unknown_files", Self::UnknownFiles),
        ("commits", Self::Commits),
        ("tables", Self::Tables),
        ("disk", Self::Disk),
        ("system", Self::System),
        ("permissions", Self::Permissions),
        ("data", Self::Data),
        ("repository", Self::Repository),
    ];

    pub(super) fn is_run_by(self, command: &Command, facts: &dyn Facts) -> bool {
        match self {
            Self::Commits => branches::orphans_commits(command, facts),
            Self::Repository => branches::is_in_kept_repository(command, facts),
            Self::Tables => sql::destroys_rows(command, stores::are_kept(command, facts)),
            Self::Data => stores::are_kept(command, facts),
            Self::Disk => system::writes_disk(command),
            Self::System => system::harms_system(command, facts),
            Self::Permissions => system::changes_modes_in_bulk(command, facts),
            Self::History if losses::moves_repository_away(command, facts) => true,
            _ => command.losses.iter().any(|loss| losses::runs(self, loss, command, facts)),
        }
    }
}

impl fmt::Display for Risk {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}
