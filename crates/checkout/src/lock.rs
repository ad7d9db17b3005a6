use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

/// An agent lets the call through when its hook has taken a minute, so we give up before that.
const LONGEST_WAIT: Duration = Duration::from_secs(40);

/// Locks a project's state until the file is dropped.
///
/// The lock is on the root itself, which is there before the state folder and after its removal.
#[cfg(unix)]
pub(crate) fn project(root: &str) -> io::Result<File> {
    exclusive(File::open(root)?)
}

/// Locks a project's state until the file is dropped. Only files can be locked here.
#[cfg(not(unix))]
pub(crate) fn project(root: &str) -> io::Result<File> {
    let path = std::env::temp_dir().join(format!("chainward-{}.lock", crate::hash::name(root)));
    exclusive(crate::private::options().create(true).open(path)?)
}

pub(crate) fn exclusive(file: File) -> io::Result<File> {
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::Error(error)) => Err(error),
        Err(TryLockError::WouldBlock) => {
            let (sender, receiver) = mpsc::channel();
            thread::Builder::new().spawn(move || sender.send(file.lock().map(|()| file)))?;
            receiver.recv_timeout(LONGEST_WAIT).map_err(|_| {
                let seconds = LONGEST_WAIT.as_secs();
                io::Error::new(ErrorKind::TimedOut, format!("it stayed locked for {seconds} s"))
            })?
        }
    }
}
