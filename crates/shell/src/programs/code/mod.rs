//! What inline code does: the paths that it spells out and writes, the commands and the SQL that it
//! starts.
//!
//! This reads the common spellings and nothing more, which is why an interpreter stays opaque.

mod expression;
mod filters;
mod library;
mod picks;
mod script;
mod tokens;
mod values;

use std::collections::BTreeMap;

use self::picks::Picks;
use self::tokens::{Token, tokenize};
use self::values::Values;
use super::{Call, Language};
use crate::{Change, Command, Takes, Target, Word};

/// Adds the effects of `code` to `command`, and returns the shell scripts that it starts.
pub(crate) fn scan(
    code: &str,
    language: Language,
    call: &Call,
    command: &mut Command,
) -> Vec<String> {
    let tokens = if language == Language::Sed { Vec::new() } else { tokenize(code) };
    let values = Values::new(call, &command.env, &tokens);
    let mut scan = Scan { command, values, functions: BTreeMap::new(), scripts: Vec::new() };
    match language {
        Language::Script => scan.script(&tokens),
        Language::Awk => scan.awk(&tokens, call),
        Language::Sed => scan.sed(code),
    }
    scan.command.settle();
    scan.scripts
}

struct Scan<'a> {
    command: &'a mut Command,
    values: Values<'a>,
    /// The functions that the code defines.
    functions: BTreeMap<&'a str, Function<'a>>,
    scripts: Vec<String>,
}

struct Function<'a> {
    parameters: Vec<&'a str>,
    body: &'a [Token<'a>],
}

impl Scan<'_> {
    fn targets(&self, path: Option<&Word>) -> Vec<Target> {
        let mut targets = path.map(|path| self.values.targets(path)).unwrap_or_default();
        targets.retain(|target| *target != Target::Unknown);
        targets
    }

    fn write(&mut self, path: Option<&Word>, change: &Change) {
        for target in self.targets(path) {
            if !self.is_sample(&target) || target.place() != self.command.cwd.as_deref() {
                self.command.write(target, change.clone());
            }
        }
    }

    fn remove(&mut self, path: Option<&Word>, takes: Takes) {
        for target in self.targets(path) {
            if !self.is_sample(&target) {
                self.command.remove(target, takes);
            }
        }
    }

    /// Whether the script takes only some of these files, and which cannot be told.
    fn is_sample(&self, target: &Target) -> bool {
        self.values.picks == Picks::Some && matches!(target, Target::Found { .. })
    }
}
