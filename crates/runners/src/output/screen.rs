//! Output as a terminal would leave it.

use std::borrow::Cow;

use super::text::cut;

const ESCAPE: u8 = 0x1b;
const BELL: u8 = 0x07;
/// Under tmux and screen, this follows the sequence that ends a colour.
const SHIFT_IN: char = '\x0f';

/// The text without its colours, links and cursor movements.
///
/// A terminal's parser steps through every byte. This jumps from one escape to the next.
pub(super) fn plain(text: &str) -> Cow<'_, str> {
    let Some((start, mut rest)) = cut(text, "\x1b") else { return text.into() };
    let mut plain = String::with_capacity(text.len());
    plain.push_str(start);
    loop {
        rest = &rest[sequence_length(rest.as_bytes())..];
        rest = rest.strip_prefix(SHIFT_IN).unwrap_or(rest);
        let Some(end) = memchr::memchr(ESCAPE, rest.as_bytes()) else { break };
        plain.push_str(&rest[..end]);
        rest = &rest[end + 1..];
    }
    (plain + rest).into()
}

/// How much of what follows an escape belongs to it, by ECMA-48. Nothing reaches past its line.
fn sequence_length(bytes: &[u8]) -> usize {
    let ending_after = |start: usize, last_inner: u8| {
        let inner = bytes[start..].iter().take_while(|byte| (b' '..=last_inner).contains(byte));
        let end = start + inner.count();
        end + usize::from(bytes.get(end).is_some_and(u8::is_ascii_graphic))
    };
    match bytes.first() {
        Some(b'[') => ending_after(1, b'?'),
        Some(b']' | b'P' | b'X' | b'^' | b'_') => memchr::memchr3(BELL, ESCAPE, b'\n', bytes)
            .map_or(bytes.len(), |end| end + usize::from(bytes[end] == BELL)),
        _ => ending_after(0, b'/'),
    }
}

/// A carriage return starts its line again.
pub(super) fn lines(text: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    let mut start = 0;
    for end in memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]) {
        match &text.as_bytes()[end..] {
            [b'\r', b'\n' | b'\r', ..] | [b'\r'] => continue,
            [b'\r', ..] => {}
            _ => lines.push(text[start..end].trim_ascii_end()),
        }
        start = end + 1;
    }
    lines
}
