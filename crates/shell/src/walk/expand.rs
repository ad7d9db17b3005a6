//! Word expansion: braces, `~`, variables, substitutions and splitting into fields.

use super::{Context, Walker, braces};
use crate::syntax::{Expansion, Part, Parts};
use crate::word::{Shape, add_once};
use crate::{Unknown, Word};

/// The path that a program is given in place of `<(...)`.
pub(super) const PROCESS_PIPE: &str = "/dev/fd/63";

impl Walker<'_> {
    pub(super) fn expand_all(&mut self, words: &[Parts], context: &Context) -> Vec<Word> {
        let mut fields = Vec::new();
        for word in words {
            if !braces::has_braces(word) {
                self.expand(word, context, &mut fields);
            } else if let Some(words) = braces::expand(word) {
                for word in &words {
                    self.expand(word, context, &mut fields);
                }
            } else {
                self.expand(word, context, &mut fields);
                self.unknown(Unknown::TooLarge);
            }
        }
        fields
    }

    /// Expands `word` without splitting it, as for an assignment or a here-document.
    pub(super) fn expand_whole(&mut self, word: &Parts, context: &Context) -> Word {
        let mut whole = Word::default();
        for (index, part) in word.iter().enumerate() {
            let words = match part {
                Part::Bare(text) if index == 0 => vec![self.tilde(text, |text| Word::exact(text))],
                Part::Bare(text) | Part::Quoted(text) => vec![Word::exact(text)],
                Part::Expansion { written, kind, .. } => self.expansion(written, kind, context),
            };
            whole.push(&Word::joined(&words, " "));
        }
        self.spend(whole.weight());
        filled(whole, context)
    }

    fn expand(&mut self, word: &Parts, context: &Context, fields: &mut Vec<Word>) {
        if !self.spend(32) {
            return;
        }
        let mut current: Option<Word> = None;
        for (index, part) in word.iter().enumerate() {
            let pieces = match part {
                Part::Bare(text) if index == 0 => vec![self.tilde(text, Word::bare)],
                Part::Bare(text) => vec![Word::bare(text)],
                Part::Quoted(text) => vec![Word::exact(text)],
                Part::Expansion { written, quoted: true, kind } => {
                    self.expansion(written, kind, context)
                }
                Part::Expansion { written, kind, .. } => {
                    self.expansion(written, kind, context).iter().flat_map(Word::fields).collect()
                }
            };
            for (index, piece) in pieces.into_iter().enumerate() {
                self.spend(piece.weight());
                match &mut current {
                    Some(start) if index == 0 => start.push(&piece),
                    _ => fields.extend(current.replace(piece).map(|word| filled(word, context))),
                }
            }
        }
        fields.extend(current.map(|word| filled(word, context)));
    }

    fn tilde(&self, text: &str, rest_of: fn(&str) -> Word) -> Word {
        let Some(after) = text.strip_prefix('~') else { return rest_of(text) };
        let (user, rest) = after.split_at(after.find('/').unwrap_or(after.len()));
        let variable = |name| self.variable(name).map(|words| Word::joined(&words, " "));
        let mut word = match user {
            "" => variable("HOME").unwrap_or_else(|| Word::unknown("~")),
            "+" => variable("PWD").unwrap_or_else(|| Word::unknown("~+")),
            "root" => Word::exact("/root"),
            _ if user.chars().all(char::is_alphanumeric) => Word::exact(format!("/home/{user}")),
            _ => return rest_of(text),
        };
        word.push(&rest_of(rest));
        word
    }

    fn expansion(&mut self, written: &str, kind: &Expansion, context: &Context) -> Vec<Word> {
        let mut words = match kind {
            Expansion::Variable { name, operator, operand } => {
                let operand = self.nested_operand(operand, context);
                let value = self.parameter(name, operator, &operand);
                if let Some(value) = value.as_ref().filter(|_| operator.ends_with('=')) {
                    self.scope.set(name, value.clone());
                }
                value.unwrap_or_else(|| vec![Word::unknown("")])
            }
            Expansion::Command(script) => {
                let inner = Context { piped_from: Vec::new(), first_stage: 0, ..context.clone() };
                let mut output = self.substitute(script, &inner);
                output.text.truncate(output.text.trim_end_matches('\n').len());
                if let Shape::Pattern(pattern) = &mut output.shape {
                    pattern.truncate(pattern.trim_end_matches('\n').len());
                }
                vec![output]
            }
            Expansion::Process(script) => {
                let output = self.substitute(script, context);
                self.files.insert(PROCESS_PIPE.to_owned(), output.into());
                vec![Word::exact(PROCESS_PIPE)]
            }
            Expansion::Other(inside) => {
                self.nested_operand(inside, context);
                vec![Word::unknown("")]
            }
            Expansion::Unknown(why) => vec![self.unknown(why.clone())],
        };
        for word in words.iter_mut().filter(|word| word.is_opaque()) {
            written.clone_into(&mut word.text);
        }
        if self.spend(words.iter().map(Word::weight).sum()) { words } else { Vec::new() }
    }

    fn nested_operand(&mut self, operand: &Parts, context: &Context) -> Word {
        if operand.is_empty() {
            return Word::default();
        }
        self.nested(|walker| walker.expand_whole(operand, context))
    }

    fn substitute(&mut self, script: &str, context: &Context) -> Word {
        let context = Context { captured: true, diverted: true, ..context.clone() };
        let first = self.script.commands.len();
        let mut output = self.subshell(&context, |walker| walker.source(script, &context));
        if !output.literal {
            for command in self.script.commands[first..].iter().take(32) {
                add_once(&mut output.from, &command.program);
            }
        }
        output
    }

    /// A word that is any one of `words`.
    pub(super) fn any_of(&self, written: String, words: &[Word]) -> Word {
        let cwd = self.scope.cwd.as_deref();
        let paths: Vec<_> = words.iter().flat_map(|word| word.targets(cwd)).collect();
        Word::new(written, if paths.is_empty() { Shape::Unknown } else { Shape::Paths(paths) })
    }
}

fn filled(word: Word, context: &Context) -> Word {
    match context.placeholder.as_deref() {
        Some((placeholder, value)) => word.filled(placeholder, value),
        None => word,
    }
}
