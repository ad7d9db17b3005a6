use super::Call;
use crate::arguments::Grammar;
use crate::command::Kind;
use crate::{Change, Command, Intent, Reach, Takes};

/// One row of the table. Lists of flags are separated by spaces.
#[derive(Debug, Clone, Default)]
pub(crate) struct Program {
    pub grammar: Grammar,
    pub role: Role,
    pub reach: Reach,
    pub kind: Kind,
    pub rules: Vec<Rule>,
    pub prints: Prints,
    /// Flags that name the folder to work in.
    pub chdir_flags: &'static str,
    /// Flags, besides `--dry-run` and `--help`, with which it changes nothing.
    pub dry_flags: &'static str,
    /// Flags whose value is code.
    pub code_flags: &'static str,
    /// Flags whose value is a shell script that it runs beside its own work.
    pub script_flags: &'static str,
    /// Names a file that it reads in place of its standard input.
    pub source: Option<Pick>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Role {
    #[default]
    Plain,
    /// Its first operand may select another row, such as `git commit`.
    Family,
    Wrapper(Wraps),
    Xargs,
    Find,
    Shell,
    Eval,
    Source,
    Interpreter(Language),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Language {
    /// Python, JavaScript, Ruby, Perl or PHP, whose file functions look much alike.
    Script,
    Awk,
    Sed,
}

/// How a wrapper finds and runs its command.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "independent facts, not states")]
pub(crate) struct Wraps {
    /// Operands before the command: a duration, a container, a host.
    pub skip: usize,
    /// It hands its words to a shell.
    pub joins: bool,
    pub remote: bool,
    /// The command can change this shell's state.
    pub same_shell: bool,
    /// Its own options end at `--`, whatever they are.
    pub after_dashes: bool,
    /// The command is a package name, perhaps with a version.
    pub package: bool,
    /// Flags whose value is a script.
    pub script_flags: &'static str,
    /// Given no command it starts a shell: always if empty, else with one of these flags.
    pub shell_flags: Option<&'static str>,
}

/// What a program prints, where that can be worked out.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Prints {
    #[default]
    Unknown,
    Nothing,
    Echo,
    Printf,
    /// Its input, unchanged.
    Input,
    /// Some lines of its input.
    Lines,
    /// The lines of its input, perhaps changed.
    Edited,
    Cwd,
    Root,
    TempPath,
    BaseName,
    DirName,
    RealPath,
    /// Where its operand is installed.
    Location,
    /// The entries of its operands.
    Listing,
    /// Files that git knows.
    GitFiles,
    /// A patch, or with `--name-only` its files.
    Diff,
    /// An archive of the paths after the commit.
    Archive,
    /// With `-l`, files below its operands; otherwise some lines of its input.
    Matches,
    /// Code that sets up a shell.
    Setup,
}

/// One effect of a program, and the flags that it depends on.
#[derive(Debug, Clone)]
pub(crate) struct Rule {
    pub pick: Pick,
    pub act: Act,
    pub when: &'static str,
    pub unless: &'static str,
}

/// The arguments that a [`Rule`] applies to.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Pick {
    All,
    /// All but the first, which is a pattern or mode unless one of these flags supplies that.
    AfterFirst(&'static str),
    Nth(usize),
    Last,
    /// The first operand that is surely no flag's value, and those before it.
    Leading,
    ValueOf(&'static str),
    /// Operands such as `of=FILE`.
    Prefixed(&'static str),
    /// The operands as git pathspecs; with none, the working directory.
    Pathspecs,
    Repository,
}

#[derive(Debug, Clone)]
pub(crate) enum Act {
    Read,
    /// Prints the file to standard output: all of it, or the part that its flags select.
    Show,
    Write(Change),
    /// Writes standard input there.
    Save,
    /// Fills the folder with files that it does not name.
    Fill,
    /// Formats or stashes it.
    Tidy,
    /// Works on the database, volume or topic of that name.
    Use,
    Lose(Takes),
    Intend(Intent),
    /// It may write files that are not listed.
    Escape,
    /// For arguments that form a small language of their own.
    Custom(fn(&Call, &mut Command)),
}

pub(super) fn read_only(flags: &'static str) -> Program {
    Program { grammar: Grammar { flags, ..Grammar::default() }, ..Program::default() }
}

/// A program that writes only what its rules list.
pub(super) fn listed(flags: &'static str) -> Program {
    Program { reach: Reach::Listed, prints: Prints::Nothing, ..read_only(flags) }
}

pub(super) fn opaque(flags: &'static str) -> Program {
    Program { reach: Reach::Opaque, ..read_only(flags) }
}

pub(super) fn family(flags: &'static str) -> Program {
    opaque(flags).role(Role::Family)
}

pub(super) fn wrapper(flags: &'static str, wraps: Wraps) -> Program {
    opaque(flags).role(Role::Wrapper(wraps))
}

impl Program {
    pub fn role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    pub fn kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    pub fn prints(self, prints: Prints) -> Self {
        Self { prints, ..self }
    }

    pub fn chdir(self, chdir_flags: &'static str) -> Self {
        Self { chdir_flags, ..self }
    }

    pub fn dry(self, dry_flags: &'static str) -> Self {
        Self { dry_flags, ..self }
    }

    pub fn code(self, language: Language, code_flags: &'static str) -> Self {
        Self { code_flags, ..self.role(Role::Interpreter(language)) }
    }

    pub fn also_runs(self, script_flags: &'static str) -> Self {
        Self { script_flags, ..self }
    }

    pub fn input(self, source: Pick) -> Self {
        Self { source: Some(source), ..self }
    }

    pub fn abbreviations(mut self) -> Self {
        self.grammar.abbreviations = true;
        self
    }

    pub fn single_dash(mut self) -> Self {
        self.grammar.long_single_dash = true;
        self
    }

    pub fn on(mut self, pick: Pick, act: Act) -> Self {
        self.rules.push(Rule { pick, act, when: "", unless: "" });
        self
    }

    pub fn does(self, act: Act) -> Self {
        self.on(Pick::All, act)
    }

    pub fn writes(self, pick: Pick, change: Change) -> Self {
        self.on(pick, Act::Write(change))
    }

    /// It replaces the file named by one of `flags`.
    pub fn output(self, flags: &'static str) -> Self {
        self.writes(Pick::ValueOf(flags), Change::Replace(None))
    }

    pub fn intends(self, intent: Intent) -> Self {
        self.does(Act::Intend(intent))
    }

    /// The last rule applies only with one of `flags`.
    pub fn when(mut self, flags: &'static str) -> Self {
        if let Some(rule) = self.rules.last_mut() {
            rule.when = flags;
        }
        self
    }

    /// The last rule does not apply with any of `flags`.
    pub fn unless(mut self, flags: &'static str) -> Self {
        if let Some(rule) = self.rules.last_mut() {
            rule.unless = flags;
        }
        self
    }
}
