use std::fs::{self, Metadata};
use std::io::{self, BufRead, BufReader};
use std::time::{Duration, Instant};

use chainward_engine::{Change, FileKinds, Version};
use chainward_shell::path;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use super::index::{Encoded, Sighting, opaque};
use crate::stamp::{self, Stamp};
use crate::{disk, hash};

/// A larger file is only hashed.
const LARGEST_READ: u64 = 4 << 20;
/// A larger file is known only by its size and the time of its last write.
const LARGEST_HASHED: u64 = 256 << 20;
/// After this long, files that were never read are left to a later scan and known by their stamps.
const READING_TIME: Duration = Duration::from_secs(3);

/// Looks at single files for one scan.
pub(super) struct Reader<'a> {
    root: &'a str,
    kinds: &'a FileKinds,
    /// The stored versions were read under the same kinds.
    has_same_kinds: bool,
    pub(super) began: Duration,
    deadline: Instant,
}

impl<'a> Reader<'a> {
    pub(super) fn new(root: &'a str, kinds: &'a FileKinds, has_same_kinds: bool) -> Self {
        let deadline = Instant::now() + READING_TIME;
        Self { root, kinds, has_same_kinds, began: stamp::now(), deadline }
    }

    /// How a file stands now, and how that differs from before.
    pub(super) fn look<'i>(
        &self,
        absolute: &str,
        metadata: io::Result<Metadata>,
        before: Option<&Sighting<'i>>,
    ) -> (Option<Sighting<'i>>, Option<Change>) {
        let Some(metadata) = metadata.ok().filter(|it| it.is_file() || it.is_symlink()) else {
            return (None, self.gone(absolute, before));
        };
        let stamp = Stamp::of(&metadata);
        let was_read = before.is_some_and(|before| before.version.is_some());
        let same = before.filter(|before| before.stamp == stamp.hash);
        if same.is_some_and(|same| same.is_settled) && was_read && self.has_same_kinds {
            return (same.cloned(), None);
        }
        let has_time = was_read || Instant::now() < self.deadline;
        let version = has_time.then(|| self.read(absolute, &metadata));
        let now = Sighting {
            stamp: stamp.hash,
            is_settled: stamp.is_settled(self.began),
            version: version.as_ref().map(Encoded::of),
        };
        if same.is_some() && !was_read {
            return (Some(now), None);
        }
        let (from, to) = (before.map(Sighting::version), version.unwrap_or_else(|| now.version()));
        (Some(now), Change::between(self.name(absolute), from.as_ref(), Some(&to)))
    }

    pub(super) fn gone(&self, absolute: &str, before: Option<&Sighting>) -> Option<Change> {
        Change::between(self.name(absolute), Some(&before?.version()), None)
    }

    /// Relative to the root, or absolute outside it.
    pub(super) fn name<'p>(&self, absolute: &'p str) -> &'p str {
        path::below(self.root, absolute).unwrap_or(absolute)
    }

    fn read(&self, absolute: &str, metadata: &Metadata) -> Version {
        let version = match metadata.len() {
            _ if metadata.is_symlink() => fs::read_link(absolute)
                .ok()
                .map(|target| opaque(!xxh3_64(target.as_os_str().as_encoded_bytes()))),
            size if size <= LARGEST_READ => disk::read(absolute)
                .map(|bytes| Version::of(self.name(absolute), &bytes, self.kinds)),
            size if size <= LARGEST_HASHED => hash_content(absolute).ok().map(opaque),
            _ => None,
        };
        version.unwrap_or_else(|| opaque(hash::of((metadata.len(), metadata.modified().ok()))))
    }
}

fn hash_content(path: &str) -> io::Result<u64> {
    let mut file = BufReader::with_capacity(1 << 16, disk::open(path)?);
    let mut hasher = Xxh3Default::new();
    while let piece @ [_, ..] = file.fill_buf()? {
        hasher.update(piece);
        let length = piece.len();
        file.consume(length);
    }
    Ok(hasher.digest())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_there_was_no_time_to_read_is_followed_by_its_stamp() {
        let folder = tempfile::tempdir().unwrap();
        let (root, kinds) = (disk::text(folder.path()), FileKinds::default());
        let path = disk::child(&root, "a.py");
        let patient = Reader::new(&root, &kinds, true);
        let hurried = Reader { deadline: Instant::now(), ..Reader::new(&root, &kinds, true) };
        fs::write(&path, "1").unwrap();
        let (unread, _) = hurried.look(&path, fs::metadata(&path), None);
        assert!(unread.as_ref().unwrap().version.is_none());

        let (read, change) = patient.look(&path, fs::metadata(&path), unread.as_ref());
        assert_eq!((read.unwrap().version(), change), (Version::of("a.py", b"1", &kinds), None));

        fs::write(&path, "22").unwrap();
        for reader in [hurried, patient] {
            assert!(reader.look(&path, fs::metadata(&path), unread.as_ref()).1.is_some());
        }
    }
}
