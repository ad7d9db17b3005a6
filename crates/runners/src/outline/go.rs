//! Tests as `go test` finds them.

use std::ops::Range;

use super::item::{Item, Role, statements};
use super::token::Tokens;

pub(super) fn read<'a>(tokens: &Tokens<'a>, range: Range<usize>) -> Item<'a> {
    let head = range.start;
    match tokens.at(head) {
        "package" | "import" => Item::new(Role::Other),
        "\"" => {
            let mut tags = tokens[head].text.split([' ', '(', ')', ',']);
            Item::new(Role::Setup).skipped_if(tags.any(|tag| tag == "ignore"))
        }
        "func" => {
            let is_method = tokens.at(head + 1) == "(";
            let name = tokens.at(if is_method { tokens.after(head + 1) } else { head + 1 });
            if matches!(name, "init" | "TestMain" | "SetupTest" | "SetupSuite") {
                Item::new(Role::Setup)
            } else if is_test_name(name) {
                Item::test(name).skipped_if(skips(tokens, range))
            } else {
                Item::definition([name])
            }
        }
        _ if tokens.at(head + 1) == "(" => {
            let declarations = statements(tokens, tokens.inside(head + 1));
            Item::definition(
                declarations.into_iter().flat_map(|declaration| names(tokens, declaration.start)),
            )
        }
        _ => Item::definition(names(tokens, head + 1)),
    }
}

fn is_test_name(name: &str) -> bool {
    let rest = ["Test", "Fuzz", "Example"].iter().find_map(|prefix| name.strip_prefix(prefix));
    rest.is_some_and(|rest| !rest.starts_with(char::is_lowercase))
}

fn skips(tokens: &Tokens, range: Range<usize>) -> bool {
    let testers: Vec<&str> =
        (range.clone().filter(|&index| tokens.reads(index + 1, &["*", "testing"])).take(16))
            .map(|index| tokens.at(index))
            .collect();
    range.into_iter().any(|index| {
        (testers.contains(&tokens.at(index)) || tokens.at(index) == ")")
            && tokens.at(index + 1) == "."
            && matches!(tokens.at(index + 2), "Skip" | "Skipf" | "SkipNow")
    })
}

/// The names in a list such as `a, b`.
fn names<'a>(tokens: &Tokens<'a>, first: usize) -> Vec<&'a str> {
    let indices =
        (first..).step_by(2).take_while(|&index| index == first || tokens.before(index) == ",");
    indices.filter_map(|index| tokens.word(index)).collect()
}
