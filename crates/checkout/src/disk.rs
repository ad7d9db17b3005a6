//! Reading other people's files, with paths as the engine spells them.

use std::fs::{self, OpenOptions};
use std::io::Read;
use std::iter;
use std::path::Path;

use chainward_shell::path;

/// No file that is larger is held in memory.
const MOST_BYTES: u64 = 64 << 20;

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

/// The content of a regular file. A pipe or a device has none, and is not waited for.
pub(crate) fn read(path: &str) -> Option<Vec<u8>> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NONBLOCK);
    let file = options.read(true).open(path).ok()?;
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
}

/// What a folder holds, by name.
pub(crate) fn list(folder: &str) -> Vec<Child> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let child = |entry: fs::DirEntry| {
        let is_folder = entry.file_type().ok()?.is_dir();
        Some(Child { name: entry.file_name().into_string().ok()?, is_folder })
    };
    let mut children: Vec<_> = entries.filter_map(child).collect();
    children.sort_unstable_by(|a, b| a.name.cmp(&b.name));
    children
}
