//! The harm that a command would really do, here and now.

mod branches;
mod disposable;
mod losses;
mod sql;
mod system;

use std::fmt;

use chainward_shell::Command;
use serde::{Deserialize, Serialize};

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
    /// Its SQL drops or empties a table, or changes every row of one.
    Tables,
    /// It writes to a disk as a device.
    Disk,
    /// It overwrites, moves or changes the permissions of what the system or a login needs.
    System,
    /// It changes the permissions of many files, other than temporary ones and build output.
    Permissions,
}

impl Risk {
    /// Every risk, with its name in a config file.
    pub const NAMED: [(&str, Self); 10] = [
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
    ];

    pub(super) fn is_run_by(self, command: &Command, facts: &dyn Facts) -> bool {
        match self {
            Self::Commits => branches::orphans_commits(command, facts),
            Self::Tables => sql::destroys_rows(command),
            Self::Disk => system::writes_disk(command),
            Self::System => system::harms_system(command, facts),
            Self::Permissions => system::changes_modes_in_bulk(command, facts),
            _ => command.losses.iter().any(|loss| losses::runs(self, loss, command, facts)),
        }
    }
}

impl fmt::Display for Risk {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}
