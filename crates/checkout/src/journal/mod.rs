//! The append-only list of records that a project's state is folded from.

mod format;
mod head;
mod replay;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};

use chainward_engine::{Judgement, Record, State};

use self::format::{ENDING, FORMAT, Header, Transaction};
use self::head::Head;
pub(crate) use self::head::Position;
pub(crate) use self::replay::Fault;
use self::replay::replay;
use crate::stamp::{self, Stamp};
use crate::state::StateFolder;
use crate::{StateError, disk, hash, private, sealed};

const CURRENT: &str = "journal.jsonl";
const PREVIOUS: &str = "journal.previous.jsonl";
const SNAPSHOT: &str = "snapshot";

/// A journal as it was read. Anyone may read one; only the holder of the lock may write.
pub(crate) struct Journal {
    folder: StateFolder,
    path: String,
    /// `None` while there is no journal.
    head: Option<Head>,
    /// The fold of its good lines.
    pub(crate) state: State,
    pub(crate) fault: Option<Fault>,
}

impl Journal {
    pub(crate) fn open(folder: &StateFolder) -> Result<Self, StateError> {
        let path = folder.file(CURRENT);
        let (folder, state) = (folder.clone(), State::default());
        let mut journal = Self { folder, path: path.clone(), head: None, state, fault: None };
        let file = match disk::open(&path) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return Ok(journal);
            }
            file => file.map_err(StateError::io("read", &path))?,
        };
        let (key, length) = snapshot_key(&file).map_err(StateError::io("read", &path))?;
        if let Some((head, state)) = sealed::load(&journal.folder.file(SNAPSHOT), key) {
            return Ok(Self { head: Some(head), state, ..journal });
        }
        let bytes = read_range(&file, 0, length).map_err(StateError::io("read", &path))?;
        (journal.head, journal.fault) = replay(&path, &bytes, |_, transaction| {
            for record in transaction.records.iter() {
                journal.state.apply(record, transaction.at);
            }
        })?;
        if journal.fault.is_none() {
            journal.save_snapshot(key);
        }
        Ok(journal)
    }

    pub(crate) fn position(&self) -> Option<&Position> {
        self.head.as_ref().map(|head| &head.position)
    }

    /// Whether this is the journal of an earlier position, and no longer leads through it.
    pub(crate) fn has_lost(&self, earlier: &Position) -> bool {
        let Some(Head { position, after, .. }) = &self.head else { return false };
        let sum_there = || sum_before(&disk::open(&self.path).ok()?, earlier.length);
        let is_kept = || {
            earlier.sequence <= *after
                || (earlier.length <= position.length && sum_there() == Some(earlier.sum))
        };
        position.id == earlier.id && position != earlier && !is_kept()
    }

    /// Adds records that [`Self::state`] already holds: all of them or, after an error, none.
    pub(crate) fn append(&mut self, records: &[Record], at: u64) -> Result<(), StateError> {
        let transaction = Transaction { at, records: records.into() };
        let written = match &mut self.head {
            Some(head) => extend(&self.path, head, &transaction),
            None => self.begin(hash::random(), 0, &transaction),
        };
        let file = written.map_err(StateError::io("write", &self.path))?;
        let file = self.compact(at).unwrap_or(file);
        if let Ok((key, _)) = snapshot_key(&file) {
            self.save_snapshot(key);
        }
        Ok(())
    }

    /// Moves what follows the last good line to a file of its own, and gives that file's name.
    pub(crate) fn cut_tail(&mut self, at: u64) -> Result<String, StateError> {
        let length = self.position().map_or(0, |position| position.length);
        let name = self.keep_aside(length, at)?;
        let cut = private::options().open(&self.path).and_then(|file| file.set_len(length));
        cut.map_err(StateError::io("write", &self.path))?;
        self.fault = None;
        Ok(name)
    }

    /// Copies the journal aside and gives the copy's name. The next append begins a new journal.
    pub(crate) fn abandon(&mut self, at: u64) -> Result<String, StateError> {
        let name = self.keep_aside(0, at)?;
        (self.head, self.state, self.fault) = (None, State::default(), None);
        Ok(name)
    }

    /// The judgements in this generation and the one before, oldest first, each with its time.
    pub(crate) fn judgements(folder: &StateFolder) -> Result<Vec<(u64, Judgement)>, StateError> {
        let read = |name| {
            let (path, mut found) = (folder.file(name), Vec::new());
            let bytes = disk::read(&path).unwrap_or_default();
            let (head, _) = replay(&path, &bytes, |sequence, transaction| {
                for record in transaction.records.into_owned() {
                    if let Record::Judged(judgement) = record {
                        found.push((sequence, (transaction.at, judgement)));
                    }
                }
            })?;
            Ok::<_, StateError>((head, found))
        };
        let ((head, current), (earlier_head, mut earlier)) = (read(CURRENT)?, read(PREVIOUS)?);
        // A compaction that was cut short leaves the same lines in both.
        if let Some((head, _)) =
            head.zip(earlier_head).filter(|(a, b)| a.position.id == b.position.id)
        {
            earlier.retain(|(sequence, _)| *sequence <= head.after);
        }
        Ok(earlier.into_iter().chain(current).map(|(_, judged)| judged).collect())
    }

    /// Puts a journal of one transaction in place of whatever is there.
    fn begin(&mut self, id: String, after: u64, transaction: &Transaction) -> io::Result<File> {
        let header = Header { format: FORMAT, id, after };
        let (first, sum) = format::line(&header, 0)?;
        let mut head = Head::of_header(header, &first, sum);
        let (second, sum) = format::line(transaction, sum)?;
        head.advance(&second, sum);
        self.folder.create()?;
        let file = private::replace(&self.path, &[first, second].concat())?;
        self.head = Some(head);
        Ok(file)
    }

    /// A failure here loses nothing: the journal stays long until the next try.
    fn compact(&mut self, at: u64) -> Option<File> {
        let Position { id, sequence, .. } =
            self.head.as_ref().filter(|head| head.is_overgrown())?.position.clone();
        private::replace(&self.folder.file(PREVIOUS), &fs::read(&self.path).ok()?).ok()?;
        let records = vec![Record::Checkpoint(Box::new(self.state.clone()))].into();
        self.begin(id, sequence, &Transaction { at, records }).ok()
    }

    fn keep_aside(&self, from: u64, at: u64) -> Result<String, StateError> {
        let bytes = disk::open(&self.path).and_then(|file| read_range(&file, from, u64::MAX));
        let bytes = bytes.map_err(StateError::io("read", &self.path))?;
        let name = format!("damaged/{at}-{}.jsonl", hash::name(&bytes));
        let path = self.folder.file(&name);
        private::replace(&path, &bytes).map_err(StateError::io("write", &path))?;
        Ok(name)
    }

    fn save_snapshot(&self, key: u64) {
        if let Some(head) = &self.head {
            drop(sealed::save(&self.folder.file(SNAPSHOT), key, &(head, &self.state)));
        }
    }
}

fn extend(path: &str, head: &mut Head, transaction: &Transaction) -> io::Result<File> {
    let (line, sum) = format::line(transaction, head.position.sum)?;
    let mut file = private::options().read(true).open(path)?;
    file.seek(SeekFrom::Start(head.position.length))?;
    file.write_all(&line).inspect_err(|_| drop(file.set_len(head.position.length)))?;
    head.advance(&line, sum);
    Ok(file)
}

/// What a snapshot of this very file must be sealed with, and the file's length. The last sum
/// stands for the id and every line, and the stamp for an edit that left the end alone.
fn snapshot_key(file: &File) -> io::Result<(u64, u64)> {
    let metadata = file.metadata()?;
    let parts = (stamp::build(), Stamp::of(&metadata).hash, sum_before(file, metadata.len()));
    Ok((hash::of(parts), metadata.len()))
}

fn sum_before(mut file: &File, offset: u64) -> Option<u64> {
    let mut ending = [0; ENDING];
    file.seek(SeekFrom::Start(offset.checked_sub(ENDING as u64)?)).ok()?;
    file.read_exact(&mut ending).ok()?;
    format::stated_sum(&ending)
}

fn read_range(mut file: &File, from: u64, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(from))?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
