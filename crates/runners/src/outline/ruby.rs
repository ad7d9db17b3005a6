//! Tests as Minitest and `RSpec` find them.

use std::ops::Range;

use super::item::{Item, Role};
use super::token::{BLOCK, Kind, Tokens};

pub(super) fn read<'a>(tokens: &Tokens<'a>, range: Range<usize>) -> Item<'a> {
    let head = range.start + if tokens.reads(range.start, &["RSpec", "."]) { 2 } else { 0 };
    let keyword = tokens.at(head);
    let subject =
        (head + 1..range.end).find(|&index| matches!(tokens[index].kind, Kind::Word | Kind::Text));
    let name = subject.map_or("", |index| tokens[index].text);
    let skips = |range: Range<usize>| {
        let mut statements =
            range.filter(|&index| matches!(tokens.before(index), ";" | BLOCK | "," | ":" | ""));
        keyword.starts_with('x')
            || statements.any(|index| matches!(tokens.at(index), "skip" | "pending"))
    };
    let item = match (keyword, tokens.sibling(head..range.end, &[BLOCK])) {
        ("require" | "require_relative" | "end", _) => Item::new(Role::Other),
        (
            "class" | "module" | "describe" | "context" | "xdescribe" | "xcontext" | "fdescribe",
            Some(body),
        ) => Item::group(tokens, Some(name), body).skipped_if(skips(head..body)),
        ("it" | "test" | "specify" | "scenario" | "xit" | "xspecify" | "fit", _) => {
            Item::test(name).skipped_if(skips(range))
        }
        ("def", _) if name.starts_with("test_") => Item::test(name).skipped_if(skips(range)),
        ("def", _) if !matches!(name, "setup" | "teardown") => Item::definition([name]),
        ("let", _) if tokens.at(head + 1) != "!" => Item::definition([name]),
        _ if tokens.at(head + 1) == "=" => Item::definition([keyword]),
        _ => Item::new(Role::Setup).skipped_if(skips(range)),
    };
    Item { exclusive: matches!(keyword, "fit" | "fdescribe"), ..item }
}
