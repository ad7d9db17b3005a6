//! Reading other people's files, with paths as the engine spells them.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read};
use std::iter;
use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

use chainward_shell::path;

/// No file that is larger is held in memory.
const MOST_BYTES: u64 = 256 << 20;

/// A path with forward slashes and without `.` or `..`.
pub(crate) fn text(path: &Path) -> String {
    path::join("", &path.to_string_lossy())
}

/// An absolute path without symlinks, as far as it exists.
pub(crate) fn real(path: &Path) -> String {
    let whole = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolved = whole.ancestors().find_map(|known| {
        Some(dunce::canonicalize(known).ok()?.join(whole.strip_prefix(known).ok()?))
    });
    text(&resolved.unwrap_or(whole))
}

/// An absolute path, then each folder above it.
pub(crate) fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    iter::successors(Some(path), |path| Path::new(*path).parent()?.to_str())
}

pub(crate) fn child(folder: &str, name: &str) -> String {
    [folder.trim_end_matches('/'), "/", name].concat()
}

/// Opens a file to read, without waiting if it turns out to be a pipe.
pub(crate) fn open(path: &str) -> io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NONBLOCK);
    options.read(true).open(path)
}

/// The content of a regular file.
pub(crate) fn read(path: &str) -> Option<Vec<u8>> {
    read_all(&open(path).ok()?)
}

pub(crate) fn read_all(file: &File) -> Option<Vec<u8>> {
    let size = file.metadata().ok().filter(|it| it.is_file() && it.len() <= MOST_BYTES)?.len();
    let mut bytes = Vec::with_capacity(usize::try_from(size).ok()?);
    file.take(size).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

/// A regular file's content as text, without a byte order mark.
pub(crate) fn read_text(path: &str) -> Option<String> {
    let bytes = read(path)?;
    Some(String::from_utf8_lossy(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes)).into())
}

/// One name in a folder.
pub(crate) struct Child {
    pub(crate) name: String,
    /// A link to a folder is not one.
    pub(crate) is_folder: bool,
    pub(crate) is_link: bool,
}

/// What a folder holds, by name.
pub(crate) fn list(folder: &str) -> Vec<Child> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let child = |entry: fs::DirEntry| {
        let (name, kind) = (entry.file_name().into_string().ok()?, entry.file_type().ok()?);
        Some(Child { name, is_folder: kind.is_dir(), is_link: kind.is_symlink() })
    };
    let mut children: Vec<_> = entries.filter_map(child).collect();
    children.sort_unstable_by(|a, b| a.name.cmp(&b.name));
    children
}

/// When a file was last written, since the Unix epoch.
pub(crate) fn modified(path: &Path) -> Option<Duration> {
    fs::metadata(path).ok()?.modified().ok()?.duration_since(UNIX_EPOCH).ok()
}
