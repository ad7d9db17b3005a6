//! The few ways in which awk and sed scripts write files and start commands.

use super::Scan;
use super::tokens::Token;
use crate::programs::Call;
use crate::{Change, Reach, Word};

impl<'a> Scan<'a> {
    pub(super) fn awk(&mut self, tokens: &[Token<'a>], call: &Call) {
        let mut printing = false;
        for at in 0..tokens.len() {
            match &tokens[at..] {
                [Token::Name("print" | "printf"), ..] => printing = true,
                [Token::Mark(';' | '}') | Token::Line(_), ..] => printing = false,
                [Token::Mark('>'), Token::Text(start, _), rest @ ..]
                | [Token::Mark('>'), Token::Mark('('), Token::Text(start, _), rest @ ..]
                    if printing =>
                {
                    let mut path = Word::exact(start);
                    // Side by side, awk's values are joined.
                    if matches!(rest.first(), Some(Token::Name(_) | Token::Text(..))) {
                        path.push(&Word::unknown(""));
                    }
                    self.write(Some(&path), &Change::Append(None));
                }
                [Token::Mark('>'), Token::Name(name), Token::Mark(';' | '}'), ..]
                    if printing && let Some(path) = given(call, name) =>
                {
                    self.write(Some(&path), &Change::Append(None));
                }
                [Token::Mark('>' | '|'), ..] if printing => self.command.reach = Reach::Opaque,
                [Token::Name("system" | "getline"), rest @ ..] => {
                    self.command.reach = Reach::Opaque;
                    self.start(rest.get(1..).unwrap_or_default());
                }
                _ => {}
            }
        }
    }

    /// `w FILE` writes and `e` runs a command; either follows an address, a `s///` or a `;`.
    pub(super) fn sed(&mut self, script: &str) {
        for line in script.lines() {
            let after_address = |at: usize| {
                let before = line[..at].trim_end().trim_end_matches(['g', 'p']);
                before.chars().next_back().is_none_or(|c| c.is_ascii_digit() || "/;{$|".contains(c))
            };
            let saves =
                line.rmatch_indices("w ").take(8).map(|(at, _)| at).find(|&at| after_address(at));
            if saves.is_some() || line.ends_with('e') && after_address(line.len() - 1) {
                self.command.reach = Reach::Opaque;
            }
            let file = saves.map(|at| line[at + 2..].trim());
            if let Some(file) =
                file.filter(|f| f.contains('.') && !f.contains(' ') && !f.ends_with(['/', 'g']))
            {
                self.write(Some(&Word::exact(file)), &Change::Replace(None));
            }
        }
    }
}

/// The value in `awk -v name=value`.
fn given(call: &Call, name: &str) -> Option<Word> {
    let is_named = |setting: &&Word| setting.text.split_once('=').is_some_and(|it| it.0 == name);
    Some(call.arguments.values("-v").find(is_named)?.after(name.len() + 1))
}
