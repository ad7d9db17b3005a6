//! The hash of a run of tokens. Journals keep these, so a change here voids the evidence of runs in progress.

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::language::Language;
use super::token::{Kind, Tokens, Weight};

pub(crate) fn digest(tokens: &Tokens, indices: impl IntoIterator<Item = usize>) -> u64 {
    let mut bytes = Vec::new();
    let mut unordered = 0_u64;
    for index in indices {
        let token = &tokens[index];
        match (token.weight, token.kind) {
            (Weight::Ignored, _) => {}
            (Weight::Unordered, _) => {
                unordered = unordered.wrapping_add(xxh3_64(token.text.as_bytes()));
            }
            (Weight::Reflowed, _) => {
                bytes.extend(token.text.bytes().filter(|byte| !byte.is_ascii_whitespace()));
            }
            (_, Kind::Text) if !is_quoted_key(tokens, index) => {
                // Python joins neighbouring strings, and so do its formatters.
                if tokens.language != Language::Python || tokens.before(index) != "\"" {
                    bytes.push(1);
                }
                write_text(&mut bytes, token.text);
            }
            (_, Kind::Word | Kind::Text) => {
                bytes.push(2);
                bytes.extend(token.text.bytes());
            }
            (_, Kind::Number) => {
                bytes.push(3);
                write_number(&mut bytes, token.text, tokens.language);
            }
            // One mark for each character, as `> >` and `>>` close the same two generics.
            _ => bytes.extend(token.text.bytes().flat_map(|byte| [4, byte.to_ascii_lowercase()])),
        }
    }
    xxh3_64_with_seed(&bytes, unordered)
}

/// For text in a language that we cannot read, where only line ends and blank lines are known not to matter.
pub(crate) fn digest_lines<'a>(lines: impl IntoIterator<Item = &'a str>) -> u64 {
    let lines = lines.into_iter().map(|line| line.trim_start_matches('\u{feff}').trim_end());
    lines
        .filter(|line| !line.is_empty())
        .fold(0, |seed, line| xxh3_64_with_seed(line.as_bytes(), seed))
}

pub(super) fn combine(first: u64, second: u64) -> u64 {
    xxh3_64_with_seed(&second.to_le_bytes(), first)
}

fn is_quoted_key(tokens: &Tokens, index: usize) -> bool {
    tokens.language == Language::JavaScript
        && tokens.at(index + 1) == ":"
        && matches!(tokens.before(index), "{" | "," | ";")
}

/// Leaves out what depends on the quote style and the line ends, and the case of escaped code points.
fn write_text(bytes: &mut Vec<u8>, text: &str) {
    let mut rest = text.bytes().filter(|&byte| byte != b'\r');
    while let Some(byte) = rest.next() {
        if byte != b'\\' {
            bytes.push(byte);
            continue;
        }
        match rest.next() {
            Some(quote @ (b'"' | b'\'')) => bytes.push(quote),
            Some(escape) => {
                let digits = match escape {
                    b'x' => 2,
                    b'u' => 4,
                    b'U' => 8,
                    _ => 0,
                };
                bytes.extend([byte, escape]);
                bytes.extend(rest.by_ref().take(digits).map(|digit| digit.to_ascii_lowercase()));
            }
            None => bytes.push(byte),
        }
    }
}

fn write_number(bytes: &mut Vec<u8>, text: &str, language: Language) {
    let is_float = language == Language::JavaScript || text.contains(['.', 'e', 'E']);
    match text.parse::<f64>() {
        Ok(value) if is_float => bytes.extend(value.to_le_bytes()),
        _ => bytes.extend(text.bytes().map(|byte| byte.to_ascii_lowercase())),
    }
}
