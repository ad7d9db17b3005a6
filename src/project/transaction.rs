use std::cell::OnceCell;

use chainward_engine::{Agent, Judgement, Record, Run, State, Status};

use super::Project;
use crate::Error;
use crate::bus::Moves;

const MOST_IDS_SHOWN: usize = 8;

impl Project {
    /// Runs `work` on the state under the project's lock, and stores the records that it returns.
    /// It must have applied them to the state, at the time that [`Self::facts`] gives.
    ///
    /// The second result is notices for the person. After an error nothing was stored.
    pub fn transact<T>(
        &self,
        session: Option<&str>,
        work: impl FnOnce(&mut State) -> (T, Vec<Record>),
    ) -> Result<(T, Vec<String>), Error> {
        let moves = OnceCell::new();
        let work = |state: &mut State| {
            moves.get_or_init(|| Moves::from_here(state));
            work(state)
        };
        let views = |state: &State, records: &[Record]| {
            let board = moves.get().and_then(|moves| moves.board(state, records));
            board.map(|board| board.files()).unwrap_or_default()
        };
        Ok(self.checkout.transact_with_views(session, work, views)?)
    }

    /// The state as it is now. This takes no lock and repairs nothing.
    pub fn state(&self) -> Result<State, Error> {
        Ok(self.checkout.state_folder().state()?)
    }

    /// Every run, finished or not, newest first.
    pub fn history(&self) -> Result<Vec<Status>, Error> {
        Ok(self.checkout.state_folder().history()?)
    }

    /// The first of [`Self::history`].
    pub(super) fn latest_run(&self) -> Result<Option<Status>, Error> {
        Ok(self.checkout.state_folder().latest()?)
    }

    /// The one run, finished or not, whose id begins with `prefix`.
    pub fn find_run(&self, prefix: &str) -> Result<Run, Error> {
        let (state, folder) = (self.state()?, self.checkout.state_folder());
        let mut ids = folder.archived_ids(prefix);
        ids.extend(state.runs().map(|run| run.id.clone()).filter(|id| id.starts_with(prefix)));
        ids.sort();
        ids.dedup();
        ids.truncate(MOST_IDS_SHOWN);
        match ids.as_slice() {
            // An empty id is what an unset shell variable gives.
            _ if ids.is_empty() || prefix.is_empty() => Err(Error::UnknownRun(prefix.to_owned())),
            [id] => match state.runs().find(|run| run.id == *id) {
                Some(run) => Ok(run.clone()),
                None => Ok(folder.archived(id)?),
            },
            _ => Err(Error::AmbiguousRun { prefix: prefix.to_owned(), ids }),
        }
    }

    /// The recent verdicts other than a pass, oldest first, each with its time.
    pub fn judgements(&self) -> Result<Vec<(u64, Judgement)>, Error> {
        Ok(self.checkout.state_folder().judgements()?)
    }

    /// Notes that one of an agent's hooks has just run, if the project has a config.
    pub fn note_fired(&self, agent: Agent, event_name: &str) {
        if self.checkout.tree().is_configured() {
            self.checkout.state_folder().note_fired(agent, event_name);
        }
    }

    /// When one of an agent's hooks last ran here, in seconds since the Unix epoch.
    pub fn last_fired(&self, agent: Agent, event_name: &str) -> Option<u64> {
        self.checkout.state_folder().last_fired(agent, event_name)
    }
}
