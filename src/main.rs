//! The `chainward` command.

#![cfg_attr(all(target_os = "linux", target_env = "gnu", not(test)), no_main)]

mod cli;

fn run() -> u8 {
    cli::run(std::env::args_os(), &cli::Console::standard()) as u8
}

#[cfg(not(all(target_os = "linux", target_env = "gnu", not(test))))]
fn main() -> std::process::ExitCode {
    run().into()
}

/// With glibc, Rust's own entry point parses `/proc/self/maps` so that it can name a stack overflow.
/// This one spares every hook call that work, and keeps the rest.
#[cfg(all(target_os = "linux", target_env = "gnu", not(test)))]
#[expect(unsafe_code, reason = "an entry point has to be exported by name")]
#[unsafe(no_mangle)]
extern "C" fn main() -> libc::c_int {
    // SAFETY: no other thread exists yet, no handler is installed, and the path is a C string.
    unsafe {
        // A reader that has gone is an error to handle, and no reason to die.
        libc::signal(libc::SIGPIPE, libc::SIG_IGN);
        // Otherwise one of our files could take the number of a standard stream that is closed.
        for stream in 0..3 {
            if libc::fcntl(stream, libc::F_GETFD) == -1 {
                libc::open(c"/dev/null".as_ptr(), libc::O_RDWR);
            }
        }
    }
    std::panic::catch_unwind(run).unwrap_or(101).into()
}
