use chainward_engine::Agent;
use serde_json::Value;

use super::{Check, Entry, Setup, SetupError};
use crate::{claude, codex, gemini};

/// Where one agent keeps its settings, and what ours look like there.
pub(crate) struct Client {
    pub agent: Agent,
    /// The name of its program, and the argument of `chainward hook`.
    pub name: &'static str,
    pub title: &'static str,
    /// Files and folders that show it in use, in a project or a home folder.
    pub signs: &'static [&'static str],
    /// The file for hooks that is meant to be committed.
    pub shared_file: &'static str,
    /// The file for one person's hooks, which may be the same.
    pub personal_file: &'static str,
    pub mcp_file: &'static str,
    /// Its JSON may hold comments.
    pub comments: bool,
    /// It can read JSON that begins with a byte order mark.
    pub reads_bom: bool,
    /// The events that we listen to, in the order in which they happen.
    pub events: &'static [&'static str],
    /// The personal entry for an event, given the path of our binary.
    pub personal_handler: fn(event: &str, program: &str) -> Value,
    /// Checks what else decides whether the agent runs these entries.
    pub consent: fn(&Setup, &[Entry]) -> Result<Check, SetupError>,
}

impl Client {
    pub fn of(agent: Agent) -> Option<&'static Self> {
        let all = [&claude::settings::CLIENT, &codex::settings::CLIENT, &gemini::settings::CLIENT];
        all.into_iter().find(|client| client.agent == agent)
    }

    pub fn hook_files(&self) -> Vec<&'static str> {
        let mut files = vec![self.shared_file, self.personal_file];
        files.dedup();
        files
    }

    pub fn files(&self) -> Vec<&'static str> {
        let mut files = vec![self.shared_file, self.personal_file, self.mcp_file];
        files.dedup();
        files
    }
}
