//! The tests in a source file, with fingerprints that formatting does not change.
//!
//! Text becomes tokens, tokens become a tree of items whose roles one small module per language decides, and each
//! test is hashed together with the items that it uses.

mod digest;
mod formatting;
mod go;
mod growth;
mod item;
mod javascript;
mod language;
mod layout;
mod lexer;
mod methods;
mod python;
mod ruby;
mod rust;
mod test_case;
mod token;
mod uses;

use std::collections::HashMap;

pub(crate) use digest::{digest, digest_lines};
pub use growth::has_only_grown;
pub(crate) use item::statements;
pub(crate) use language::Language;
pub use test_case::{TestCase, names_file};
pub(crate) use test_case::{is_called, literal_part};
pub(crate) use token::Tokens;

use crate::path;
use digest::combine;
use item::{Item, Role};
use uses::Uses;

/// What a source file holds, as far as tests go.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outline {
    /// Its tests, in order.
    pub tests: Vec<TestCase>,
    /// A fingerprint for each helper, fixture, constant and piece of set-up. Imports are not among them.
    pub support: Vec<u64>,
    /// The fingerprint of the tokens that are not test code. Adding an inline test leaves it the same.
    pub code: u64,
}

/// Finds the tests in `text`, whose language `path` tells. Broken text gives what can be made out.
pub fn outline(path: &str, text: &str) -> Outline {
    let Some(language) = Language::of(path) else {
        return Outline { code: digest_lines(text.lines()), ..Outline::default() };
    };
    let tokens = Tokens::new(language, text);
    let items = item::items(&tokens);
    let test_only = test_only(&items);
    let is_test_code = test_code(path, language, &test_only);
    let uses = Uses::new(&tokens, &items, &is_test_code);
    let support = (0..items.len())
        .filter(|&index| {
            is_test_code[index] && matches!(items[index].role, Role::Definition | Role::Setup)
        })
        .map(|index| uses.digest(index));
    Outline {
        tests: tests(language, &items, &uses),
        support: support.collect(),
        code: code(path, &tokens, &items, &test_only),
    }
}

/// Whether the file at `path` is in a language whose tests [`outline`] can find.
pub fn is_source(path: &str) -> bool {
    Language::of(path).is_some() && path::extension(path) != "json"
}

/// The names of the tests in `text` that spell out `word`.
pub fn tests_naming(path: &str, text: &str, word: &str) -> Vec<String> {
    let Some(language) = Language::of(path) else { return Vec::new() };
    let tokens = Tokens::new(language, text);
    let mut items = item::items(&tokens);
    for item in &mut items {
        if matches!(item.role, Role::Test(_)) && !tokens.mentions(item.range.clone(), &[word]) {
            item.role = Role::Other;
        }
    }
    let uses = Uses::new(&tokens, &items, &vec![false; items.len()]);
    tests(language, &items, &uses).into_iter().map(|test| test.name).collect()
}

/// The same as [`Outline::code`], with less work.
pub fn code_fingerprint(path: &str, text: &str) -> u64 {
    let Some(language) = Language::of(path) else { return digest_lines(text.lines()) };
    let tokens = Tokens::new(language, text);
    let items = item::items(&tokens);
    code(path, &tokens, &items, &test_only(&items))
}

/// For each item, whether it or a group around it exists only for tests.
fn test_only(items: &[Item]) -> Vec<bool> {
    let mut marks: Vec<bool> = items.iter().map(|item| item.test_only).collect();
    for item in items.iter().filter(|item| matches!(item.role, Role::Setup)) {
        marks[item.parent] |= item.test_only;
    }
    for (index, item) in items.iter().enumerate() {
        marks[index] |= marks[item.parent];
    }
    marks
}

/// For each item, whether it is a test or serves one.
fn test_code(path: &str, language: Language, test_only: &[bool]) -> Vec<bool> {
    let has_inline_tests = language == Language::Rust || test_only.contains(&true);
    if has_inline_tests && !is_test_file(path) {
        test_only.to_vec()
    } else {
        vec![true; test_only.len()]
    }
}

fn code(path: &str, tokens: &Tokens, items: &[Item], test_only: &[bool]) -> u64 {
    // In a source file, a function such as `test_connection` is code like any other.
    let in_test_file = is_test_file(path);
    let mut is_code = vec![true; tokens.len()];
    for (item, &test_only) in items.iter().zip(test_only) {
        if test_only || (in_test_file && matches!(item.role, Role::Test(_))) {
            is_code[item.range.clone()].fill(false);
        }
    }
    digest(tokens, (0..tokens.len()).filter(|&index| is_code[index]))
}

/// Whether the usual layouts make this a file of tests.
pub(crate) fn is_test_file(file: &str) -> bool {
    let name = path::name(file);
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let mut folders = path::parent(file).rsplit('/').take_while(|&folder| folder != "src");
    stem.starts_with("test_")
        || matches!(stem, "test" | "tests")
        || ["_test", "_tests", ".test", ".spec", "_spec", "Test", "Tests"]
            .iter()
            .any(|suffix| stem.ends_with(suffix))
        || folders.any(|folder| matches!(folder, "test" | "tests" | "__tests__" | "spec"))
}

/// What a group hands down to the items inside it.
#[derive(Clone, Default)]
struct Context {
    prefix: String,
    fingerprint: u64,
    skipped: bool,
    chosen: bool,
}

fn tests(language: Language, items: &[Item], uses: &Uses) -> Vec<TestCase> {
    let separator =
        if matches!(language, Language::JavaScript | Language::Ruby) { " > " } else { "::" };
    let has_exclusive = items.iter().any(|item| item.exclusive);
    let mut skipped: Vec<bool> = items.iter().map(|item| item.skipped).collect();
    for item in items.iter().filter(|item| matches!(item.role, Role::Setup)) {
        skipped[item.parent] |= item.skipped;
    }
    let mut contexts = vec![Context::default(); items.len()];
    let mut tests: Vec<TestCase> = Vec::new();
    let mut positions = HashMap::new();
    for (index, item) in items
        .iter()
        .enumerate()
        .filter(|(_, item)| matches!(item.role, Role::Test(_) | Role::Group(..)))
    {
        let outer = &contexts[item.parent];
        let mut context = Context {
            prefix: outer.prefix.clone(),
            fingerprint: combine(outer.fingerprint, uses.fingerprint(index)),
            skipped: outer.skipped || skipped[index],
            chosen: outer.chosen || item.exclusive,
        };
        match &item.role {
            Role::Group(Some(title), _) => context.prefix.extend([title, separator]),
            Role::Test(title) => {
                let name = std::mem::take(&mut context.prefix) + title;
                let skipped = context.skipped || (has_exclusive && !context.chosen);
                // A second test of the same name cannot be told from the first, so the two are one.
                let position = *positions.entry(name.clone()).or_insert(tests.len());
                if position == tests.len() {
                    tests.push(TestCase { name, fingerprint: 0, skipped: false });
                }
                tests[position].fingerprint =
                    combine(tests[position].fingerprint, context.fingerprint);
                tests[position].skipped |= skipped;
            }
            _ => {}
        }
        contexts[index] = context;
    }
    tests
}
