use std::ops::Range;

use super::word::{Word, is_unspaced};

/// How many words a `*` may stand for.
const GAP: usize = 3;

/// Phrases with commas between them. In a phrase, `a|b` is either word, a closing `~` allows any
/// inflection of them, and `*` stands for a few words or none.
#[derive(Clone, Copy)]
pub(super) struct Cues(pub &'static str);

impl Cues {
    /// The length of the longest phrase that the words start with.
    pub fn lead(self, words: &[Word]) -> Option<usize> {
        self.phrases().filter_map(|phrase| length(phrase, words)).max()
    }

    /// Where each phrase first occurs.
    pub fn all(self, words: &[Word]) -> impl Iterator<Item = Range<usize>> {
        self.phrases().filter_map(|phrase| {
            let (slot, rest) = phrase.split_once(' ').unwrap_or((phrase, ""));
            let (mut choices, inflects) = choices(slot);
            choices.find_map(|choice| {
                let mut starts = (0..words.len()).filter(|&at| fits(&words[at], choice, inflects));
                starts.find_map(|at| Some(at..at + 1 + length(rest, &words[at + 1..])?))
            })
        })
    }

    pub fn find(self, words: &[Word]) -> Option<Range<usize>> {
        self.all(words).next()
    }

    pub fn occur_in(self, words: &[Word]) -> bool {
        self.find(words).is_some()
    }

    /// The words before the first place where one of the phrases starts.
    pub fn cut(self, words: &[Word]) -> &[Word] {
        &words[..(0..words.len())
            .find(|&at| self.lead(&words[at..]).is_some())
            .unwrap_or(words.len())]
    }

    pub fn phrases(self) -> impl Iterator<Item = &'static str> {
        self.0.split(',').map(str::trim_ascii)
    }
}

fn choices(slot: &str) -> (impl Iterator<Item = &str>, bool) {
    (slot.trim_end_matches('~').split('|'), slot.ends_with('~'))
}

fn fits(word: &Word, choice: &str, inflects: bool) -> bool {
    if inflects {
        word.is_form_of(choice)
    } else {
        word.text == choice || (is_unspaced(choice) && word.text.contains(choice))
    }
}

fn length(phrase: &str, words: &[Word]) -> Option<usize> {
    if phrase.is_empty() {
        return Some(0);
    }
    let (slot, rest) = phrase.split_once(' ').unwrap_or((phrase, ""));
    if slot == "*" {
        return (0..=GAP).find_map(|gap| Some(gap + length(rest, words.get(gap..)?)?));
    }
    let (first, others) = words.split_first()?;
    let (mut choices, inflects) = choices(slot);
    choices.find(|choice| fits(first, choice, inflects))?;
    Some(1 + length(rest, others)?)
}
