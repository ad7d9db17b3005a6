use std::env;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use chainward::Project;
use chainward_agents::surrounding_agent;
use chainward_engine::{Actor, Caller};
use serde::Serialize;

use super::{Console, Tone, Usage, tone};

/// What every command is given: the global options, and the only way to print.
pub struct Context<'a> {
    console: &'a Console,
    cwd: PathBuf,
    actor: Actor,
    /// `--json` was given.
    pub json: bool,
}

impl<'a> Context<'a> {
    pub fn new(
        console: &'a Console,
        cwd: Option<PathBuf>,
        json: bool,
        chat: Option<Caller>,
    ) -> Result<Self> {
        let folder = cwd.unwrap_or_else(|| ".".into());
        let unusable =
            |why: &dyn Display| Usage(format!("cannot work in {}: {why}", folder.display()));
        let cwd = dunce::canonicalize(&folder).map_err(|error| unusable(&error))?;
        ensure!(cwd.is_dir(), unusable(&"it is not a folder"));
        let actor = match (chat, surrounding_agent(&|name| env::var(name).ok())) {
            (Some(caller), _) => Actor::Chat(caller),
            (None, Some((agent, session))) => Actor::Agent(Caller {
                agent,
                session: session.unwrap_or_default(),
                ..Caller::default()
            }),
            (None, None) => Actor::Terminal,
        };
        Ok(Self { console, cwd, actor, json })
    }

    /// The absolute folder that the command works in, and that relative arguments start from.
    pub fn cwd(&self) -> &Path {
        &self.cwd
    }

    /// The project that holds that folder.
    pub fn project(&self) -> Project {
        Project::for_session(&self.cwd, self.actor.session())
    }

    /// Who gave the command.
    pub fn actor(&self) -> Actor {
        self.actor.clone()
    }

    /// The same, for printing something that must stay out of the JSON.
    pub fn without_json(&self) -> Self {
        Self { cwd: self.cwd.clone(), actor: self.actor(), json: false, ..*self }
    }

    /// Whether the command came as a chat message, and so runs inside a hook.
    pub fn is_chat(&self) -> bool {
        matches!(self.actor, Actor::Chat(_))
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
        self.print_json_lines([value])
    }

    /// Prints each value as one line of JSON, all in one write.
    pub fn print_json_lines(&self, values: impl IntoIterator<Item: Serialize>) -> Result<()> {
        let mut lines = Vec::new();
        for value in values {
            serde_json::to_writer(&mut lines, &value)?;
            lines.push(b'\n');
        }
        self.console.write_json(str::from_utf8(&lines)?);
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
