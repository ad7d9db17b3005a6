//! Reading and setting variables.

use super::{Context, Walker};
use crate::Word;
use crate::syntax::{Assignment, Parts};
use crate::word::Shape;

impl Walker<'_> {
    /// The value of a variable, or `None` if it comes from an environment that we cannot see.
    pub(super) fn variable(&self, name: &str) -> Option<Vec<Word>> {
        if let Some(variable) = self.scope.variables.get(name) {
            return Some(variable.words.to_vec());
        }
        let positional = self.scope.positional.as_deref();
        let text = match name {
            "@" | "*" => return positional.map(<[Word]>::to_vec),
            "PWD" => self.scope.cwd.as_deref(),
            "OLDPWD" => self.scope.previous.as_deref(),
            "HOME" => self.place.home,
            "CLAUDE_PROJECT_DIR" | "GEMINI_PROJECT_DIR" => self.place.root,
            "TMPDIR" | "TMP" | "TEMP" => Some("/tmp"),
            "XDG_CACHE_HOME" => {
                return Some(vec![Word::exact(format!("{}/.cache", self.place.home?))]);
            }
            "SHELL" | "BASH" => Some("/bin/bash"),
            _ => {
                let index = name.parse::<usize>().ok()?.checked_sub(1)?;
                return Some(vec![positional?.get(index).cloned().unwrap_or_default()]);
            }
        };
        text.map(|text| vec![Word::exact(text)])
    }

    /// The value of `${name OPERATOR operand}`.
    pub(super) fn parameter(
        &self,
        name: &str,
        operator: &str,
        operand: &Word,
    ) -> Option<Vec<Word>> {
        let value = self.variable(name);
        let first = || value.as_ref().map(|words| words.first().cloned().unwrap_or_default());
        let word = match operator {
            "" if name == "@" => return value,
            ":" if name == "@" => {
                let first = operand.as_literal()?.parse::<usize>().ok()?.checked_sub(1)?;
                return Some(value?.into_iter().skip(first).collect());
            }
            "[@]" if operand.is_empty() => return value,
            "" | "[*]" if name == "*" || !operator.is_empty() => Word::joined(&value?, " "),
            "" | ":?" | "?" => first()?,
            "[" => {
                let index: usize = operand.as_literal()?.strip_suffix(']')?.parse().ok()?;
                value?.get(index).filter(|word| word.literal)?.clone()
            }
            // A variable that the script never sets most likely has its default.
            ":-" | ":=" | "-" | "=" => match first() {
                Some(word) if !word.is_empty() => word,
                None if operand.is_empty() => return None,
                _ => operand.clone(),
            },
            _ => edited(&first()?, operator, operand.as_literal()?)?,
        };
        Some(vec![word])
    }

    pub(super) fn assign(&mut self, assignment: &Assignment, context: &Context) {
        let Assignment { name, words, array, append } = assignment;
        let mut value = if *append { self.variable(name) } else { Some(Vec::new()) }
            .unwrap_or_else(|| vec![Word::unknown(format!("${name}"))]);
        if *array {
            value.extend(self.expand_all(words, context));
        } else {
            value.extend(words.iter().map(|word| self.expand_whole(word, context)));
            value = vec![Word::joined(&value, "")];
        }
        self.spend(value.iter().map(Word::weight).sum());
        self.scope.set(name, value);
    }

    /// `export`, `local`, `declare` and their like.
    pub(super) fn declare(
        &mut self,
        builtin: &str,
        words: &[Parts],
        assignments: &[Assignment],
        context: &Context,
    ) -> Word {
        let mut argv = vec![Word::exact(builtin)];
        argv.extend(self.expand_all(words, context));
        let exports = builtin == "export" || argv.iter().any(|word| word.text == "-x");
        for assignment in assignments {
            self.assign(assignment, context);
            let mut shown = Word::exact(format!("{}=", assignment.name));
            shown.push(&Word::joined(&self.variable(&assignment.name).unwrap_or_default(), " "));
            argv.push(shown);
        }
        for (index, word) in argv.iter().enumerate().skip(1) {
            let (name, value) =
                split_assignment(word).map_or((&*word.text, None), |(n, v)| (n, Some(v)));
            if let Some(value) = value.filter(|_| index + assignments.len() < argv.len()) {
                self.scope.set(name, vec![value]);
            }
            if exports {
                self.scope.export(name);
            }
        }
        self.run(&argv, context)
    }
}

/// The two sides of `NAME=value`.
pub(super) fn split_assignment(word: &Word) -> Option<(&str, Word)> {
    let (name, _) = word.text.split_once('=')?;
    let is_name = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    is_name.then(|| (name, word.after(name.len() + 1)))
}

/// `value` trimmed by `%` or `#`, or changed by `/`, for patterns with at most an outer `*`.
fn edited(value: &Word, operator: &str, pattern: &str) -> Option<Word> {
    let text = match &value.shape {
        Shape::Exact => &value.text,
        Shape::Pattern(glob) => glob,
        // Another ending leaves a found file in the folder where it was found.
        Shape::Paths(_) if operator.starts_with(['%', '/']) => return Some(value.clone()),
        _ => return None,
    };
    let fixed = if operator.starts_with('%') {
        pattern.strip_suffix('*')
    } else {
        pattern.strip_prefix('*').filter(|_| operator.starts_with('#'))
    };
    if fixed.unwrap_or(pattern).contains(['*', '?', '[']) {
        return None;
    }
    let result = match (operator, fixed) {
        ("%", Some(fixed)) => text.rsplit_once(fixed).map(|(start, _)| start.to_owned()),
        ("%%", Some(fixed)) => text.split_once(fixed).map(|(start, _)| start.to_owned()),
        ("#", Some(fixed)) => text.split_once(fixed).map(|(_, end)| end.to_owned()),
        ("##", Some(fixed)) => text.rsplit_once(fixed).map(|(_, end)| end.to_owned()),
        ("%" | "%%", None) => text.strip_suffix(pattern).map(str::to_owned),
        ("#" | "##", None) => text.strip_prefix(pattern).map(str::to_owned),
        ("/" | "//", _) if !pattern.starts_with(['/', '#', '%']) && text.len() < 4096 => {
            let (old, new) = pattern.split_once('/').unwrap_or((pattern, ""));
            let times = if operator == "/" { 1 } else { usize::MAX };
            Some(text.replacen(old, new.get(..new.len().min(256))?, times))
        }
        _ => return None,
    };
    let result = result.unwrap_or_else(|| text.clone());
    Some(if value.literal { Word::exact(result) } else { Word::bare(&result) })
}
