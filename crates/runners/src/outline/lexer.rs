//! Source text to tokens. Any text gives some tokens: a string or comment left open ends with its line or the text.

use super::language::Language;
use super::token::{Kind, Token};

/// Longest first.
const OPERATORS: [&str; 31] = [
    "===", "!==", "...", "**=", ">>>", "==", "!=", "<=", ">=", "=>", "->", "::", ":=", "&&", "||",
    "??", "?.", "**", "<<", ">>", "++", "--", "+=", "-=", "*=", "/=", "|=", "&=", "%=", "..", "//",
];

/// Keeps the search for a pattern's closing slash linear on a long line of divisions.
const LONGEST_PATTERN: usize = 400;

pub(super) fn lex(language: Language, text: &str) -> Vec<Token<'_>> {
    let mut lexer =
        Lexer { language, rest: text, tokens: Vec::new(), indent: Some(0), braces: Vec::new() };
    while let Some(first) = lexer.rest.chars().next() {
        lexer.step(first);
    }
    lexer.tokens
}

struct Lexer<'a> {
    language: Language,
    rest: &'a str,
    tokens: Vec<Token<'a>>,
    indent: Option<usize>,
    /// For each open brace, whether it is a template's `${`.
    braces: Vec<bool>,
}

impl<'a> Lexer<'a> {
    fn step(&mut self, first: char) {
        match first {
            '\n' => {
                self.take(1);
                self.indent = Some(0);
            }
            _ if first.is_whitespace() => {
                self.take(first.len_utf8());
                self.indent = self.indent.map(|width| width + if first == '\t' { 8 } else { 1 });
            }
            '\\' if self.rest[1..].starts_with('\n') => drop(self.take(2)),
            '\\' if self.rest[1..].starts_with("\r\n") => drop(self.take(3)),
            '#' | '/' if self.language.opens_line_comment(self.rest) => {
                self.comment(self.rest.find('\n').unwrap_or(self.rest.len()));
            }
            '/' if self.rest.starts_with("/*") && !self.language.blocks_by_indentation() => {
                self.comment(self.block_comment_length());
            }
            '/' if let Some(length) = self.pattern_length() => self.emit(Kind::Text, length),
            '\'' if self.language == Language::Rust && !self.at_character() => {
                self.emit(Kind::Symbol, 1);
            }
            '"' | '\'' => self.string(),
            '`' if self.language == Language::JavaScript => {
                self.take(1);
                self.template();
            }
            '`' => {
                self.take(1);
                self.text_until("`", false, true);
            }
            '(' | '[' => self.emit(Kind::Open, 1),
            ')' | ']' => self.emit(Kind::Close, 1),
            '{' => {
                self.braces.push(false);
                self.emit(Kind::Open, 1);
            }
            '}' => {
                self.emit(Kind::Close, 1);
                if self.braces.pop() == Some(true) {
                    self.template();
                }
            }
            '0'..='9' => self.number(),
            '.' if self.rest[1..].starts_with(|next: char| next.is_ascii_digit())
                && !self.after_value() =>
            {
                self.number();
            }
            _ if is_word_character(first) => self.word(),
            _ => {
                let operator = OPERATORS.iter().find(|operator| self.rest.starts_with(**operator));
                self.emit(
                    Kind::Symbol,
                    operator.map_or(first.len_utf8(), |operator| operator.len()),
                );
            }
        }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn push(&mut self, kind: Kind, text: &'a str) {
        self.tokens.push(Token { indent: self.indent.take(), ..Token::new(kind, text) });
    }

    fn emit(&mut self, kind: Kind, length: usize) {
        let text = self.take(length);
        self.push(kind, text);
    }

    fn after_value(&self) -> bool {
        self.tokens.last().is_some_and(Token::ends_value)
    }

    fn comment(&mut self, length: usize) {
        let comment = self.take(length);
        if let Some(directive) = self.language.directive(comment) {
            self.push(Kind::Text, directive);
        }
    }

    fn block_comment_length(&self) -> usize {
        let nests = matches!(self.language, Language::Rust | Language::Kotlin);
        let bytes = self.rest.as_bytes();
        let (mut depth, mut at) = (1, 2);
        while depth > 0 && at < bytes.len() {
            match &bytes[at..] {
                [b'*', b'/', ..] => (depth, at) = (depth - 1, at + 2),
                [b'/', b'*', ..] if nests => (depth, at) = (depth + 1, at + 2),
                _ => at += 1,
            }
        }
        at
    }

    /// The length of the regular expression literal that starts here.
    fn pattern_length(&self) -> Option<usize> {
        let in_tag = self.rest.starts_with("/>")
            || self.tokens.last().is_some_and(|token| token.syntax() == "<");
        if !matches!(self.language, Language::JavaScript | Language::Ruby)
            || self.after_value()
            || in_tag
        {
            return None;
        }
        let (mut escaped, mut in_class) = (false, false);
        for (at, byte) in self.rest.bytes().enumerate().take(LONGEST_PATTERN).skip(1) {
            match byte {
                b'\n' => break,
                _ if escaped => escaped = false,
                b'\\' => escaped = true,
                b'[' | b']' => in_class = byte == b'[',
                b'/' if !in_class => return Some(at + 1),
                _ => {}
            }
        }
        None
    }

    /// Tells Rust's `'a'` from the lifetime `'a`.
    fn at_character(&self) -> bool {
        let mut next = self.rest.chars().skip(1);
        next.next() == Some('\\') || next.next() == Some('\'')
    }

    fn number(&mut self) {
        let bytes = self.rest.as_bytes();
        let is_hex = matches!(bytes, [b'0', b'x' | b'X', ..]);
        let continues = |at: usize| match bytes[at] {
            b'.' => {
                !bytes.get(at + 1).is_some_and(|next| *next == b'.' || next.is_ascii_alphabetic())
            }
            b'+' | b'-' => !is_hex && bytes[at - 1].eq_ignore_ascii_case(&b'e'),
            byte => byte.is_ascii_alphanumeric() || byte == b'_',
        };
        self.emit(Kind::Number, (1..bytes.len()).find(|&at| !continues(at)).unwrap_or(bytes.len()));
    }

    fn word(&mut self) {
        let length = self.rest.find(|letter| !is_word_character(letter)).unwrap_or(self.rest.len());
        let word = self.take(length);
        let hashes = if self.language == Language::Rust {
            self.rest.bytes().take_while(|&b| b == b'#').count()
        } else {
            0
        };
        if !self.language.is_string_prefix(word) || !self.rest[hashes..].starts_with(['"', '\'']) {
            self.push(Kind::Word, word);
            // The apostrophe in JSX text such as `<p>Don't</p>` opens no string.
            if self.language == Language::JavaScript
                && self.rest.starts_with('\'')
                && self.after_value()
                && word != "from"
            {
                self.emit(Kind::Symbol, 1);
            }
        } else if self.language == Language::Rust && word.ends_with('r') {
            self.take(hashes + 1);
            self.text_until(&format!("\"{}", "#".repeat(hashes)), false, true);
        } else if !word.eq_ignore_ascii_case("u") {
            self.push(Kind::Symbol, word);
        }
    }

    fn string(&mut self) {
        let triple = self.language.has_triple_quotes()
            && (self.rest.starts_with("\"\"\"") || self.rest.starts_with("'''"));
        let verbatim = self.language == Language::Curly
            && self.tokens.last().is_some_and(|token| token.syntax() == "@");
        let quote = self.take(if triple { 3 } else { 1 });
        self.text_until(
            quote,
            !verbatim,
            triple || verbatim || self.language.has_multiline_strings(),
        );
    }

    fn text_until(&mut self, quote: &str, escapes: bool, multiline: bool) {
        let length = self.text_length(escapes, |rest| {
            rest.starts_with(quote.as_bytes()) || (!multiline && rest[0] == b'\n')
        });
        self.emit(Kind::Text, length);
        self.rest = self.rest.strip_prefix(quote).unwrap_or(self.rest);
    }

    /// Reads a template's text up to its end or its next `${`.
    fn template(&mut self) {
        let length = self.text_length(true, |rest| rest[0] == b'`' || rest.starts_with(b"${"));
        self.emit(Kind::Text, length);
        if self.rest.starts_with("${") {
            self.braces.push(true);
            self.emit(Kind::Open, 2);
        } else {
            self.rest = self.rest.strip_prefix('`').unwrap_or(self.rest);
        }
    }

    fn text_length(&self, escapes: bool, ends: impl Fn(&[u8]) -> bool) -> usize {
        let bytes = self.rest.as_bytes();
        let mut at = 0;
        while at < bytes.len() && !ends(&bytes[at..]) {
            at += match &bytes[at..] {
                [b'\\', b'\r', b'\n', ..] if escapes => 3,
                [b'\\', _, ..] if escapes => 2,
                _ => 1,
            };
        }
        at
    }
}

pub(super) fn is_word_character(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || letter == '$'
}
