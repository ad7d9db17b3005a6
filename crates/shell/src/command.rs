use serde::{Deserialize, Serialize};

use crate::{Arguments, Loss, Target, Word, Write, quote};

/// One program that a script would run, with its context and its effects.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "independent facts, not states")]
pub struct Command {
    /// The base name, without `.exe`. Empty for a bare redirect or assignment.
    pub program: String,
    /// The program as it was written, folder included.
    pub invoked_as: String,
    /// The arguments, in order.
    pub args: Vec<Word>,
    /// The same arguments as the program understands them.
    pub arguments: Arguments,
    /// Assignments in force: a prefix, `env A=b`, an earlier `export`.
    pub env: Vec<(String, String)>,
    /// Where it runs, after `cd`, `git -C` and the like. `None` when unknown.
    pub cwd: Option<String>,
    /// Where the shell starts it, before any option such as `-C`.
    pub started_in: Option<String>,
    /// The folders before and after a `cd` that nothing checks. Should it fail, this runs in the first.
    pub unchecked_cd: Option<(String, String)>,
    /// The wrappers around it, outermost first: `sudo`, `xargs`, `docker exec`.
    pub run_by: Vec<String>,
    /// It only runs other commands, which are listed too.
    pub wrapper: bool,
    /// It is a shell or an interpreter, which can be handed any code.
    pub runs_code: bool,
    /// The programs upstream in its pipeline, first stage first.
    pub piped_from: Vec<String>,
    /// How many of `piped_from` make up the first stage.
    pub(crate) first_stage: usize,
    /// The text on its standard input, as far as the script spells it out.
    pub input: Option<String>,
    /// Set when it runs code that the script does not spell out: the programs that print that code.
    pub code_from: Option<Vec<String>>,
    /// The shell does not wait for it.
    pub background: bool,
    /// It is inside a substitution, so its output does not reach the terminal.
    pub captured: bool,
    /// It runs in a container or on another host. It has no `reads` or `writes`, and its `losses`
    /// are paths over there.
    pub remote: bool,
    /// It is git in a worktree that the script has added, which shares the project's branches.
    pub in_linked_worktree: bool,
    /// It only shows help, or what it would do.
    pub dry_run: bool,
    /// How complete `writes` is.
    pub reach: Reach,
    /// The files it is known to read.
    pub reads: Vec<Read>,
    /// The changes it is known to make.
    pub writes: Vec<Write>,
    /// The changes it is known to make in a container or on another host.
    pub remote_writes: Vec<Write>,
    /// Changes that are nobody's new work, and so not among `writes`: formatting, stashing, `mktemp`.
    pub tidies: Vec<Target>,
    /// The databases, volumes or topics that it works on, by name, path or address.
    pub stores: Vec<Word>,
    /// The SQL that its inline code runs.
    pub queries: Vec<String>,
    /// The content it throws away.
    pub losses: Vec<Loss>,
    /// What it is for.
    pub intents: Vec<Intent>,
    pub(crate) kind: Kind,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    #[default]
    Other,
    /// It changes only the shell's own state, or nothing.
    Builtin,
    InteractiveShell,
    MovesHead,
    Formatter,
}

/// How much a command may write.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// Nothing but its redirects.
    #[default]
    ReadOnly,
    /// Only what [`Command::writes`] lists.
    Listed,
    /// Anything: a script, a build tool, a program that is not in the table.
    Opaque,
}

/// A file that a command reads.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Read {
    /// Absolute.
    pub path: String,
    /// All of it is printed to the terminal.
    pub whole: bool,
    /// The first and last line printed to the terminal, counted from 1.
    pub lines: Option<(u32, u32)>,
}

/// The purpose of a command, whichever tool serves it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Intent {
    /// Records a change in version control.
    Commit,
    /// Sends commits to a remote.
    Push,
    /// Releases, publishes or changes running infrastructure.
    Deploy,
    /// Removes files, branches or resources.
    Delete,
}

impl std::fmt::Display for Intent {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.serialize(formatter)
    }
}

impl Command {
    /// The program and its arguments, for messages.
    pub fn line(&self) -> String {
        let mut line = self.program.clone();
        for arg in &self.args {
            let plain = |c: char| c.is_alphanumeric() || "-_=+/.,:@%^~".contains(c);
            line.push(' ');
            if !arg.literal || !arg.text.is_empty() && arg.text.chars().all(plain) {
                line.push_str(&arg.text);
            } else {
                line.push_str(&quote(&arg.text));
            }
        }
        line
    }

    /// The programs of its pipeline's first stage, if it is in a later one.
    pub fn first_stage(&self) -> &[String] {
        &self.piped_from[..self.first_stage]
    }

    /// Whether it is a shell that would read its commands from the terminal.
    pub fn is_interactive_shell(&self) -> bool {
        self.kind == Kind::InteractiveShell
    }

    /// Whether git itself brings the files that change, as in a checkout, merge or stash.
    pub fn moves_head(&self) -> bool {
        self.kind == Kind::MovesHead
    }

    /// Whether it is a known formatter or import sorter.
    pub fn is_formatter(&self) -> bool {
        self.kind == Kind::Formatter
    }

    /// Whether it changes only the shell's own state, or nothing: `cd`, `export`, `true`, `[`.
    pub fn is_harmless_builtin(&self) -> bool {
        self.kind == Kind::Builtin
    }
}
