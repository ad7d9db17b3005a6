use std::collections::BTreeMap;
use std::rc::Rc;

use super::history::{Backup, Saved};
use crate::Word;
use crate::syntax::Statement;

/// The state of one shell. A subshell works on a copy, which is cheap until it changes something.
#[derive(Debug, Clone, Default)]
pub(super) struct Scope {
    pub cwd: Option<String>,
    /// Where `cd -` leads.
    pub previous: Option<String>,
    /// The last `cd`, if the script would go on after its failure.
    pub unchecked_cd: Option<(String, String)>,
    /// Where `popd` leads.
    pub pushed: Vec<Option<String>>,
    /// `$1` and onwards, when known.
    pub positional: Option<Rc<[Word]>>,
    pub variables: Rc<BTreeMap<String, Variable>>,
    pub saved: Saved,
    pub backups: Vec<Backup>,
    /// The folders that `git clone` has filled.
    pub clones: Vec<String>,
    pub functions: Rc<BTreeMap<String, Rc<Statement>>>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Variable {
    /// One word, or the elements of an array.
    pub words: Rc<[Word]>,
    pub exported: bool,
    /// When `words` is unknown because branches differ: the value that each gives.
    pub choices: Vec<Rc<[Word]>>,
}

/// How many values of one variable are followed.
const MAX_CHOICES: usize = 4;

impl Variable {
    fn values(&self) -> &[Rc<[Word]>] {
        if self.choices.is_empty() { std::slice::from_ref(&self.words) } else { &self.choices }
    }
}

impl Scope {
    pub fn set(&mut self, name: &str, words: Vec<Word>) {
        let exported = self.variables.get(name).is_some_and(|variable| variable.exported);
        let variable = Variable { words: words.into(), exported, choices: Vec::new() };
        Rc::make_mut(&mut self.variables).insert(name.to_owned(), variable);
    }

    pub fn forget(&mut self, name: &str) {
        self.set(name, vec![Word::unknown(format!("${name}"))]);
    }

    pub fn export(&mut self, name: &str) {
        if let Some(variable) = Rc::make_mut(&mut self.variables).get_mut(name) {
            variable.exported = true;
        }
    }

    pub fn set_exported(&mut self, name: &str, words: Vec<Word>) {
        self.set(name, words);
        self.export(name);
    }

    /// Gives `names` the values that they have in `earlier`.
    pub fn restore<'a>(&mut self, earlier: &Self, names: impl Iterator<Item = &'a str>) {
        for name in names {
            let variables = Rc::make_mut(&mut self.variables);
            match earlier.variables.get(name) {
                Some(variable) => variables.insert(name.to_owned(), variable.clone()),
                None => variables.remove(name),
            };
        }
    }

    pub fn environment(&self) -> Vec<(String, String)> {
        let exported = self.variables.iter().filter(|(_, variable)| variable.exported);
        exported.map(|(name, v)| (name.clone(), Word::joined(&v.words, " ").text)).collect()
    }

    /// Drops what a new shell process would not inherit. Values that are not literal stay, because
    /// a word that holds one still spells it as `$name`.
    pub fn enter_process(&mut self) {
        let inherited = |v: &Variable| v.exported || v.words.iter().any(|word| !word.literal);
        Rc::make_mut(&mut self.variables).retain(|_, variable| inherited(variable));
    }

    pub fn change_directory(&mut self, to: Option<String>) {
        self.previous = std::mem::replace(&mut self.cwd, to);
        self.unchecked_cd = None;
    }

    /// Keeps only what also holds in `other`, for when either may be the real state.
    pub fn merge(&mut self, other: &Self) {
        if self.cwd != other.cwd {
            self.cwd = None;
        }
        self.saved = self.saved.min(other.saved);
        self.backups.retain(|backup| other.backups.contains(backup));
        self.clones.retain(|clone| other.clones.contains(clone));
        if self.positional != other.positional {
            self.positional = None;
        }
        if !Rc::ptr_eq(&self.functions, &other.functions) {
            let shared = |name: &String, body: &mut Rc<Statement>| {
                other.functions.get(name).is_some_and(|theirs| Rc::ptr_eq(body, theirs))
            };
            Rc::make_mut(&mut self.functions).retain(shared);
        }
        if !Rc::ptr_eq(&self.variables, &other.variables) {
            let mine = Rc::clone(&self.variables);
            for name in mine.keys().chain(other.variables.keys()) {
                let sides = [mine.get(name), other.variables.get(name)];
                if sides[0] != sides[1] {
                    self.set_either(name, sides);
                }
            }
        }
    }

    /// Makes a variable any one of `values`.
    pub fn set_choices(&mut self, name: &str, values: &[String]) {
        self.forget(name);
        if let Some(variable) = Rc::make_mut(&mut self.variables).get_mut(name) {
            variable.choices = values.iter().map(|value| [Word::exact(value)].into()).collect();
        }
    }

    fn set_either(&mut self, name: &str, sides: [Option<&Variable>; 2]) {
        self.forget(name);
        let [Some(first), Some(second)] = sides else { return };
        let mut choices = first.values().to_vec();
        choices.extend(second.values().iter().filter(|it| !first.values().contains(it)).cloned());
        if let Some(variable) = Rc::make_mut(&mut self.variables).get_mut(name)
            && choices.len() <= MAX_CHOICES
        {
            variable.choices = choices;
        }
    }

    /// Roughly the bytes that changing a copy of this scope takes.
    pub fn weight(&self) -> usize {
        16 * (self.variables.len()
            + self.functions.len()
            + self.pushed.len()
            + self.backups.len()
            + self.clones.len())
            + self.cwd.as_ref().map_or(0, String::len)
    }
}
