//! Peak memory. A child inherits its parent's peak, so a fresh copy of this program launches it.

/// Makes this program run the rest of its arguments, and print their peak in bytes.
pub const FLAG: &str = "--peak-of";

#[cfg(unix)]
pub fn report(command: &[String]) {
    use std::os::unix::process::CommandExt;
    use std::process::{Command, Stdio};

    use nix::sys::resource::{UsageWho, getrusage};

    // Naming a user makes `Command` fork, which leaves this program's code out of the count.
    let user = nix::unistd::getuid().as_raw();
    Command::new(&command[0]).args(&command[1..]).uid(user).stdout(Stdio::null()).status().unwrap();
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    println!("{}", getrusage(UsageWho::RUSAGE_CHILDREN).unwrap().max_rss() * unit);
}

#[cfg(not(unix))]
pub fn report(_: &[String]) {}
