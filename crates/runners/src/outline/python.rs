//! Tests as pytest and unittest find them.

use std::ops::Range;

use super::item::{Item, Role, after_attributes};
use super::token::{BLOCK, Tokens};

pub(super) fn read<'a>(tokens: &Tokens<'a>, range: Range<usize>) -> Item<'a> {
    let head = after_attributes(tokens, range.clone());
    let decorators = range.start..head;
    let head = head + usize::from(tokens.at(head) == "async");
    let name = tokens.at(head + 1);
    let body = tokens.sibling(head..range.end, &[BLOCK]);
    let holds_tests = || {
        range
            .clone()
            .any(|index| tokens.at(index) == "def" && tokens.at(index + 1).starts_with("test"))
    };
    let setup = || Item::new(Role::Setup).skipped_if(skips(tokens, range.clone()));
    match (tokens.at(head), body) {
        ("import" | "from" | "\"" | "pass", _) => Item::new(Role::Other),
        ("if", _) if name == "__name__" => Item::new(Role::Other),
        ("def", _) if tokens.mentions(decorators.clone(), &["autouse"]) || is_hook(name) => setup(),
        ("def", _) if tokens.mentions(decorators.clone(), &["fixture"]) => {
            let alias = decorators.clone().find(|&index| tokens.reads(index, &["name", "=", "\""]));
            Item::definition([name].into_iter().chain(alias.map(|index| tokens[index + 2].text)))
        }
        ("def", _) if name.starts_with("test") => Item::test(name).skipped_if(skips(tokens, range)),
        ("class", Some(body)) if holds_tests() => Item::group(tokens, Some(name), body)
            .named([name])
            .skipped_if(skips(tokens, decorators)),
        ("def" | "class", _) => Item::definition([name]),
        (_, Some(body)) if holds_tests() => Item::group(tokens, None, body),
        ("pytestmark", _) => setup(),
        ("__test__", _) => setup().skipped_if(tokens.mentions(range.clone(), &["False"])),
        (_, None) if let Some(names) = assigned_names(tokens, range.clone()) => {
            Item::definition(names)
        }
        _ => setup(),
    }
}

fn is_hook(name: &str) -> bool {
    ["setUp", "tearDown", "asyncSetUp", "asyncTearDown", "pytest_"].iter().any(|prefix| name.starts_with(prefix))
        || matches!(name, "run" | "load_tests" | "setup" | "teardown")
        || name.strip_prefix("setup_").or(name.strip_prefix("teardown_")).is_some_and(|scope| {
            matches!(scope, "module" | "class" | "method" | "function")
        })
        // An override of one of unittest's own assertions reaches every test of the class.
        || name == "fail"
}

/// The names that `a = ...`, `a, b = ...` or `a: int = ...` binds. Assigning to an attribute binds none.
fn assigned_names<'a>(tokens: &Tokens<'a>, range: Range<usize>) -> Option<Vec<&'a str>> {
    let targets = range.start..tokens.sibling(range, &["=", ":"])?;
    targets
        .filter(|&index| !matches!(tokens.at(index), "," | "(" | ")"))
        .map(|index| tokens.word(index))
        .collect()
}

fn skips(tokens: &Tokens, mut range: Range<usize>) -> bool {
    range.any(|index| match tokens.at(index) {
        "skip" | "xfail" => {
            matches!(tokens.before(index), "@" | ";" | BLOCK)
                || (tokens.before(index) == "."
                    && matches!(tokens.at(index.wrapping_sub(2)), "mark" | "pytest" | "unittest"))
        }
        word => matches!(
            word,
            "skipif" | "skipIf" | "skipUnless" | "skipTest" | "SkipTest" | "expectedFailure"
        ),
    })
}
