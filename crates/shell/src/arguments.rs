use crate::Word;

/// A command's arguments, sorted into flags and operands the way its program reads them.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Arguments {
    flags: Vec<Flag>,
    operands: Vec<Operand>,
    /// How many operands come before `--`, if there is one.
    before_dashes: Option<usize>,
    /// The last argument was a flag that the table does not list.
    may_take_value: bool,
    /// How many operands are subcommands, where the table knows that no more can follow.
    pub(crate) subcommands: Option<usize>,
}

/// An argument that is neither a flag nor a flag's value. Subcommands are operands.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Operand {
    /// The argument.
    pub word: Word,
    /// It follows a flag that the table does not list, so it may be that flag's value.
    pub doubtful: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Flag {
    name: String,
    /// Its other names, joined by `/`.
    spellings: &'static str,
    value: Option<Word>,
}

/// How a program's flags are written.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Grammar {
    /// Flags split by spaces, the spellings of one by `/`. A closing `=` marks a flag that takes a
    /// value, and a closing `?` one whose value can only be attached: `-f/--force -o= -i?`.
    pub flags: &'static str,
    /// `-abc` is one flag, not three.
    pub long_single_dash: bool,
    /// The start of a long flag stands for all of it.
    pub abbreviations: bool,
}

impl Grammar {
    fn find(self, name: &str) -> Option<&'static str> {
        let mut entries = self.flags.split(' ');
        let is_short_for = |entry: &&str| entry.split('/').any(|it| it.starts_with(name));
        let may_be_short = self.abbreviations && name.len() > "--x".len() && name.starts_with("--");
        let exact = entries.clone().find(|entry| spells(entry, name));
        exact.or_else(|| may_be_short.then(|| entries.find(is_short_for))?)
    }
}

fn spells(entry: &str, name: &str) -> bool {
    entry.trim_end_matches(['=', '?']).split('/').any(|spelling| spelling == name)
}

impl Flag {
    fn is_one_of(&self, names: &str) -> bool {
        names.split_whitespace().any(|name| self.name == name || spells(self.spellings, name))
    }
}

impl Arguments {
    /// Whether any of the space-separated `names` was given, in any spelling.
    pub fn has(&self, names: &str) -> bool {
        self.flags.iter().any(|flag| flag.is_one_of(names))
    }

    /// The values given to any of the space-separated `names`.
    pub fn values<'a>(&'a self, names: &str) -> impl Iterator<Item = &'a Word> {
        self.flags
            .iter()
            .filter(|flag| flag.is_one_of(names))
            .filter_map(|flag| flag.value.as_ref())
    }

    /// The last value given to any of the space-separated `names`.
    pub fn value(&self, names: &str) -> Option<&Word> {
        self.values(names).last()
    }

    /// The values of all flags.
    pub fn all_values(&self) -> impl Iterator<Item = &Word> {
        self.flags.iter().filter_map(|flag| flag.value.as_ref())
    }

    /// How many of the operands may be subcommands.
    pub fn subcommands(&self) -> usize {
        self.subcommands.unwrap_or(self.operands.len())
    }

    /// The operands, in order.
    pub fn operands(&self) -> &[Operand] {
        &self.operands
    }

    pub(crate) fn before_dashes(&self) -> Option<usize> {
        self.before_dashes
    }

    /// The number in a flag such as `-20`.
    pub fn count(&self) -> Option<u32> {
        self.flags.iter().find_map(|flag| flag.name[1..].parse().ok())
    }

    /// Reads `words` until it meets an operand beyond the first `operands`, and returns the rest.
    pub(crate) fn read<'a>(
        &mut self,
        mut words: &'a [Word],
        grammar: Grammar,
        mut operands: usize,
    ) -> &'a [Word] {
        while let Some((word, rest)) = words.split_first() {
            let is_flag = self.before_dashes.is_none() && word.text.starts_with('-');
            if is_flag && word.text == "--" {
                self.before_dashes = Some(self.operands.len());
                (words, self.may_take_value) = (rest, false);
            } else if is_flag && word.text.len() > 1 {
                words = self.read_flag(word, rest, grammar);
                self.may_take_value =
                    self.flags.last().is_some_and(|f| f.spellings.is_empty() && f.value.is_none());
            } else if operands > 0 {
                let doubtful = std::mem::take(&mut self.may_take_value);
                self.operands.push(Operand { word: word.clone(), doubtful });
                (words, operands) = (rest, operands - 1);
            } else {
                break;
            }
        }
        words
    }

    pub(crate) fn push_flag(&mut self, name: &str) {
        self.flags.push(Flag { name: name.to_owned(), spellings: "", value: None });
    }

    pub(crate) fn push_operand(&mut self, word: &Word) {
        self.may_take_value = false;
        self.operands.push(Operand { word: word.clone(), doubtful: false });
    }

    fn read_flag<'a>(&mut self, word: &Word, rest: &'a [Word], grammar: Grammar) -> &'a [Word] {
        let text = word.text.as_str();
        let name = text.split_once('=').map_or(text, |(name, _)| name);
        let whole = text.starts_with("--")
            || grammar.long_single_dash
            || name.len() > 2 && grammar.find(name).is_some()
            || text[1..].bytes().all(|byte| byte.is_ascii_digit()) && grammar.find(text).is_none();
        if whole {
            let attached = (name.len() < text.len()).then(|| word.after(name.len() + 1));
            // Programs with single-dash long flags accept two dashes as well.
            let extra_dash = grammar.long_single_dash && name.starts_with("--");
            if extra_dash {
                self.flags.push(Flag { name: name.into(), spellings: "", value: attached.clone() });
            }
            return self.add(&name[usize::from(extra_dash)..], attached, rest, grammar);
        }
        if name.len() > 2 {
            // The table may not know that this program has such a flag.
            let value = (name.len() < text.len()).then(|| word.after(name.len() + 1));
            self.flags.push(Flag { name: name.to_owned(), spellings: "", value });
        }
        for (at, letter) in text.char_indices().skip(1).take_while(|(_, c)| c.is_alphanumeric()) {
            let name = format!("-{letter}");
            if grammar.find(&name).is_some_and(|entry| entry.ends_with(['=', '?'])) {
                let end = at + letter.len_utf8();
                let start = end + usize::from(text[end..].starts_with('='));
                return self.add(
                    &name,
                    (end < text.len()).then(|| word.after(start)),
                    rest,
                    grammar,
                );
            }
            if !self.flags.iter().rev().take(64).any(|flag| flag.name == name) {
                self.add(&name, None, rest, grammar);
            }
        }
        rest
    }

    fn add<'a>(
        &mut self,
        name: &str,
        attached: Option<Word>,
        rest: &'a [Word],
        grammar: Grammar,
    ) -> &'a [Word] {
        let spellings = grammar.find(name).unwrap_or_default();
        let (value, rest) = match rest.split_first() {
            Some((next, rest)) if attached.is_none() && spellings.ends_with('=') => {
                (Some(next.clone()), rest)
            }
            _ => (attached, rest),
        };
        self.flags.push(Flag { name: name.to_owned(), spellings, value });
        rest
    }
}
