//! Tells a test that has gained statements at its end from one that was edited.

use std::ops::Range;

use super::item::{self, Role, statements};
use super::language::Language;
use super::token::{BLOCK, Tokens};
use super::uses::Uses;
use super::{test_code, test_only, tests};

/// Each one costs another pass over the file.
const MOST_ADDED: usize = 16;

/// Whether the test `name` in `text` had this `fingerprint` before statements were added to its end.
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
        let body = body(&tokens, items[at].range.clone());
        let last_first = statements(&tokens, body.clone()).into_iter().rev().take(MOST_ADDED);
        let has_grown = last_first.take_while(|it| !acts_early(&tokens, it.start)).any(|added| {
            items[at].omitted = added.start..body.end;
            let tests = tests(language, &items, &Uses::new(&tokens, &items, &is_test_code));
            tests.iter().any(|test| test.name == name && test.fingerprint == fingerprint)
        });
        items[at].omitted = 0..0;
        has_grown
    })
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
