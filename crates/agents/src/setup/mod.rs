//! Our entries in the agents' settings.

mod client;
mod draft;
pub(crate) mod entry;
mod git;
mod health;
mod json_text;
mod mcp;
mod plan;
mod settings;

use std::env;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use chainward_engine::{Agent, UserFolders};
use serde::Serialize;

pub(crate) use client::Client;
pub(crate) use entry::Entry;
pub(crate) use git::Git;
pub use health::{Check, Status};
use plan::Plan;
pub(crate) use settings::Settings;

/// Installs, checks and removes the hooks of one project.
pub struct Setup<'a> {
    /// The project's root.
    pub root: &'a Path,
    /// The user's own folders, which are only read.
    pub user: &'a UserFolders,
    /// Looks into the environment.
    pub variable: &'a dyn Fn(&str) -> Option<String>,
}

/// Whom the entries are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    /// This machine. They name the binary by its path, and refuse a tool if it cannot run.
    Personal,
    /// Everyone. They look for the binary on the `PATH`, and pass without it.
    Shared,
}

/// How one agent stands after [`Setup::install`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Installed {
    /// The agent.
    pub agent: Agent,
    /// The file that holds the hooks.
    pub file: &'static str,
    /// Their form, which is the shared one wherever the file is the team's.
    pub scope: Scope,
    /// The file that registers the MCP server, unless that was left to the user.
    pub mcp_file: Option<&'static str>,
    /// Whether anything had to be written.
    pub changed: bool,
}

/// A file that cannot be read, understood or written.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct SetupError {
    path: PathBuf,
    cause: String,
}

impl SetupError {
    fn new(path: &Path, cause: impl Display) -> Self {
        Self { path: path.to_owned(), cause: cause.to_string() }
    }
}

impl Setup<'_> {
    /// The agents whose hooks can be installed.
    pub const AGENTS: [Agent; 3] = [Agent::Claude, Agent::Codex, Agent::Gemini];

    /// Whether the project, the home folder or the `PATH` shows the agent in use.
    pub fn is_in_use(&self, agent: Agent) -> bool {
        let folders = [self.root, Path::new(&self.user.home)];
        let shows = |sign: &&str| folders.iter().any(|folder| folder.join(sign).exists());
        Client::of(agent).is_some_and(|client| {
            client.signs.iter().any(shows) || self.find(client.name).is_some()
        })
    }

    /// Whether the agent's settings hold any of our hooks, or are too damaged to tell.
    pub fn is_installed(&self, agent: Agent) -> bool {
        Client::of(agent)
            .is_some_and(|client| !self.entries(client).is_ok_and(|all| all.is_empty()))
    }

    /// Adds hooks that run `binary`, and its MCP server. If any file is malformed, none is changed.
    pub fn install(
        &self,
        agents: &[Agent],
        scope: Scope,
        binary: &Path,
    ) -> Result<Vec<Installed>, SetupError> {
        // A package manager's link on the PATH outlives the versioned folder that it points to.
        let link = self
            .find("chainward")
            .filter(|link| link.canonicalize().ok() == binary.canonicalize().ok());
        let program = link.as_deref().unwrap_or(binary).to_string_lossy();
        let program = program.replace(std::path::MAIN_SEPARATOR, "/");

        let mut plan = Plan::new(self.root)?;
        let installed = clients(agents).map(|client| plan.install(client, scope, &program));
        let installed = installed.collect::<Result<_, _>>()?;
        plan.apply()?;
        Ok(installed)
    }

    /// Takes out what [`install`](Self::install) added, and lists the files that this changed.
    pub fn uninstall(&self, agents: &[Agent]) -> Result<Vec<&'static str>, SetupError> {
        let mut plan = Plan::new(self.root)?;
        clients(agents).try_for_each(|client| plan.uninstall(client))?;
        plan.apply()
    }

    /// Checks that the agent will run our hooks.
    pub fn health(&self, agent: Agent) -> Vec<Check> {
        let Some(client) = Client::of(agent) else { return Vec::new() };
        health::checks(self, client).unwrap_or_else(|error| {
            vec![Check::fail(
                "hooks",
                error.to_string(),
                "Repair the file: the agent cannot use it.",
            )]
        })
    }

    /// The argument of `chainward hook` for the agent.
    pub fn name(agent: Agent) -> &'static str {
        Client::of(agent).map_or("", |client| client.name)
    }

    /// The agent's full name.
    pub fn title(agent: Agent) -> &'static str {
        Client::of(agent).map_or("", |client| client.title)
    }

    /// The agent's own names for the events that we listen to.
    pub fn events(agent: Agent) -> &'static [&'static str] {
        Client::of(agent).map_or(&[], |client| client.events)
    }

    fn find(&self, program: &str) -> Option<PathBuf> {
        let path = (self.variable)("PATH").unwrap_or_default();
        let absolute = env::split_paths(&path).filter(|folder| folder.is_absolute());
        which::which_in(program, env::join_paths(absolute).ok(), self.root).ok()
    }

    fn entries(&self, client: &Client) -> Result<Vec<Entry>, SetupError> {
        let mut entries = Vec::new();
        for file in client.hook_files() {
            let settings = Settings::open(self.root.join(file), client.comments)?.json()?;
            entries.extend(Entry::all(&settings, file, client.name));
        }
        Ok(entries)
    }
}

fn clients(agents: &[Agent]) -> impl Iterator<Item = &'static Client> {
    agents.iter().filter_map(|agent| Client::of(*agent))
}
