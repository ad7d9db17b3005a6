//! Tells a test that has gained statements at its end, or rows in its table, from one that was edited.

use std::ops::Range;

use super::item::{self, Item, Role, statements};
use super::language::Language;
use super::token::{BLOCK, Tokens};
use super::uses::Uses;
use super::{test_code, test_only, tests};

/// Each one costs another pass over the file.
const MOST_ADDED: usize = 16;
/// Each one costs a pass over the test.
const MOST_TRIES: usize = 512;

/// Whether the test `name` in `text` had this `fingerprint` before it gained last statements, or rows in one place.
pub fn has_only_grown(path: &str, text: &str, name: &str, fingerprint: u64) -> bool {
    let Some(language) = Language::of(path) else { return false };
    let tokens = Tokens::new(language, text);
    let mut items = item::items(&tokens);
    let is_test_code = test_code(path, language, &test_only(&items));
    let namesakes: Vec<usize> = (0..items.len())
        .filter(|&at| matches!(&items[at].role, Role::Test(title) if name.ends_with(title)))
        .take(4)
        .collect();
    namesakes.into_iter().any(|at| {
        let range = items[at].range.clone();
        let mut uses = Uses::new(&tokens, &items, &is_test_code);
        let is_as_it_was = |items: &[Item], uses: &Uses| {
            let tests = tests(language, items, uses);
            tests.iter().any(|test| test.name == name && test.fingerprint == fingerprint)
        };
        let has_grown = last_statements(&tokens, range.clone()).any(|added| {
            items[at].omitted = added;
            is_as_it_was(&items, &Uses::new(&tokens, &items, &is_test_code))
        }) || neighbouring_rows(&tokens, range).take(MOST_TRIES).any(|added| {
            items[at].omitted = added;
            uses.rehash(&tokens, &items, at);
            is_as_it_was(&items, &uses)
        });
        items[at].omitted = 0..0;
        has_grown
    })
}

/// The last statement of a test, then the last two, and so on.
fn last_statements(tokens: &Tokens, test: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let body = body(tokens, test);
    let last_first = statements(tokens, body.clone()).into_iter().rev().take(MOST_ADDED);
    last_first.take_while(|it| !acts_early(tokens, it.start)).map(move |it| it.start..body.end)
}

/// Each row of a test's tables, then each two neighbours, and so on, with the comma that they brought.
fn neighbouring_rows(tokens: &Tokens, test: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let tables: Vec<_> =
        test.filter(|&at| opens_table(tokens, at)).map(|open| rows(tokens, open)).collect();
    (1..=MOST_ADDED).flat_map(move |count| {
        let mut found = Vec::new();
        for rows in tables.iter().filter(|rows| rows.len() > count) {
            let after_a_row = rows.windows(count + 1).rev();
            found.extend(after_a_row.map(|rows| rows[0].end..rows[count].end));
            found.push(rows[0].start..rows[count].start);
        }
        found
    })
}

/// Whether a bracket opens a list of cases. Any other list may be the value that the test expects.
fn opens_table(tokens: &Tokens, at: usize) -> bool {
    let follows = |phrase: &[&str]| tokens.reads(at.wrapping_sub(phrase.len()).min(at), phrase);
    match (tokens.language, tokens.at(at)) {
        (Language::Python, "[" | "(") if tokens.before(at) == "," => {
            let call = (0..at).rev().find(|&open| tokens.after(open) > at);
            call.is_some_and(|open| tokens.before(open) == "parametrize")
        }
        (Language::JavaScript, "[") => follows(&["each", "("]) || follows(&[".", "for", "("]),
        (Language::Go, "{") if tokens.before(at) == "}" => {
            let fields = (0..at).rev().find(|&open| tokens.after(open) == at && open + 1 < at);
            fields.is_some_and(|open| open > 2 && tokens.reads(open - 2, &["]", "struct"]))
        }
        _ => false,
    }
}

/// The entries of the list at `open`, without their commas.
fn rows(tokens: &Tokens, open: usize) -> Vec<Range<usize>> {
    let inside = tokens.inside(open);
    let commas: Vec<_> =
        tokens.siblings(inside.clone()).filter(|&at| tokens.at(at) == ",").collect();
    let starts = [inside.start].into_iter().chain(commas.iter().map(|comma| comma + 1));
    let ends = commas.iter().copied().chain([inside.end]);
    starts.zip(ends).map(|(start, end)| start..end).filter(|row| !row.is_empty()).collect()
}

/// What is inside the last outermost block of an item.
fn body(tokens: &Tokens, item: Range<usize>) -> Range<usize> {
    let is_block = |at: usize| matches!(tokens.at(at), "{" | BLOCK);
    let next = |&at: &usize| Some(if is_block(at) { tokens.after(at) } else { at + 1 });
    let outermost = std::iter::successors(Some(item.start), next).take_while(|at| *at < item.end);
    outermost.filter(|&at| is_block(at)).last().map_or(0..0, |open| tokens.inside(open))
}

/// Whether a statement changes what the ones before it do, as a hoisted function does.
fn acts_early(tokens: &Tokens, start: usize) -> bool {
    matches!(
        tokens.at(start),
        "function" | "fn" | "use" | "yield" | "except" | "finally" | "else" | "rescue"
    )
}
