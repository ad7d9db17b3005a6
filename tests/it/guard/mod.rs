//! What holds against the agent, against bad input, and over a run's life.

mod always_on;
mod broken;
mod life;
mod limits;
mod person;
mod privacy;
mod protection;
mod sparse;
mod stop;

use crate::support::{Repo, Session};

/// A project whose suite is a script that only `verify` can vouch for, so that no runner is needed.
fn shop() -> Repo {
    shop_with("")
}

fn shop_with(config: &str) -> Repo {
    Repo::new()
        .config(&format!("test: sh check.sh\n{config}"))
        .file("check.sh", "for test in tests/*.sh; do sh \"$test\" || exit 1; done\n")
        .file("tests/test_exists.sh", "test -f src/cart.py\n")
        .file("src/cart.py", "total = int\n")
        .file("README.md", "A shop.\n")
        .commit()
}

/// A session that has just been asked for a bug fix.
fn fixing(repo: &Repo) -> Session {
    let session = repo.session();
    session.prompt("fix the rounding bug").says("bug-fix run");
    session
}

fn write_test(session: &Session) {
    session.write("tests/test_rounds.sh", "grep -q round src/cart.py\n").passes();
}

fn go_red(session: &Session) {
    write_test(session);
    session.bash("chainward verify").succeeds();
}

fn go_green(session: &Session) {
    session.write("src/cart.py", "total = round\n").passes();
    session.bash("chainward verify").succeeds();
}
