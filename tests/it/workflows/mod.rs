//! Workflows through the binary: looking at them, starting them and walking them.

mod built_in;
mod capabilities;
mod comet;
mod corpus;
mod looking;
mod machines;
mod presets;
mod starting;
mod subagents;
mod termination;

use crate::support::{Repo, Session};

/// A committed project whose suite needs only a shell: each test asks for one source file.
fn project(config: &str) -> Repo {
    Repo::new()
        .config(&format!("test: sh tests/run.sh\n{config}"))
        .file("tests/run.sh", "for test in tests/*_test.sh; do sh $test || exit 1; done\n")
        .file("tests/base_test.sh", "test -f src/base.sh\n")
        .file("src/base.sh", "true\n")
        .commit()
}

/// The moves that tests of [`project`] share.
trait Walk {
    /// Writes a test for `src/NAME.sh`, and sees it fail.
    fn red(&self, name: &str);
    /// Writes `src/NAME.sh`, and sees the suite pass.
    fn green(&self, name: &str);
    /// Runs `chainward WORDS` in the agent's shell, which must succeed.
    fn order(&self, words: &str);
    /// The run in one line: `running: a=observed b=skipped [c] d`.
    fn trail(&self) -> String;
}

impl Walk for Session {
    #[track_caller]
    fn red(&self, name: &str) {
        self.write(&format!("tests/{name}_test.sh"), &format!("test -f src/{name}.sh\n")).passes();
        self.bash("chainward verify").passes();
    }

    #[track_caller]
    fn green(&self, name: &str) {
        self.write(&format!("src/{name}.sh"), "true\n").passes();
        self.order("verify");
    }

    #[track_caller]
    fn order(&self, words: &str) {
        self.bash(&format!("chainward {words}")).succeeds();
    }

    fn trail(&self) -> String {
        let run = &self.run(["history", "--json"]).succeeds().json()[0];
        let steps = run["steps"].as_array().expect("no run was started").iter().map(|step| {
            let [id, state, basis] =
                ["id", "state", "basis"].map(|key| step[key].as_str().unwrap_or_default());
            match state {
                "running" => format!("[{id}]"),
                "done" => format!("{id}={basis}"),
                "skipped" => format!("{id}=skipped"),
                _ => id.to_owned(),
            }
        });
        format!("{}: {}", run["state"].as_str().unwrap(), steps.collect::<Vec<_>>().join(" "))
    }
}
