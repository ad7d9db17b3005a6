use std::fs;
use std::io;
use std::path::Path;
use std::time::SystemTime;

use chainward_engine::{Agent, Judgement, State};

use crate::journal::{Journal, Position};
use crate::{StateError, disk, private, stamp};

/// The name of the folder in which a project keeps its state.
pub const STATE_FOLDER: &str = ".chainward";

/// Within this many seconds a hook's date is not written again.
const FIRED_PRECISION: u64 = 10;

/// The `.chainward/` of one work tree, whether or not it exists. Reading it takes no lock.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StateFolder {
    pub(crate) root: String,
}

impl StateFolder {
    /// The state folder of the work tree with this root.
    pub fn of(root: &str) -> Self {
        Self { root: root.to_owned() }
    }

    /// The root of its work tree.
    pub fn root(&self) -> &str {
        &self.root
    }

    /// Where it is.
    pub fn path(&self) -> String {
        disk::child(&self.root, STATE_FOLDER)
    }

    /// What the journal adds up to. Of a damaged one, that is the part before the damage.
    pub fn state(&self) -> Result<State, StateError> {
        Ok(Journal::open(self)?.state)
    }

    /// Whether a session has business here. A journal that cannot be read may hold some.
    pub fn follows(&self, session: &str) -> bool {
        Path::new(&self.path()).is_dir()
            && self.state().map_or(true, |state| state.is_following(session))
    }

    /// The recent verdicts other than a pass, oldest first, each with its time.
    pub fn judgements(&self) -> Result<Vec<(u64, Judgement)>, StateError> {
        Journal::judgements(self)
    }

    /// Notes that one of an agent's hooks has just run. Nothing depends on its success.
    pub fn note_fired(&self, agent: Agent, event: &str) {
        let is_recent = |time| stamp::now().as_secs().abs_diff(time) < FIRED_PRECISION;
        if self.last_fired(agent, event).is_some_and(is_recent) {
            return;
        }
        let path = self.fired_file(agent, event);
        let touch = |file: fs::File| file.set_modified(SystemTime::now());
        if private::options().open(&path).and_then(touch).is_err() && self.create().is_ok() {
            drop(private::open(&path, &mut private::options()));
        }
    }

    /// When one of an agent's hooks last ran, in seconds since the Unix epoch.
    pub fn last_fired(&self, agent: Agent, event: &str) -> Option<u64> {
        disk::modified(self.fired_file(agent, event).as_ref()).map(|time| time.as_secs())
    }

    fn fired_file(&self, agent: Agent, event: &str) -> String {
        let event: String = event.chars().filter(char::is_ascii_alphanumeric).take(64).collect();
        self.file(&format!("fired/{}-{event}", format!("{agent:?}").to_lowercase()))
    }

    pub(crate) fn position(&self) -> Option<Position> {
        Journal::open(self).ok()?.position().cloned()
    }

    pub(crate) fn file(&self, name: &str) -> String {
        disk::child(&self.path(), name)
    }

    /// Makes the folder, ignored by git before it holds anything else.
    pub(crate) fn create(&self) -> io::Result<()> {
        private::create_folder(Path::new(&self.path()))?;
        let mut file = private::open(&self.file(".gitignore"), &mut private::options())?;
        io::Write::write_all(&mut file, b"*\n")
    }
}
