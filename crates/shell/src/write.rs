use crate::Target;

/// One change that a command makes to the file system.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Write {
    /// What changes.
    pub target: Target,
    /// How.
    pub change: Change,
}

/// The way in which a [`Write`] changes its target.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Change {
    /// New content, given when the command spells it out.
    Replace(Option<String>),
    /// Content added at the end, given when the command spells it out.
    Append(Option<String>),
    /// Changed in place: `sed -i`, `patch`, `truncate`.
    Edit,
    /// Copied, moved or linked here. If the target is an existing folder, the file lands inside it.
    Copy {
        /// The source, when it is one known path.
        from: Option<String>,
    },
    /// Put back to what git has.
    Restore,
    /// Removed or moved away. A removal also has a [`Loss`]; a move has none.
    Delete,
    /// Created if missing, otherwise left as it is.
    Touch,
    /// A folder is created.
    MakeDir,
    /// Permissions or owner change.
    Mode,
}

/// Content that a command throws away. Whether it matters depends on what is there.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Loss {
    /// Where.
    pub target: Target,
    /// Which of the content there.
    pub takes: Takes,
}

/// The part of its target that a [`Loss`] takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Takes {
    /// What files hold, while they stay: `: > FILE`.
    Content,
    /// Files, but no folder: `rm`.
    Files,
    /// Files and folders with all they hold: `rm -r`.
    Trees,
    /// Uncommitted changes to tracked files: `git restore`.
    Changes,
    /// Files that git neither tracks nor ignores: `git clean`.
    Untracked,
    /// Files that git ignores: `git clean -X`.
    Ignored,
}
