//! Lines of tokens, split as ccchain splits them.

use chainward_engine::{Problem, Source};

use crate::report::Report;

/// A line that is neither blank nor a comment.
pub(super) struct Line {
    pub indent: usize,
    pub tokens: Vec<Token>,
    pub source: Source,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Word(String),
    Quoted(String),
    /// A run of `|` and `>>`, joined by commas.
    Pipe(String),
    Colon,
    Comma,
}

impl Token {
    pub fn text(&self) -> &str {
        match self {
            Self::Word(text) | Self::Quoted(text) | Self::Pipe(text) => text,
            Self::Colon => ":",
            Self::Comma => ",",
        }
    }

    pub fn word(&self) -> Option<&str> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }
}

impl Line {
    /// The first word, or `|` for any run of pipe operators.
    pub fn head(&self) -> &str {
        match &self.tokens[0] {
            Token::Pipe(_) => "|",
            token => token.word().unwrap_or_default(),
        }
    }

    /// What follows the first colon, or with no colon the first token.
    pub fn values(&self) -> &[Token] {
        let colon = self.tokens.iter().position(|token| *token == Token::Colon);
        &self.tokens[colon.unwrap_or(0) + 1..]
    }

    pub fn value(&self) -> &str {
        self.values().first().map_or("", Token::text)
    }
}

pub(super) fn split(file: &str, text: &str, report: &Report) -> Vec<Line> {
    let read = |(number, text): (u32, &str)| {
        let body = text.trim_start_matches([' ', '\t']);
        let margin = &text[..text.len() - body.len()];
        let column = u32::try_from(margin.len() + 1).unwrap_or(1);
        let source = Source { column, ..Source::new(file, number) };
        let Some(tokens) = tokens(body) else {
            report.add(Problem::error(&source, "a string on this line has no closing `\"`"));
            return None;
        };
        let indent = margin.chars().map(|c| if c == '\t' { 4 } else { 1 }).sum();
        (!tokens.is_empty()).then_some(Line { indent, tokens, source })
    };
    let text = text.replace("\r\n", "\n");
    (1..).zip(text.split(['\n', '\r'])).filter_map(read).collect()
}

fn tokens(mut text: &str) -> Option<Vec<Token>> {
    let mut tokens = Vec::new();
    loop {
        text = text.trim_start_matches([' ', '\t']);
        let (token, rest) = match text.chars().next() {
            None | Some('#') => return Some(tokens),
            Some(':') => (Token::Colon, &text[1..]),
            Some(',') => (Token::Comma, &text[1..]),
            Some('"') => quoted(&text[1..])?,
            _ if text.starts_with('|') || text.starts_with(">>") => pipe(text),
            _ => {
                let end = text.find([' ', '\t', ':', ',', '#', '"']).unwrap_or(text.len());
                (Token::Word(text[..end].to_owned()), &text[end..])
            }
        };
        tokens.push(token);
        text = rest;
    }
}

fn quoted(text: &str) -> Option<(Token, &str)> {
    let mut content = String::new();
    let mut chars = text.chars();
    loop {
        match chars.next()? {
            '"' => return Some((Token::Quoted(content), chars.as_str())),
            '\\' => content.push(chars.next()?),
            other => content.push(other),
        }
    }
}

fn pipe(mut text: &str) -> (Token, &str) {
    let mut operators = Vec::new();
    while let Some(piece) = ["|", ">>", ","].into_iter().find(|piece| text.starts_with(piece)) {
        operators.extend((piece != ",").then_some(piece));
        text = &text[piece.len()..];
    }
    (Token::Pipe(operators.join(",")), text)
}
