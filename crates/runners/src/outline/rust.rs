//! Tests as the Rust test harness finds them, in source files too.

use std::ops::Range;

use super::item::{Item, Role, after_attributes};
use super::token::Tokens;

const KEYWORDS: [&str; 12] = [
    "fn", "mod", "use", "impl", "trait", "struct", "enum", "union", "type", "static",
    "macro_rules", "crate",
];

pub(super) fn read<'a>(tokens: &Tokens<'a>, range: Range<usize>) -> Item<'a> {
    if tokens.reads(range.start, &["#", "!", "["]) {
        let test_only = only_in_tests(tokens, range.start + 2);
        return Item {
            test_only,
            ..Item::new(Role::Setup).skipped_if(switches_off(tokens, range.start + 2))
        };
    }
    let head = after_attributes(tokens, range.clone());
    let attributes = || tokens.siblings(range.start..head).filter(|&index| tokens.at(index) == "[");
    let signature = head..tokens.sibling(head..range.end, &["=", ":", "{"]).unwrap_or(range.end);
    let keyword = tokens
        .sibling(signature.clone(), &KEYWORDS)
        .or_else(|| tokens.sibling(signature, &["const"]));
    let keyword = keyword.unwrap_or(head);
    let name = tokens.at(keyword + 1 + usize::from(matches!(tokens.at(keyword + 1), "mut" | "!")));
    let body = tokens.sibling(head..range.end, &["{"]);
    let is_test = tokens.at(keyword) == "fn" && attributes().any(|open| marks_test(tokens, open));
    let item = match (tokens.at(keyword), body) {
        _ if is_test => Item::test(name),
        ("mod", Some(body)) => Item::group(tokens, Some(name), body),
        ("use" | "mod" | "crate", _) => Item::new(Role::Other),
        // A trait's methods, such as `eq`, are called without being named.
        ("impl", Some(body)) if tokens.sibling(head..body, &["for"]).is_some() => {
            let implementer = tokens.sibling(head..body, &["for"]).unwrap_or(head);
            Item::definition((implementer + 1..body).filter_map(|index| tokens.word(index)))
        }
        ("impl", Some(body)) => Item::group(tokens, None, body),
        (word, _) if KEYWORDS.contains(&word) || word == "const" => Item::definition([name]),
        (_, Some(body))
            if tokens.inside(body).any(|index| tokens.reads(index, &["#", "[", "test"])) =>
        {
            Item { test_only: true, ..Item::group(tokens, None, body) }
        }
        // A macro call may declare anything, tests included: whatever names its first word uses it.
        _ => Item::definition((head + 2..range.end).filter_map(|index| tokens.word(index)).take(4)),
    };
    let test_only =
        item.test_only || is_test || attributes().any(|open| only_in_tests(tokens, open));
    Item { test_only, ..item }.skipped_if(attributes().any(|open| switches_off(tokens, open)))
}

/// `#[test]`, `#[tokio::test]`, `#[rstest]`, `#[test_case(..)]` and the like.
fn marks_test(tokens: &Tokens, open: usize) -> bool {
    let path = tokens
        .inside(open)
        .take_while(|&index| tokens.word(index).is_some() || tokens.at(index) == "::");
    let name = path.last().map_or("", |index| tokens.at(index));
    name.ends_with("_test")
        || matches!(name, "test" | "rstest" | "test_case" | "proptest" | "quickcheck" | "bench")
}

fn only_in_tests(tokens: &Tokens, open: usize) -> bool {
    tokens.reads(open + 1, &["cfg", "(", "test", ")"])
        || (tokens.reads(open + 1, &["cfg", "(", "all", "("])
            && tokens.sibling(tokens.inside(open + 4), &["test"]).is_some())
}

fn switches_off(tokens: &Tokens, open: usize) -> bool {
    let never = |index| {
        tokens.reads(index, &["any", "(", ")"])
            || tokens.reads(index, &["not", "(", "test", ")"])
            || matches!(tokens.at(index), "false" | "FALSE")
    };
    match tokens.at(open + 1) {
        "ignore" => true,
        "cfg_attr" => tokens.mentions(tokens.inside(open), &["ignore"]),
        "cfg" => tokens.inside(open).any(never),
        _ => false,
    }
}
