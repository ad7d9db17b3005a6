//! Fits text into a number of a model's tokens, without a tokenizer.
//!
//! The estimate errs high: common English is about a token for four letters, but digits, marks,
//! long strings and other scripts cost far more.

use crate::text::brief;

/// Costs are counted in quarters of a token.
const QUARTERS: usize = 4;
/// Letters beyond this many in a row are seldom part of a common word.
const WORD_LENGTH: usize = 9;

/// About how many tokens a text takes.
pub(crate) fn count(text: &str) -> usize {
    costs(text).sum::<usize>().div_ceil(QUARTERS)
}

/// The text on one line, cut to about this many tokens.
pub(crate) fn fit(text: &str, tokens: usize) -> String {
    let line = brief(text, tokens * QUARTERS);
    if count(&line) <= tokens {
        return line;
    }
    let mut spent = count("…") * QUARTERS;
    let kept = costs(&line).take_while(|cost| {
        spent += cost;
        spent <= tokens * QUARTERS
    });
    brief(&line, kept.count())
}

/// Several texts in this many tokens together. The longest are cut, all to the same size.
pub(crate) fn share(texts: &[String], tokens: usize) -> Vec<String> {
    let sizes: Vec<_> = texts.iter().map(|text| count(&fit(text, tokens))).collect();
    let fits = |most: &usize| sizes.iter().map(|size| size.min(most)).sum::<usize>() <= tokens;
    let most = (0..=tokens).rfind(fits).unwrap_or_default();
    texts.iter().map(|text| fit(text, most)).collect()
}

fn costs(text: &str) -> impl Iterator<Item = usize> {
    text.chars().scan(0, |letters, character| {
        *letters = if character.is_ascii_alphabetic() { *letters + 1 } else { 0 };
        Some(match character {
            ' ' => 1,
            'a'..='z' if *letters <= WORD_LENGTH => 1,
            'a'..='z' | 'A'..='Z' => 3,
            // Cyrillic, then Chinese and Japanese: tokenizers know these well.
            '\u{400}'..='\u{45f}' | '…' => QUARTERS,
            '\u{3000}'..='\u{30ff}' | '\u{4e00}'..='\u{9fff}' => QUARTERS * 3 / 2,
            _ => QUARTERS * character.len_utf8(),
        })
    })
}
