//! The parser, kept from the text that it is known to misread.

use std::borrow::Cow;

use shuck_ast as ast;
use shuck_parser::parser::{ParseResult, Parser};
use shuck_parser::{ShellDialect, ShellProfile};

use crate::{MAX_BYTES, MAX_NESTING};

/// What stands for `\"` while the parser reads. See [`masked`].
pub(super) const MASKED_QUOTE: &str = "\u{1}\u{2}";
const MASKED_BRACE: &str = "\u{1}\u{3}\u{3}";

pub(super) fn script(source: &str) -> ParseResult {
    let profile = ShellProfile::native(ShellDialect::Bash);
    Parser::with_limits_and_profile(&masked(source), MAX_NESTING, MAX_BYTES / 8, profile).parse()
}

pub(super) fn word(source: &str) -> ast::Word {
    Parser::parse_word_string(&masked(source))
}

/// The parser's own depth limit does not cover these, which it reads by recursion.
pub(super) fn nests_too_deep(source: &str) -> bool {
    expansions_nest_too_deep(source) || prefixes_nest_too_deep(source)
}

fn prefixes_nest_too_deep(source: &str) -> bool {
    let mut depth = 0;
    source.split_ascii_whitespace().any(|word| {
        depth = if matches!(word, "time" | "coproc" | "-p" | "!") { depth + 1 } else { 0 };
        depth > MAX_NESTING
    })
}

fn expansions_nest_too_deep(source: &str) -> bool {
    let (mut depth, mut previous) = (0_usize, b' ');
    source.bytes().any(|byte| {
        match (previous, byte) {
            (b'$', b'{' | b'[') | (b'$' | b'<' | b'>' | b'(', b'(') => depth += 1,
            (_, b')' | b'}' | b']') => depth = depth.saturating_sub(1),
            _ => {}
        }
        previous = byte;
        depth > MAX_NESTING
    })
}

/// After `\"` the parser's positions are off by one, `\{}` ends its word early, and a `case` pattern
/// ends `<(`. So it is given other text of the same length, and words are read from the real source.
fn masked(source: &str) -> Cow<'_, str> {
    if !source.contains('\\') && !source.contains("<(case ") {
        return source.into();
    }
    let mask = |piece: &str| piece.replace("\\\"", MASKED_QUOTE).replace("\\{}", MASKED_BRACE);
    source
        .replace("<(case ", "$(case ")
        .split("\\\\")
        .map(mask)
        .collect::<Vec<_>>()
        .join("\\\\")
        .into()
}
