//! Finished runs: each whole in `runs/`, and as one line in `history.jsonl`.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use chainward_engine::{Run, Status};

use super::StateFolder;
use crate::{StateError, disk, private};

const HISTORY: &str = "history.jsonl";

impl StateFolder {
    /// Every run, finished or not, newest first.
    pub fn history(&self) -> Result<Vec<Status>, StateError> {
        // A run joins the history before it leaves the state, so this order misses none.
        let mut all: Vec<_> = self.state()?.runs().rev().map(Status::from).collect();
        let text = disk::read_text(&self.file(HISTORY)).unwrap_or_default();
        all.extend(text.lines().rev().filter_map(|line| serde_json::from_str(line).ok()));
        let mut seen = HashSet::new();
        all.retain(|status| seen.insert(status.id.clone()));
        all.sort_by_key(|status| Reverse(status.started));
        Ok(all)
    }

    /// The first of [`Self::history`].
    pub fn latest(&self) -> Result<Option<Status>, StateError> {
        let mut latest = self.state()?.runs().max_by_key(|run| run.started).map(Status::from);
        let bytes = disk::read(&self.file(HISTORY)).unwrap_or_default();
        let lines = bytes.rsplit(|byte| *byte == b'\n');
        for status in lines.filter_map(|line| serde_json::from_slice::<Status>(line).ok()) {
            match &latest {
                // Runs are listed as they end, so those above began no later than this one ended.
                Some(latest) if status.updated <= latest.started => break,
                Some(latest) if status.started <= latest.started => {}
                _ => latest = Some(status),
            }
        }
        Ok(latest)
    }

    /// The ids of the archived runs that begin with a prefix.
    pub fn archived_ids(&self, prefix: &str) -> Vec<String> {
        // Ids have one length, so a whole one begins no other.
        if !prefix.contains(['/', '\\']) && self.has_archived(prefix) {
            return vec![prefix.to_owned()];
        }
        let names = disk::list(&self.file("runs")).into_iter().map(|child| child.name);
        let id = |name: String| Some(name.strip_suffix(".json")?.to_owned());
        names.filter(|name| name.starts_with(prefix)).filter_map(id).collect()
    }

    /// The archived run with this id.
    pub fn archived(&self, id: &str) -> Result<Run, StateError> {
        let path = self.run_file(id);
        let run = std::fs::read(&path).and_then(|bytes| Ok(serde_json::from_slice(&bytes)?));
        run.map_err(StateError::io("read", &path))
    }

    pub(crate) fn has_archived(&self, id: &str) -> bool {
        Path::new(&self.run_file(id)).exists()
    }

    /// It may be repeated, after a crash before the journal heard of it.
    pub(super) fn archive(&self, run: &Run) -> io::Result<()> {
        private::replace(&self.run_file(&run.id), &serde_json::to_vec(run)?)?;

        let mut file =
            private::open(&self.file(HISTORY), private::options().read(true).append(true))?;
        let mut last = *b"\n";
        if file.seek(SeekFrom::End(-1)).is_ok() {
            file.read_exact(&mut last)?;
        }
        let after_torn_line = if last == *b"\n" { "" } else { "\n" };
        let status = serde_json::to_string(&Status::from(run))?;
        file.write_all(format!("{after_torn_line}{status}\n").as_bytes())
    }

    fn run_file(&self, id: &str) -> String {
        self.file(&format!("runs/{}.json", chainward_shell::path::base_name(id)))
    }
}
