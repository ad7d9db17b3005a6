//! A few bits that tell, of most cases, that they cannot select an effect.

use std::iter::once;

use chainward_shell::path;
use serde::{Deserialize, Serialize};

use super::{Criterion, PathPattern, Selector, spelling};
use crate::Evidence;
use crate::effect::Effect;

/// What a case is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Subject {
    Write,
    Read,
    Run,
    Intent,
    Tool,
    Unknown,
    /// Its gate waits for a skill to be loaded.
    AwaitedSkill,
    /// Its gate waits for a file to be read.
    AwaitedRead,
    /// Its gate waits for something that only a run can gather.
    AwaitedInRun,
}

/// A subject, with one bit for each pair of neighbouring bytes in a path or a name. A pattern can
/// match only a text that has all the pairs of its literal parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Clue {
    subject: Subject,
    pairs: [u8; 8],
}

/// Stands at both ends of a text. It is the separator because `**/a` matches a bare `a`.
const EDGE: u8 = b'/';

impl Clue {
    fn new(subject: Subject, pairs: u64) -> Self {
        Self { subject, pairs: pairs.to_le_bytes() }
    }

    /// Whether a case with this clue may be about what has the other.
    pub(super) fn fits(self, other: Self) -> bool {
        self.subject == other.subject
            && u64::from_le_bytes(self.pairs) & !u64::from_le_bytes(other.pairs) == 0
    }

    /// Every effect that the selector selects fits one of these.
    pub(super) fn of_selector(selector: &Selector) -> Vec<Self> {
        let (subject, choices) = match selector {
            Selector::Write(patterns) => (Subject::Write, patterns.iter().map(of_path).collect()),
            Selector::Read(patterns) => (Subject::Read, patterns.iter().map(of_path).collect()),
            Selector::Run(pattern) => {
                (Subject::Run, pattern.0.iter().find_map(of_programs).unwrap_or(vec![0]))
            }
            Selector::Intent(_) => (Subject::Intent, vec![0]),
            Selector::Tool(globs) => (Subject::Tool, globs.iter().map(|it| of_glob(it)).collect()),
            Selector::ToolOn(_) => (Subject::Tool, vec![0]),
            Selector::Unknown => (Subject::Unknown, vec![0]),
        };
        let mut choices: Vec<u64> = choices;
        choices.sort_unstable();
        choices.dedup();
        choices.into_iter().map(|pairs| Self::new(subject, pairs)).collect()
    }

    pub(super) fn of_evidence(evidence: &Evidence) -> Option<Self> {
        match evidence {
            Evidence::Skill(_) => Some(Self::new(Subject::AwaitedSkill, 0)),
            Evidence::Read(_) => Some(Self::new(Subject::AwaitedRead, 0)),
            Evidence::Tests(_)
            | Evidence::Command { .. }
            | Evidence::Approval(_)
            | Evidence::File { changed: true, .. } => Some(Self::new(Subject::AwaitedInRun, 0)),
            _ => None,
        }
    }
}

impl From<Subject> for Clue {
    fn from(subject: Subject) -> Self {
        Self::new(subject, u64::MAX)
    }
}

impl From<&Effect<'_>> for Clue {
    fn from(effect: &Effect) -> Self {
        let of_file = |relative: Option<&str>| relative.map_or(0, of_text);
        match effect {
            Effect::Write(it) => {
                Self::new(Subject::Write, of_file(it.location.relative.as_deref()))
            }
            Effect::Tidy(it) => Self::new(Subject::Write, of_file(it.relative.as_deref())),
            Effect::Read(it) => Self::new(Subject::Read, of_file(it.relative.as_deref())),
            Effect::Run(it) => {
                Self::new(Subject::Run, of_text(&it.program) | of_text(&it.invoked_as))
            }
            Effect::Intent(..) => Subject::Intent.into(),
            Effect::Tool(call) => Self::new(Subject::Tool, of_text(&call.tool)),
        }
    }
}

fn of_path(pattern: &PathPattern) -> u64 {
    match pattern {
        PathPattern::Glob(glob) if !path::is_absolute(glob) && !glob.starts_with("~/") => {
            of_glob(glob)
        }
        PathPattern::Containing(text) => pairs(text.bytes()),
        _ => 0,
    }
}

fn of_programs(criterion: &Criterion) -> Option<Vec<u64>> {
    // A rule for a path also holds for other spellings of it.
    let of_name = |name: &str| if name.contains('/') { 0 } else { of_text(name) };
    match criterion {
        Criterion::Named(names) => Some(names.iter().map(|name| of_name(name)).collect()),
        Criterion::Is(lines) => {
            let programs = lines.iter().filter_map(|line| spelling::program_of(line));
            let programs = programs.map(|it| if it.contains('/') { "*" } else { it });
            Some(programs.flat_map(|choices| choices.split('|')).map(of_name).collect())
        }
        _ => None,
    }
}

/// Only what stands before the first bracket and after the last is sure to be in a match.
fn of_glob(glob: &str) -> u64 {
    if glob.starts_with('!') || glob.contains('\\') {
        return 0;
    }
    let mut parts = glob.split(['{', '}', '[', ']']);
    match (parts.next(), parts.next_back()) {
        // A choice may end in `**`, which can take the slash after it along.
        (Some(start), Some(end)) => of_text(&format!("{start}*{}", end.trim_start_matches('/'))),
        _ => of_text(glob),
    }
}

fn of_text(text: &str) -> u64 {
    pairs(once(EDGE).chain(text.bytes()).chain([EDGE]))
}

/// Pairs with a wildcard are left out, in patterns and texts alike.
fn pairs(bytes: impl Iterator<Item = u8> + Clone) -> u64 {
    let is_literal = |byte: &u8| !matches!(byte, b'*' | b'?');
    let bit = |pair: [u8; 2]| u32::from(u16::from_le_bytes(pair)).wrapping_mul(0x9e37_79b1) >> 26;
    let pairs = bytes.clone().zip(bytes.skip(1)).map(<[u8; 2]>::from);
    pairs.filter(|pair| pair.iter().all(is_literal)).fold(0, |all, pair| all | 1 << bit(pair))
}

#[cfg(test)]
mod tests {
    use super::spelling::is_one_of;
    use super::*;

    /// Every text of up to `most` pieces.
    fn texts(pieces: &[&str], most: usize) -> Vec<String> {
        let longer = |texts: &Vec<String>| {
            Some(
                texts
                    .iter()
                    .flat_map(|it| pieces.iter().map(move |end| format!("{it}{end}")))
                    .collect(),
            )
        };
        std::iter::successors(Some(vec![String::new()]), longer)
            .skip(1)
            .take(most)
            .flatten()
            .collect()
    }

    #[test]
    fn no_path_that_a_glob_matches_is_ruled_out() {
        let globs =
            texts(&["a", "b", "/", "*", "**", "?", "[!a]", "{a,b/}", "{,**}", "!", "\\a"], 4);
        let mut paths = texts(&["a", "b", "/", "*"], 4);
        paths.retain(|path| path.split('/').all(|name| !name.is_empty()));
        for glob in globs {
            let needed = of_glob(&glob);
            for path in paths.iter().filter(|path| fast_glob::glob_match(&glob, path)) {
                assert_eq!(needed & !of_text(path), 0, "{glob} matches {path}");
            }
        }
    }

    #[test]
    fn no_program_that_a_rule_names_is_ruled_out() {
        let programs = texts(&["a", "b", "?"], 3);
        for rule in texts(&["a", "b", "*", "|", "?"], 4) {
            let choices = of_programs(&Criterion::Is(vec![format!("{rule} run")])).unwrap();
            for program in programs.iter().filter(|program| is_one_of(&rule, program)) {
                assert!(choices.iter().any(|it| it & !of_text(program) == 0), "{rule}: {program}");
            }
        }
    }

    #[test]
    fn other_paths_and_programs_are_ruled_out() {
        assert_ne!(of_glob("docs/**/*.md") & !of_text("src/app.py"), 0);
        assert_ne!(of_text("terraform") & !of_text("git"), 0);
    }
}
