//! Rewrites indentation as brackets and line ends as semicolons, so that every language has one shape.

use super::language::Language;
use super::token::{BLOCK, Kind, Token, Weight};

const COMPOUND: [&str; 12] = [
    "async", "class", "def", "elif", "else", "except", "finally", "for", "if", "try", "while",
    "with",
];

pub(super) fn bracket_blocks(language: Language, tokens: Vec<Token<'_>>) -> Vec<Token<'_>> {
    // Ruby closes its blocks with `end`; there the indentation only helps to find them.
    let weight = if language == Language::Python { Weight::Counted } else { Weight::Ignored };
    let mut layout = Layout {
        list: Vec::with_capacity(tokens.len()),
        indents: Vec::new(),
        inline_block: false,
        weight,
    };
    let (mut depth, mut in_header) = (0_usize, false);
    let mut tokens = tokens.into_iter().peekable();
    while let Some(token) = tokens.next() {
        // A definition is never inside brackets, so one that seems to be ends those left open.
        if let Some(indent) = token.indent.filter(|_| depth == 0 || token.syntax() == "def") {
            for _ in 0..std::mem::take(&mut depth) {
                layout.mark(Kind::Close, ")");
            }
            layout.start_line(indent);
            in_header = language == Language::Python && COMPOUND.contains(&token.syntax());
        }
        layout.list.push(token);
        match token.kind {
            Kind::Open => depth += 1,
            Kind::Close => depth = depth.saturating_sub(1),
            Kind::Symbol if token.text == ":" && depth == 0 && in_header => {
                in_header = false;
                if tokens.peek().is_some_and(|next| next.indent.is_none()) {
                    layout.mark(Kind::Open, BLOCK);
                    layout.inline_block = true;
                }
            }
            _ => {}
        }
    }
    layout.start_line(0);
    layout.list
}

struct Layout<'a> {
    list: Vec<Token<'a>>,
    indents: Vec<usize>,
    /// The body stands on its header's line, as in `if x: y`.
    inline_block: bool,
    weight: Weight,
}

impl Layout<'_> {
    fn start_line(&mut self, indent: usize) {
        if self.list.is_empty() {
            return;
        }
        if !self.inline_block && indent > self.indents.last().copied().unwrap_or(0) {
            self.indents.push(indent);
            return self.mark(Kind::Open, BLOCK);
        }
        if self.list.last().is_some_and(|last| last.syntax() != ";") {
            self.mark(Kind::Symbol, ";");
        }
        if std::mem::take(&mut self.inline_block) {
            self.mark(Kind::Close, BLOCK);
        }
        while self.indents.pop_if(|open| *open > indent).is_some() {
            self.mark(Kind::Close, BLOCK);
        }
    }

    fn mark(&mut self, kind: Kind, text: &'static str) {
        self.list.push(Token { weight: self.weight, ..Token::new(kind, text) });
    }
}
