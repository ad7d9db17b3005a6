//! What a name says of a program or a file that the table does not know.

use super::Call;
use crate::word::Shape;
use crate::{Word, path};

const SETUP_WORDS: [&str; 12] = [
    "init", "env", "hook", "activate", "completion", "completions", "shellenv", "shell-init",
    "export-credentials", "signin", "bash", "zsh",
];
const PACKAGE_TOOLS: [&str; 15] = [
    "npm", "pnpm", "yarn", "bun", "pip", "uv", "poetry", "pdm", "go", "brew", "composer", "conda",
    "gem", "deno", "ccache",
];

impl Call<'_> {
    pub(super) fn printed_by_convention(&self) -> Option<Word> {
        if self.names_its_cache() {
            Some(Word::exact(format!("{}/.cache/{}\n", self.place.home?, self.name)))
        } else {
            self.sets_up_shell().then(|| Word::new("", Shape::Setup))
        }
    }

    /// `pip cache dir`, `go env GOCACHE`, `pnpm store path`.
    fn names_its_cache(&self) -> bool {
        let names = ["cache", "--cache", "cache-dir", "store", "GOCACHE", "GOMODCACHE"];
        let is_cache = |word: &Word| names.contains(&word.text.as_str());
        PACKAGE_TOOLS.contains(&self.name.as_str()) && self.args.iter().any(is_cache)
    }

    /// `tool init`, `tool env` and the like print code for the shell to evaluate.
    fn sets_up_shell(&self) -> bool {
        let asks_for_setup = |word: &Word| {
            SETUP_WORDS.contains(&word.text.as_str())
                || word.text.ends_with("-env")
                || word.text.ends_with("-init")
                || word.text.starts_with("shell.")
        };
        (self.operands.iter().take(2).any(asks_for_setup) || self.arguments.has("--bash --zsh"))
            && !matches!(self.name.as_str(), "curl" | "wget" | "ssh")
    }
}

/// A stand-in for a temporary file whose name is random where the glob `name` has a `*`.
pub(crate) fn temporary_path(folder: &str, name: &str) -> String {
    path::join(folder, &name.replace('*', "XXXXXX"))
}

/// What a library's `mkdtemp` returns.
pub(crate) fn new_temporary() -> Word {
    Word::exact(temporary_path("/tmp", "tmp.*"))
}

/// Whether a file only sets variables.
pub(crate) fn holds_settings(file: &str) -> bool {
    let name = path::base_name(file);
    name.starts_with(".env") || name.rsplit('.').next() == Some("env")
}

/// Whether a file only sets variables and defines functions.
pub(crate) fn sets_up_environment(file: &str) -> bool {
    holds_settings(file)
        || matches!(
            path::base_name(file),
            "activate" | "nvm.sh" | ".bashrc" | ".zshrc" | ".profile"
        )
}

pub(crate) fn is_shell_script(file: &str) -> bool {
    file.rsplit_once('.').is_some_and(|(_, ending)| matches!(ending, "sh" | "bash"))
}
