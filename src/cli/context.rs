#![allow(dead_code)]

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use chainward::Project;
use serde::Serialize;

use super::{Console, Tone, Usage, tone};

/// What every command is given: the global options, and the only way to print.
pub struct Context<'a> {
    console: &'a Console,
    cwd: PathBuf,
    /// `--json` was given.
    pub json: bool,
}

impl<'a> Context<'a> {
    pub fn new(console: &'a Console, cwd: Option<PathBuf>, json: bool) -> Result<Self> {
        let folder = cwd.unwrap_or_else(|| ".".into());
        let unusable =
            |why: &dyn Display| Usage(format!("cannot work in {}: {why}", folder.display()));
        let cwd = folder.canonicalize().map_err(|error| unusable(&error))?;
        ensure!(cwd.is_dir(), unusable(&"it is not a folder"));
        Ok(Self { console, cwd, json })
    }

    /// The absolute folder that the command works in, and that relative arguments start from.
    pub fn cwd(&self) -> &Path {
        &self.cwd
    }

    /// The project that holds that folder.
    pub fn project(&self) -> Project {
        Project::open(&self.cwd)
    }

    /// Prints a value as JSON under `--json`, and otherwise as the text made from it.
    pub fn show<T: Serialize, D: Display>(
        &self,
        value: &T,
        text: impl FnOnce(&T) -> D,
    ) -> Result<()> {
        if self.json {
            return self.print_json(value);
        }
        self.print(text(value));
        Ok(())
    }

    /// Prints lines for people, with control characters made visible.
    pub fn print(&self, text: impl Display) {
        self.console.write_out(&as_lines(text));
    }

    /// Prints a value as one line of JSON.
    pub fn print_json(&self, value: &impl Serialize) -> Result<()> {
        self.console.write_out(&(serde_json::to_string(value)? + "\n"));
        Ok(())
    }

    /// Prints text exactly as it is, for a caller that has escaped users' text itself.
    pub fn print_verbatim(&self, text: &str) {
        self.console.write_out(text);
    }

    /// Prints lines on standard error.
    pub fn note(&self, text: impl Display) {
        self.console.write_err(&as_lines(text));
    }

    /// Prints a warning on standard error.
    pub fn warn(&self, text: impl Display) {
        self.note(format_args!("{} {text}", Tone::Caution.paint("warning:")));
    }
}

fn as_lines(text: impl Display) -> String {
    let text = text.to_string();
    tone::printable(text.strip_suffix('\n').unwrap_or(&text)) + "\n"
}
