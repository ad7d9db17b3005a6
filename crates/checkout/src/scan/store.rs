use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::rc::Rc;

use crate::journal::Position;
use crate::state::StateFolder;
use crate::{disk, hash, private, sealed};

/// Changes with the layout of what is stored. A release changes it too, as it may hash otherwise.
const LAYOUT: (&str, u32) = (env!("CARGO_PKG_VERSION"), 1);
/// The watches of globs come and go with the gates, so only the latest are kept.
const MOST_GLOB_INDEXES: usize = 64;
pub(super) const GLOBS: &str = "globs";

/// The files in `scans/`, with what the present transaction will write to them.
///
/// Each belongs to one journal, and is written only once that holds what the scan found.
#[derive(Default)]
pub(crate) struct ScanStore {
    journal: RefCell<Option<Position>>,
    pending: RefCell<BTreeMap<String, Pending>>,
}

struct Pending {
    /// Sealed.
    bytes: Rc<Vec<u8>>,
    /// It says what the stored file says, only with fresher stamps.
    is_refresh: bool,
}

/// The content of a stored file.
pub(super) struct Stored(Rc<Vec<u8>>);

impl Stored {
    pub(super) fn decode<'a, T: serde::Deserialize<'a>>(&'a self) -> Option<T> {
        postcard::from_bytes(sealed::unseal(hash::of(LAYOUT), &self.0)?).ok()
    }
}

impl ScanStore {
    pub(crate) fn begin(&self, journal: Option<&Position>) {
        self.journal.replace(journal.cloned());
        self.pending.take();
    }

    /// Without records, the changes that a scan found are left for the next one to find again.
    pub(crate) fn commit(&self, folder: &StateFolder, journal: &Position, is_recorded: bool) {
        self.journal.replace(Some(journal.clone()));
        for (name, pending) in self.pending.take() {
            if !is_recorded && !pending.is_refresh {
                continue;
            }
            let path = folder.file(&format!("scans/{name}"));
            if name.starts_with(GLOBS) && !fs::exists(&path).unwrap_or_default() {
                forget_old_globs(folder);
            }
            // An index that is behind the journal would miss a file that is changed back.
            if write(&path, &pending.bytes, journal).is_err() && !pending.is_refresh {
                drop(fs::remove_file(&path));
            }
        }
    }

    pub(super) fn load(&self, folder: &StateFolder, name: &str) -> Option<Stored> {
        if let Some(pending) = self.pending.borrow().get(name) {
            return Some(Stored(Rc::clone(&pending.bytes)));
        }
        let bytes = disk::read(&folder.file(&format!("scans/{name}")))?;
        let (rest, sequence) = bytes.split_last_chunk()?;
        let (_, id) = rest.split_last_chunk()?;
        let journal = self.journal.borrow().clone().or_else(|| folder.position())?;
        let belongs = u64::from_le_bytes(*id) == hash::of(&journal.id)
            && u64::from_le_bytes(*sequence) <= journal.sequence;
        belongs.then(|| Stored(Rc::new(bytes)))
    }

    pub(super) fn stage(&self, name: String, content: &[u8], is_refresh: bool) {
        let mut pending = self.pending.borrow_mut();
        let is_refresh = is_refresh && pending.get(&name).is_none_or(|it| it.is_refresh);
        let bytes = Rc::new(sealed::seal(hash::of(LAYOUT), content));
        pending.insert(name, Pending { bytes, is_refresh });
    }
}

/// The sealed content, then the journal's id and sequence number.
fn write(path: &str, sealed: &[u8], journal: &Position) -> std::io::Result<()> {
    let draft = format!("{path}.new");
    let mut file = private::open(&draft, private::options().truncate(true))?;
    let place = [hash::of(&journal.id), journal.sequence].map(u64::to_le_bytes);
    let written = file.write_all(sealed).and_then(|()| file.write_all(place.as_flattened()));
    written.and_then(|()| fs::rename(&draft, path)).inspect_err(|_| drop(fs::remove_file(&draft)))
}

fn forget_old_globs(folder: &StateFolder) {
    let folder = folder.file("scans");
    let names = disk::list(&folder).into_iter().filter(|child| child.name.starts_with(GLOBS));
    let mut paths: Vec<_> = names.map(|child| disk::child(&folder, &child.name)).collect();
    paths.sort_by_cached_key(|path| std::cmp::Reverse(disk::modified(path.as_ref())));
    paths.iter().skip(MOST_GLOB_INDEXES).for_each(|path| drop(fs::remove_file(path)));
}
