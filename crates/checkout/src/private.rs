//! Writing our own files, which only their owner may read.

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

/// Options that follow no link: a cloned repository may hold one under any name.
pub(crate) fn options() -> OpenOptions {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    {
        use std::os::unix::fs::OpenOptionsExt;
        options.mode(0o600).custom_flags(libc::O_NOFOLLOW | libc::O_NONBLOCK);
    }
    options.write(true);
    options
}

pub(crate) fn create_folder(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// Opens a file as it is, or creates it together with its folder.
pub(crate) fn open(path: &str, options: &mut OpenOptions) -> io::Result<File> {
    match (options.create(true).open(path), Path::new(path).parent()) {
        (Err(error), Some(folder)) if error.kind() == ErrorKind::NotFound => {
            create_folder(folder)?;
            options.open(path)
        }
        (result, _) => result,
    }
}

/// Gives a file this content in one step that outlasts a power cut. The caller holds the lock.
pub(crate) fn replace(path: &str, bytes: &[u8]) -> io::Result<File> {
    replace_after(path, bytes, File::sync_data)
}

/// The same without waiting for the disk, for a file that can be made again.
pub(crate) fn replace_lightly(path: &str, bytes: &[u8]) -> io::Result<File> {
    replace_after(path, bytes, |_| Ok(()))
}

fn replace_after(path: &str, bytes: &[u8], flush: fn(&File) -> io::Result<()>) -> io::Result<File> {
    let draft = format!("{path}.new");
    let result = open(&draft, options().read(true).truncate(true)).and_then(|mut file| {
        file.write_all(bytes)?;
        flush(&file)?;
        fs::rename(&draft, path).map(|()| file)
    });
    result.inspect_err(|_| drop(fs::remove_file(&draft)))
}
