use std::path::Path;

use chainward_engine::{Facts, Record, State};

use super::recovery::recover;
use super::{StateFolder, Witness};
use crate::journal::Journal;
use crate::{Checkout, StateError, lock, private};

/// The session whose state folder was last looked for, with the witness that was read for it.
pub(crate) struct Following {
    session: String,
    witness: Option<Witness>,
}

impl Checkout {
    /// Goes over to the state folder that holds a session's business, which may be in another work
    /// tree of the repository. `newcomer` gives the root to use for a session that has none yet.
    pub fn follow(&self, session: &str, newcomer: impl FnOnce() -> Option<String>) {
        let (own, project) = (self.root(), self.tree().main_root());
        let witness =
            Witness::all(self.user(), session).into_iter().find(|it| it.project == project);
        let known = witness.as_ref().filter(|it| it.root == own || Path::new(&it.root).is_dir());
        let root = match known {
            Some(witness) if witness.has_run() => Some(witness.root.clone()),
            // A run that was started here from a terminal is the session's to take up.
            _ => (known.map(|witness| witness.root.clone()).or_else(newcomer))
                .filter(|root| root != own && !StateFolder::of(own).follows(session)),
        };
        self.state_folder.replace(StateFolder::of(root.as_deref().unwrap_or(own)));
        self.following.replace(Some(Following { session: session.to_owned(), witness }));
    }

    /// In a linked work tree with no unfinished run of its own, goes over to the main one's state
    /// folder if a run there works here.
    pub fn follow_visiting_run(&self) {
        let (own, main) = (StateFolder::of(self.root()), StateFolder::of(&self.tree().main_root()));
        let works_here = |folder: &StateFolder| {
            folder
                .state()
                .is_ok_and(|state| state.unfinished().any(|run| run.works_in(self.root())))
        };
        if own != main && works_here(&main) && !works_here(&own) {
            self.state_folder.replace(main);
        }
    }

    /// Runs `work` on the state under the project's lock, and stores the records that it returns,
    /// which it has applied to the state at [`Facts::now`]. The second result is notices for the
    /// person.
    ///
    /// After an error nothing was stored. Without records no state folder is made.
    pub fn transact<T>(
        &self,
        session: Option<&str>,
        work: impl FnOnce(&mut State) -> (T, Vec<Record>),
    ) -> Result<(T, Vec<String>), StateError> {
        self.transact_with_views(session, work, |_, _| Vec::new())
    }

    /// The same, and once records are stored, `views` gives the names and contents of files in the
    /// state folder that show them. These are written under the lock, so none is older than the last.
    pub fn transact_with_views<T>(
        &self,
        session: Option<&str>,
        work: impl FnOnce(&mut State) -> (T, Vec<Record>),
        views: impl FnOnce(&State, &[Record]) -> Vec<(&'static str, String)>,
    ) -> Result<(T, Vec<String>), StateError> {
        let witness = session.and_then(|session| self.take_witness(session));
        let folder = self.state_folder();
        let _lock = lock::project(&folder.root).map_err(StateError::io("lock", &folder.root))?;
        let now = self.begin();

        let mut journal = Journal::open(&folder)?;
        let notice = recover(&mut journal, &folder, witness.as_ref(), now)?;
        self.scans.begin(journal.position());
        let (result, records) = work(&mut journal.state);
        let is_recorded = !records.is_empty();
        if is_recorded {
            journal.append(&records, now)?;
        }
        if let Some(position) = journal.position() {
            self.scans.commit(&folder, position, is_recorded);
        }

        let run = session.and_then(|session| journal.state.run_of(session));
        if let Some((session, position)) = session.zip(journal.position()) {
            let is_outdated = witness.as_ref().map_or(run.is_some(), |old| {
                old.position.id != position.id || old.run_id() != run.map(|run| run.id.as_str())
            });
            if is_recorded || is_outdated {
                let only_judges = records.iter().all(|it| matches!(it, Record::Judged(_)));
                let witness = match witness.filter(|_| only_judges && !is_outdated) {
                    Some(old) => old.moved_to(position),
                    None => Witness::new(self.tree().main_root(), &folder.root, position, run),
                };
                // The home folder is read-only inside Codex's sandbox; the next hook catches up.
                drop(witness.save(self.user(), session));
            }
        }
        if is_recorded {
            for (name, text) in views(&journal.state, &records) {
                // Nothing is decided on a view, and the next change writes it again.
                drop(private::replace_lightly(&folder.file(name), text.as_bytes()));
            }
            archive_finished(&mut journal, &folder, now);
        }
        Ok((result, notice.into_iter().collect()))
    }

    /// The state as it is now, for work that stores nothing. It takes no lock.
    pub fn rehearse(&self) -> Result<State, StateError> {
        self.begin();
        let journal = Journal::open(&self.state_folder())?;
        self.scans.begin(journal.position());
        Ok(journal.state)
    }

    fn take_witness(&self, session: &str) -> Option<Witness> {
        if self.following.borrow().as_ref().is_none_or(|it| it.session != session) {
            self.follow(session, || Some(self.state_folder().root));
        }
        self.following.take()?.witness
    }
}

/// What fails here stays in the state, and the next transaction tries again.
fn archive_finished(journal: &mut Journal, folder: &StateFolder, now: u64) {
    let archived =
        journal.state.runs().filter(|run| run.is_finished() && folder.archive(run).is_ok());
    let records: Vec<_> = archived.map(|run| Record::Archived(run.id.clone())).collect();
    if !records.is_empty() {
        for record in &records {
            journal.state.apply(record, now);
        }
        drop(journal.append(&records, now));
    }
}
