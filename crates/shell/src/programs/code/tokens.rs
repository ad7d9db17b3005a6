//! A rough tokenizer that serves Python, JavaScript, Ruby, Perl, PHP and awk alike.

use crate::programs::output::unescape;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Name(&'a str),
    /// A string, and whether it may hold `{placeholders}`.
    Text(String, bool),
    Mark(char),
    /// A line break, with the indentation of the next line.
    Line(usize),
}

pub(super) fn tokenize(mut code: &str) -> Vec<Token<'_>> {
    let is_name = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let mut tokens = Vec::new();
    let mut spaced = true;
    while let Some(c) = code.chars().next() {
        let length = if spaced && (c == '#' || code.starts_with("// ")) {
            code.find('\n').unwrap_or(code.len())
        } else if is_name(c) {
            let length = code.find(|c| !is_name(c)).unwrap_or(code.len());
            tokens.push(Token::Name(&code[..length]));
            // Elixir's `write!(` is `write(`.
            length + usize::from(code[length..].starts_with("!("))
        } else if let Some(list) = code.strip_prefix("%w[") {
            let list = list.split(']').next().unwrap_or_default();
            let item = |word: &str| [Token::Text(word.to_owned(), false), Token::Mark(',')];
            tokens.push(Token::Mark('['));
            tokens.extend(list.split_whitespace().flat_map(item));
            "%w[".len() + list.len()
        } else if let Some((text, length)) = string(code) {
            let prefix = match tokens.last() {
                Some(Token::Name(p @ ("f" | "r" | "b" | "rb" | "rf" | "fr"))) if !spaced => {
                    Some(*p)
                }
                _ => None,
            };
            tokens.truncate(tokens.len() - usize::from(prefix.is_some()));
            let template = c == '`'
                || prefix.is_some_and(|prefix| prefix.contains('f'))
                || c == '"' && text.contains("#{");
            tokens.push(Token::Text(unescape(text), template));
            length
        } else if c == '\n' {
            let blank = &code[..code.len() - code.trim_start().len()];
            tokens.push(Token::Line(blank.len() - blank.rfind('\n').map_or(0, |at| at + 1)));
            blank.len()
        } else {
            if !c.is_whitespace() {
                tokens.push(Token::Mark(c));
            }
            c.len_utf8()
        };
        spaced = c.is_whitespace();
        code = &code[length..];
    }
    tokens
}

/// The string that starts `code`, and its length with the quotes. One that is never closed ends with
/// its line, so that a quote inside a regular expression hides little.
fn string(code: &str) -> Option<(&str, usize)> {
    let quote =
        ["\"\"\"", "'''", "\"", "'", "`"].into_iter().find(|quote| code.starts_with(quote))?;
    let body = &code[quote.len()..];
    let mut chars = body.char_indices();
    while let Some((at, c)) = chars.next() {
        if body[at..].starts_with(quote) {
            return Some((&body[..at], at + 2 * quote.len()));
        } else if c == '\n' && matches!(quote, "\"" | "'") {
            return Some((&body[..at], at + 1));
        } else if c == '\\' {
            chars.next();
        }
    }
    Some((body, code.len()))
}
