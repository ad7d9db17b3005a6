use std::{fmt, process};

use serde_json::Value;

use super::Repo;

/// What a process did. It displays in a stable form, for snapshots.
#[derive(Clone)]
pub struct Output {
    repo: Repo,
    /// The exit code; -1 after a signal.
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    pub(super) fn new(repo: Repo, output: &process::Output) -> Self {
        Self {
            repo,
            code: output.status.code().unwrap_or(-1),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert!(self.code == code, "expected exit {code}, got:\n{self}");
        self
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.exits(0)
    }

    /// Asserts exit 1, with this text on either stream.
    #[track_caller]
    pub fn fails(self, text: &str) -> Self {
        self.exits(1).prints(text)
    }

    /// Asserts this text on either stream.
    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        let found = self.stdout.contains(text) || self.stderr.contains(text);
        assert!(found, "expected {text:?} in:\n{self}");
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        match serde_json::from_str(&self.stdout) {
            Ok(value) => value,
            Err(error) => panic!("expected JSON ({error}), got:\n{self}"),
        }
    }
}

impl fmt::Display for Output {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.repo.stable(&self.stdout))?;
        if !self.stderr.is_empty() {
            write!(formatter, "--- stderr\n{}", self.repo.stable(&self.stderr))?;
        }
        if self.code != 0 {
            writeln!(formatter, "--- exit {}", self.code)?;
        }
        Ok(())
    }
}
