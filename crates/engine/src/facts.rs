use chainward_runners::Files;

use crate::{Agent, FileKinds, Isolation, Scan, Watch};

/// All that the engine may learn about the world. It asks only when the answer matters.
///
/// Paths have forward slashes, and are either absolute or relative to [`Facts::root`].
pub trait Facts: Files {
    /// Seconds since the Unix epoch.
    fn now(&self) -> u64;

    /// An id that no run has had.
    fn new_id(&self) -> String;

    /// The root of the work tree in which the event happened.
    fn root(&self) -> &str;

    /// The user's own folders.
    fn user(&self) -> &UserFolders;

    /// Where an absolute path leads: as it is written and, if that differs, through its symlinks.
    fn locate(&self, path: &str) -> Vec<Location>;

    /// What is at a path, if anything.
    fn entry(&self, path: &str) -> Option<Entry>;

    /// A file's content.
    fn bytes(&self, path: &str) -> Option<Vec<u8>>;

    /// The absolute paths that a shell would expand an absolute glob to.
    fn expand(&self, glob: &str) -> Vec<String>;

    /// The absolute paths of the files under a folder, less those that git ignores.
    fn files_under(&self, folder: &str) -> Vec<String>;

    /// Whether git ignores an untracked file here; with `pinned`, whether it did when the last run
    /// started.
    fn git_ignores(&self, path: &str, pinned: bool) -> bool;

    /// The absolute paths of tracked files under a folder that differ from `HEAD`.
    fn modified_under(&self, folder: &str) -> Vec<String>;

    /// The absolute paths of the files under a folder that git neither tracks nor ignores.
    fn untracked_under(&self, folder: &str) -> Vec<String>;

    /// Whether the local branch exists, and has commits that the revision `to` lacks.
    fn leaves_behind(&self, branch: &str, to: &str) -> bool;

    /// Whether the local branch exists, and another branch, a tag or a remote has all its commits.
    fn is_held_elsewhere(&self, branch: &str) -> bool;

    /// What `git restore` would put into a file.
    fn staged_bytes(&self, path: &str) -> Option<Vec<u8>>;

    /// A position in the history of `HEAD`'s moves.
    fn head_position(&self) -> u64;

    /// The files whose present content was brought by a move of `HEAD` after that position.
    fn brought_since(&self, position: u64) -> Vec<String>;

    /// How far the work is set apart.
    fn isolation(&self) -> Isolation;

    /// What changed under a watch since it was last scanned.
    fn scan(&self, watch: &Watch, kinds: &FileKinds) -> Scan;

    /// Makes the ignore rules on disk the ones that scans of the tree go by.
    fn pin_ignore_rules(&self);

    /// The name and `SKILL.md` of the skill that this agent would load for a required name.
    fn find_skill(&self, name: &str, agent: Agent) -> Option<InstalledSkill>;

    /// The skills that a subagent of this kind starts with.
    fn preloaded_skills(&self, subagent_kind: &str) -> Vec<String>;
}

/// Where a user's own files are. Each is absolute, or empty when unknown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct UserFolders {
    /// The home folder.
    pub home: String,
    /// Our folder for configuration.
    pub config: String,
    /// Our folder for witnesses.
    pub state: String,
    /// Our folder for caches.
    pub cache: String,
    /// Claude Code's folder.
    pub claude: String,
    /// Codex's folder.
    pub codex: String,
}

/// A path, and its place in the project.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    /// The whole path.
    pub absolute: String,
    /// Relative to the work tree that holds it; `None` outside the project.
    pub relative: Option<String>,
}

impl Location {
    /// The shortest name that is still clear.
    pub fn name(&self) -> &str {
        self.relative.as_deref().unwrap_or(&self.absolute)
    }
}

/// What a path leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// A file.
    File,
    /// A folder.
    Folder,
}

/// A skill on disk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InstalledSkill {
    /// The name that the agent loads it by.
    pub name: String,
    /// Its `SKILL.md`.
    pub path: String,
    /// The project keeps it for another agent, so this one can only read it.
    pub borrowed: bool,
}
