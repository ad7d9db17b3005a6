use chainward_shell::Command;
use serde::{Deserialize, Serialize};

use super::{PathUse, Risk, spelling};
use crate::Facts;

/// The wrappers that ccchain counts towards its `max_context_depth`.
const COUNTED_WRAPPERS: [&str; 9] =
    ["find", "xargs", "env", "sudo", "doas", "su", "bash", "sh", "eval"];

/// A kind of shell command: one that meets every criterion. They are tried in order, so the cheap
/// ones come first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunPattern(pub Vec<Criterion>);

/// One thing that a command must meet. A list stands for any one of its items.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Criterion {
    /// A program with its subcommands, flags and operands, in any spelling: `git push -f|--mirror`.
    Is(Vec<String>),
    /// Exactly this program, whatever its arguments.
    Named(Vec<String>),
    /// Any program but a wrapper, a builtin that changes only the shell, or chainward, whose
    /// commands are the way out of a refusal.
    DoesWork,
    /// This program is upstream in its pipeline.
    PipedFrom(Vec<String>),
    /// It is a later stage of a pipeline that this program starts.
    PipelineOf(Vec<String>),
    /// This wrapper runs it, at any depth.
    RunBy(Vec<String>),
    /// It runs code that this program prints.
    CodeFrom(Vec<String>),
    /// Its arguments, joined by spaces, match this regular expression.
    Args(String),
    /// One of its arguments, or the text on its input, matches this regular expression.
    Text(String),
    /// Its arguments take more bytes than this.
    ArgsOver(usize),
    /// More wrappers than this stand around it.
    NestedOver(usize),
    /// It names a path of this kind.
    Touches(PathUse),
    /// It would do this harm.
    Risks(Vec<Risk>),
}

impl RunPattern {
    pub(crate) fn matches(&self, command: &Command, facts: &dyn Facts) -> bool {
        self.0.iter().all(|criterion| criterion.holds(command, facts))
    }

    /// Whether the command matches in any project and under any user.
    pub(crate) fn always_matches(&self, command: &Command) -> bool {
        self.0.iter().all(|criterion| criterion.holds_by_text(command))
    }

    pub(super) fn needs_facts(&self) -> bool {
        self.0.iter().any(|it| matches!(it, Criterion::Touches(_) | Criterion::Risks(_)))
    }

    /// Whether it is a rule for certain programs as a whole.
    pub(super) fn names_programs(&self) -> bool {
        matches!(self.0.first(), Some(Criterion::Named(_)))
    }
}

impl Criterion {
    fn holds(&self, command: &Command, facts: &dyn Facts) -> bool {
        match self {
            Self::Args(pattern) => args_match(pattern, command, &facts.user().home),
            Self::Touches(touch) => touch.by_command(command, facts),
            Self::Risks(risks) => risks.iter().any(|risk| risk.is_run_by(command, facts)),
            _ => self.holds_by_text(command),
        }
    }

    fn holds_by_text(&self, command: &Command) -> bool {
        match self {
            Self::Is(lines) => lines.iter().any(|line| spelling::spells(line, command)),
            Self::Named(names) => {
                names.iter().any(|name| *name == command.program || *name == command.invoked_as)
            }
            Self::DoesWork => {
                !command.wrapper && !command.is_harmless_builtin() && command.program != "chainward"
            }
            Self::PipedFrom(names) => any_named(names, &command.piped_from),
            Self::PipelineOf(names) => any_named(names, command.first_stage()),
            Self::RunBy(names) => any_named(names, &command.run_by),
            Self::CodeFrom(names) => command.code_from.as_ref().is_some_and(|sources| {
                names.iter().any(|name| name == "*") || any_named(names, sources)
            }),
            Self::Args(pattern) => args_match(pattern, command, ""),
            Self::Text(pattern) => regex_lite::Regex::new(pattern).is_ok_and(|regex| {
                let args = command.args.iter().map(|arg| &arg.text);
                args.chain(&command.input).any(|text| regex.is_match(text))
            }),
            Self::ArgsOver(bytes) => {
                command.args.iter().map(|arg| arg.text.len() + 1).sum::<usize>() > bytes + 1
            }
            Self::NestedOver(depth) => {
                let counted = |wrapper: &&String| COUNTED_WRAPPERS.contains(&wrapper.as_str());
                command.run_by.iter().filter(counted).count() > *depth
            }
            Self::Touches(_) | Self::Risks(_) => false,
        }
    }
}

/// `docker` names `docker exec` too, and `find -exec` names `find`.
fn any_named(names: &[String], programs: &[String]) -> bool {
    let is_named = |program: &String, name: &String| {
        let mut words = program.split(' ');
        let mut wanted = name.split_whitespace().filter(|word| !word.starts_with('-'));
        wanted.all(|wanted| words.any(|word| spelling::is_one_of(wanted, word)))
    };
    programs.iter().any(|program| names.iter().any(|name| is_named(program, name)))
}

/// The home folder is tried in each of its spellings, since a rule may be written for any.
fn args_match(pattern: &str, command: &Command, home: &str) -> bool {
    let Ok(regex) = regex_lite::Regex::new(pattern) else { return false };
    let args: Vec<_> = command.args.iter().map(|arg| arg.text.as_str()).collect();
    let args = args.join(" ");
    regex.is_match(&args)
        || home.len() > 1
            && args.contains(home)
            && ["~", "$HOME"].iter().any(|short| regex.is_match(&args.replace(home, short)))
}
