use crate::Command;

/// The longest command that is analysed.
pub const MAX_BYTES: usize = 1 << 20;

/// How deep blocks, substitutions and wrappers may nest.
pub const MAX_NESTING: usize = 48;

/// Where a command starts. Paths are absolute, with forward slashes.
#[derive(Debug, Clone, Copy)]
pub struct Place<'a> {
    /// The working directory.
    pub cwd: &'a str,
    /// What `~` and `$HOME` stand for.
    pub home: Option<&'a str>,
    /// What `git rev-parse --show-toplevel` would print.
    pub root: Option<&'a str>,
}

/// Everything that a piece of shell text would do.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Script {
    /// In execution order; a wrapper comes before what it runs.
    pub commands: Vec<Command>,
    /// The reasons why `commands` may be incomplete.
    pub unknowns: Vec<Unknown>,
}

/// A part of a script that its text does not explain.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Unknown {
    /// The parser's complaint.
    #[error("it does not parse as Bash ({0})")]
    Syntax(String),
    /// The word that names the program.
    #[error("the program `{0}` is only known when it runs")]
    Program(String),
    /// The shell or builtin that is handed the text.
    #[error("`{0}` is given code that is only known when it runs")]
    Code(String),
    /// The name of the function.
    #[error("the function `{0}` starts copies of itself")]
    ForkBomb(String),
    /// Over [`MAX_BYTES`].
    #[error("it is longer than 1 MiB")]
    TooLong,
    /// Over [`MAX_NESTING`].
    #[error("it nests more than {MAX_NESTING} levels deep")]
    TooDeep,
    /// Loops, functions or variables multiply it beyond what is worth following.
    #[error("it expands to too many commands")]
    TooLarge,
}
