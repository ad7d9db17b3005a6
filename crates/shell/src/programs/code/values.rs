//! What a script has at hand: its names, its folder, its arguments and its environment.

use std::cell::Cell;
use std::collections::BTreeMap;

use super::expression::Parsed;
use super::picks::Picks;
use super::tokens::Token::{self, Mark, Name};
use crate::programs::Call;
use crate::word::Shape;
use crate::{Target, Word};

pub(super) const MAX_DEPTH: usize = 6;
pub(super) const MAX_PATH_BYTES: usize = 4096;
/// How many tokens one script's expressions may look at. After that, only plain strings are read.
const BUDGET: usize = 1 << 22;

pub(super) struct Values<'a> {
    call: &'a Call<'a>,
    env: Vec<(String, String)>,
    cwd: Option<String>,
    names: BTreeMap<&'a str, Word>,
    /// The names of the functions that wait for the present one.
    callers: Vec<BTreeMap<&'a str, Word>>,
    /// What the script's conditions let through of a folder that it walks.
    pub picks: Picks,
    budget: Cell<usize>,
}

impl<'a> Values<'a> {
    pub fn new(call: &'a Call<'a>, env: &[(String, String)], tokens: &[Token]) -> Self {
        Self {
            call,
            env: env.to_vec(),
            cwd: call.cwd.clone(),
            names: BTreeMap::new(),
            callers: Vec::new(),
            picks: Picks::of(tokens),
            budget: Cell::new(BUDGET),
        }
    }

    pub fn bind(&mut self, name: &'a str, value: Option<Word>) {
        match value {
            Some(value) => self.names.insert(name, value),
            None => self.names.remove(name),
        };
    }

    /// Starts a call of a function with so many tokens, if that is still affordable.
    pub fn enter(&mut self, tokens: usize) -> bool {
        let enters = self.callers.len() < MAX_DEPTH && self.spend(16 * (tokens + self.names.len()));
        if enters {
            self.callers.push(self.names.clone());
        }
        enters
    }

    pub fn leave(&mut self) {
        self.names = self.callers.pop().unwrap_or_default();
    }

    pub fn change_directory(&mut self, to: Option<&Word>) {
        self.cwd = to.and_then(|to| self.absolute(to));
    }

    pub fn absolute(&self, word: &Word) -> Option<String> {
        word.path(self.cwd.as_deref())
    }

    pub fn targets(&self, word: &Word) -> Vec<Target> {
        word.targets(self.cwd.as_deref())
    }

    pub fn value_of(&self, name: &str) -> Option<&Word> {
        self.names.get(name)
    }

    pub fn spend(&self, tokens: usize) -> bool {
        self.budget.set(self.budget.get().saturating_sub(tokens));
        self.budget.get() > 0
    }

    /// One of the script's own arguments, or any of them.
    pub fn argv<'t>(&self, name: &str, tokens: &'t [Token<'a>]) -> Parsed<'t, 'a> {
        let has_file = self.call.code.is_empty();
        let given = self.call.operands.get(usize::from(has_file)..)?;
        let first_index = match name {
            "ARGV" | "$ARGV" => 0,
            _ if has_file && self.call.name.starts_with("node") => 2,
            _ => 1,
        };
        match tokens {
            [Mark('['), Name(index), Mark(']'), rest @ ..] => {
                let index = index.parse::<usize>().ok()?.checked_sub(first_index)?;
                Some((given.get(index)?.clone(), rest))
            }
            [Mark('['), Name(_), Mark(':'), Mark(']'), rest @ ..] | rest => {
                Some((self.any_of(given.iter())?, rest))
            }
        }
    }

    pub fn any_of<'w>(&self, words: impl Iterator<Item = &'w Word>) -> Option<Word> {
        let targets: Vec<_> = words.flat_map(|word| self.targets(word)).take(256).collect();
        (!targets.is_empty() && self.spend(16 * targets.len()))
            .then(|| Word::new("", Shape::Paths(targets)))
    }

    /// The files below a folder that the script goes on to pick.
    pub fn walk(&self, folder: &Word) -> Word {
        let names = if let Picks::Named(names) = &self.picks { &names[..] } else { &[] };
        let found = self.targets(folder).into_iter().map(|it| it.search(names)).collect();
        Word::new("", Shape::Paths(found))
    }

    pub fn variable(&self, name: &str) -> Option<Word> {
        let set = self.env.iter().find(|(key, value)| key == name && !value.contains(['$', '`']));
        let home = self.call.place.home.filter(|_| name == "HOME");
        set.map(|(_, value)| value.as_str()).or(home).map(Word::exact)
    }

    pub fn with_home(&self, path: &Word) -> Option<Word> {
        if !path.text.starts_with('~') {
            return Some(path.clone());
        }
        Some(Word::joined(&[self.variable("HOME")?, path.after(1)], ""))
    }

    /// A string in which `{name}`, `${name}` or `#{name}` is filled in when it runs.
    pub fn template(&self, text: &str) -> Word {
        let mut word = Word::default();
        let mut rest = text;
        while let Some((start, (name, end))) =
            rest.split_once('{').and_then(|(start, rest)| Some((start, rest.split_once('}')?)))
        {
            word.push(&Word::exact(start.trim_end_matches(['$', '#'])));
            let value = self.names.get(name).filter(|_| word.text.len() < MAX_PATH_BYTES);
            word.push(value.unwrap_or(&Word::unknown("{}")));
            rest = end;
        }
        word.push(&Word::exact(rest));
        word
    }
}
