//! Tokens, and the list that pairs their brackets.

use std::ops::{Deref, Range};

use super::{formatting, language::Language, layout, lexer};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Word,
    Number,
    /// The content of a string, without its quotes.
    Text,
    Symbol,
    Open,
    Close,
}

/// How a token counts in a fingerprint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Weight {
    Counted,
    /// A formatter may add or remove it.
    Ignored,
    /// A formatter may move it, as it does with imported names.
    Unordered,
    /// A formatter may change the whitespace inside it, as it does in docstrings.
    Reflowed,
}

/// The text of the brackets that stand for an indented block.
pub(super) const BLOCK: &str = "\t";

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub weight: Weight,
    /// The indentation, for the first token of a line.
    pub indent: Option<usize>,
    /// Where the next sibling starts: after the closing bracket, for one that opens.
    pub end: usize,
}

impl<'a> Token<'a> {
    pub fn new(kind: Kind, text: &'a str) -> Self {
        Self { kind, text, weight: Weight::Counted, indent: None, end: 0 }
    }

    /// The token as syntax, so that a string is never taken for a keyword.
    pub fn syntax(&self) -> &'a str {
        if self.kind == Kind::Text { "\"" } else { self.text }
    }

    /// Whether an expression can end here, which tells a call from a group and a division from a pattern.
    pub fn ends_value(&self) -> bool {
        match self.kind {
            Kind::Word => !matches!(
                self.text,
                "and"
                    | "as"
                    | "assert"
                    | "async"
                    | "await"
                    | "case"
                    | "default"
                    | "del"
                    | "elif"
                    | "else"
                    | "except"
                    | "for"
                    | "if"
                    | "import"
                    | "in"
                    | "instanceof"
                    | "is"
                    | "not"
                    | "of"
                    | "or"
                    | "raise"
                    | "return"
                    | "switch"
                    | "throw"
                    | "typeof"
                    | "void"
                    | "while"
                    | "with"
                    | "yield"
            ),
            Kind::Number | Kind::Text => true,
            Kind::Close => self.text != BLOCK,
            Kind::Symbol | Kind::Open => false,
        }
    }
}

pub(crate) struct Tokens<'a> {
    pub language: Language,
    pub(super) list: Vec<Token<'a>>,
}

impl<'a> Tokens<'a> {
    pub fn new(language: Language, text: &'a str) -> Self {
        let mut list = lexer::lex(language, text.trim_start_matches('\u{feff}'));
        if language.blocks_by_indentation() {
            list = layout::bracket_blocks(language, list);
        }
        pair_brackets(&mut list);
        let mut tokens = Self { language, list };
        formatting::discount(&mut tokens);
        tokens
    }

    /// The syntax at `index`, or nothing outside the list.
    pub fn at(&self, index: usize) -> &'a str {
        self.get(index).map_or("", Token::syntax)
    }

    pub fn before(&self, index: usize) -> &'a str {
        self.at(index.wrapping_sub(1))
    }

    pub fn word(&self, index: usize) -> Option<&'a str> {
        self.get(index).filter(|token| token.kind == Kind::Word).map(|token| token.text)
    }

    /// The index after the token at `index` and all that it brackets.
    pub fn after(&self, index: usize) -> usize {
        self.get(index).map_or(index + 1, |token| token.end)
    }

    /// The tokens between the bracket at `open` and its partner.
    pub fn inside(&self, open: usize) -> Range<usize> {
        let end = self.after(open).min(self.len());
        let closed = end > open + 1 && self[end - 1].kind == Kind::Close;
        (open + 1).min(end)..end - usize::from(closed)
    }

    /// The indices in `range` that no bracket inside it encloses.
    pub fn siblings(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(range.start), |&index| Some(self.after(index)))
            .take_while(move |&i| i < range.end)
    }

    pub fn sibling(&self, range: Range<usize>, texts: &[&str]) -> Option<usize> {
        self.siblings(range).find(|&index| texts.contains(&self.at(index)))
    }

    pub fn reads(&self, index: usize, phrase: &[&str]) -> bool {
        phrase.iter().enumerate().all(|(offset, text)| self.at(index + offset) == *text)
    }

    pub fn mentions(&self, mut range: Range<usize>, words: &[&str]) -> bool {
        range.any(|index| words.contains(&self.at(index)))
    }
}

impl<'a> Deref for Tokens<'a> {
    type Target = [Token<'a>];

    fn deref(&self) -> &Self::Target {
        &self.list
    }
}

/// A bracket left open runs to the end of the indented block that holds it, or of the text.
fn pair_brackets(list: &mut [Token]) {
    let mut open = Vec::new();
    for index in 0..list.len() {
        list[index].end = index + 1;
        match list[index].kind {
            Kind::Open => open.push(index),
            Kind::Close if list[index].text == BLOCK => {
                while let Some(start) = open.pop() {
                    let is_block = list[start].text == BLOCK;
                    list[start].end = index + usize::from(is_block);
                    if is_block {
                        break;
                    }
                }
            }
            Kind::Close => match open.pop_if(|start| list[*start].text != BLOCK) {
                Some(start) => list[start].end = index + 1,
                None => list[index].kind = Kind::Symbol,
            },
            _ => {}
        }
    }
    for start in open {
        list[start].end = list.len();
    }
}
