use std::fs::File;
use std::io::{self, Seek, Write};

use chainward_engine::{Run, Start, UserFolders};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::journal::Position;
use crate::{StateFolder, WorkTree, disk, lock, private, sealed, stamp};

/// Witnesses outlive an upgrade, so this changes only with their layout.
const LAYOUT: u64 = 1;
const MOST_PROJECTS: usize = 16;
const KEPT_FOR_SECONDS: u64 = 90 * 24 * 60 * 60;

/// What one session last saw of one project's journal, kept where the project cannot reach it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Witness {
    /// The root of the project's main work tree.
    pub(super) project: String,
    /// The root of the work tree that holds the journal.
    pub root: String,
    pub(super) position: Position,
    /// The id of the session's unfinished run, and its [`Start`] as JSON.
    run: Option<(String, String)>,
}

impl Witness {
    /// A session's witnesses, one for each project, the latest first.
    pub fn all(user: &UserFolders, session: &str) -> Vec<Self> {
        let file = path(user, session).and_then(|path| disk::open(&path).ok());
        file.and_then(|file| read(&lock::exclusive(file).ok()?)).unwrap_or_default()
    }

    /// Whether it is a witness of this work tree's project.
    pub fn is_of(&self, tree: &WorkTree) -> bool {
        self.project == tree.main_root()
    }

    /// Whether the session has unfinished business in its project.
    pub fn follows(&self, session: &str) -> bool {
        self.has_run() || StateFolder::of(&self.root).follows(session)
    }

    pub(super) fn has_run(&self) -> bool {
        self.run.is_some()
    }

    pub(super) fn new(project: String, root: &str, position: &Position, run: Option<&Run>) -> Self {
        let stored =
            |run: &Run| Some((run.id.clone(), serde_json::to_string(&run.restart()).ok()?));
        Self {
            project,
            root: root.to_owned(),
            position: position.clone(),
            run: run.and_then(stored),
        }
    }

    /// The same, later in its journal. This spares encoding the run's workflow again.
    pub(super) fn moved_to(self, position: &Position) -> Self {
        Self { position: position.clone(), ..self }
    }

    pub(super) fn run_id(&self) -> Option<&str> {
        self.run.as_ref().map(|(id, _)| id.as_str())
    }

    pub(super) fn start(&self) -> Option<Start> {
        serde_json::from_str(&self.run.as_ref()?.1).ok()
    }

    pub(super) fn save(self, user: &UserFolders, session: &str) -> io::Result<()> {
        let Some(path) = path(user, session) else { return Ok(()) };
        let mut file = lock::exclusive(private::open(&path, private::options().read(true))?)?;
        let mut all = read(&file).unwrap_or_default();
        // Now and then a new session clears up after the old ones.
        if all.is_empty() && path.ends_with("00") {
            forget_old(user);
        }
        all.retain(|other| other.project != self.project);
        all.insert(0, self);
        all.truncate(MOST_PROJECTS);
        let content = postcard::to_stdvec(&all).map_err(io::Error::other)?;
        file.rewind()?;
        file.write_all(&sealed::seal(LAYOUT, &content))
    }
}

fn path(user: &UserFolders, session: &str) -> Option<String> {
    let name = xxh3_64(session.as_bytes());
    (!user.state.is_empty()).then(|| format!("{}/{name:016x}", folder(user)))
}

fn folder(user: &UserFolders) -> String {
    disk::child(&user.state, "sessions")
}

fn read(file: &File) -> Option<Vec<Witness>> {
    postcard::from_bytes(sealed::unseal(LAYOUT, &disk::read_all(file)?)?).ok()
}

fn forget_old(user: &UserFolders) {
    let limit = stamp::now().as_secs().saturating_sub(KEPT_FOR_SECONDS);
    for entry in std::fs::read_dir(folder(user)).into_iter().flatten().flatten() {
        if disk::modified(&entry.path()).is_some_and(|time| time.as_secs() < limit) {
            drop(std::fs::remove_file(entry.path()));
        }
    }
}
