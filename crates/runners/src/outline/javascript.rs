//! Tests as vitest, jest, mocha and node:test find them.

use std::ops::Range;

use super::item::{Item, Role, statements};
use super::token::{Kind, Tokens};

/// Stands in a title for a part that is only known when the test runs.
pub(super) const PLACEHOLDER: &str = "${}";

const TESTS: [&str; 7] = ["it", "test", "specify", "xit", "xtest", "xspecify", "fit"];
const GROUPS: [&str; 6] = ["describe", "suite", "context", "xdescribe", "xcontext", "fdescribe"];
const SKIPS: [&str; 6] = ["skip", "todo", "skipIf", "runIf", "fails", "failing"];
const MODIFIERS: [&str; 8] =
    ["only", "each", "for", "concurrent", "sequential", "shuffle", "serial", "describe"];

pub(super) fn read<'a>(tokens: &Tokens<'a>, range: Range<usize>) -> Item<'a> {
    let head = range.clone().find(|&index| {
        !matches!(tokens.at(index), "export" | "default" | "async" | "await" | "void")
    });
    let head = head.unwrap_or(range.start);
    if let Some(arguments) =
        call_arguments(tokens, head).filter(|&open| tokens.after(open) <= range.end)
    {
        return read_call(tokens, head, arguments);
    }
    let keyword = tokens.at(head);
    let declares = matches!(keyword, "const" | "let" | "var");
    let imports = |equals: usize| {
        tokens.at(equals + 1) == "require" || tokens.reads(equals + 1, &["await", "import"])
    };
    if matches!(keyword, "import" | "\"")
        || (declares && tokens.sibling(head..range.end, &["="]).is_some_and(imports))
    {
        return Item::new(Role::Other);
    }
    let names = match keyword {
        _ if declares => declared_names(tokens, head..range.end),
        "function" | "class" | "enum" | "type" | "interface" => {
            (head + 1..head + 3).find_map(|at| tokens.word(at)).into_iter().collect()
        }
        _ => Vec::new(),
    };
    let nested = nested_calls(tokens, head + 1..range.end);
    if !nested.is_empty() {
        let in_source = tokens.reads(head, &["if", "(", "import", ".", "meta", ".", "vitest", ")"]);
        let members = if in_source && tokens.at(head + 8) == "{" {
            statements(tokens, tokens.inside(head + 8))
        } else {
            nested
        };
        Item { test_only: in_source, ..Item::new(Role::Group(None, members)).named(names) }
    } else if names.is_empty() {
        Item::new(Role::Setup).skipped_if(skips_itself(tokens, range, "this"))
    } else {
        Item::definition(names)
    }
}

/// The parenthesis that holds the title and body, if a test or group is declared at `head`.
fn call_arguments(tokens: &Tokens, head: usize) -> Option<usize> {
    if !TESTS.contains(&tokens.at(head)) && !GROUPS.contains(&tokens.at(head)) {
        return None;
    }
    let mut at = head + 1;
    while tokens.at(at) == "." {
        let modifier = tokens.at(at + 1);
        if !SKIPS.contains(&modifier) && !MODIFIERS.contains(&modifier) {
            return None;
        }
        at += 2;
        if matches!(modifier, "each" | "for" | "skipIf" | "runIf") {
            // A table is in parentheses, perhaps after type arguments, or in a template.
            if tokens.at(at) == "<" {
                at = tokens
                    .siblings(at..tokens.len())
                    .take(64)
                    .find(|&index| tokens.at(index) == "(")?;
            }
            at = tokens.after(at);
            while matches!(tokens.at(at), "${" | "\"") {
                at = tokens.after(at);
            }
        }
    }
    (tokens.at(at) == "(").then_some(at)
}

fn read_call<'a>(tokens: &Tokens<'a>, head: usize, arguments: usize) -> Item<'a> {
    let inside = tokens.inside(arguments);
    let title_end = tokens.sibling(inside.clone(), &[","]).unwrap_or(inside.end);
    let title = title(tokens, inside.start..title_end);
    let has_option = |names: &[&str]| {
        let options = (tokens.at(title_end + 1) == "{").then(|| tokens.inside(title_end + 1));
        options
            .and_then(|options| tokens.sibling(options, names))
            .is_some_and(|name| tokens.at(name + 2) != "false")
    };
    let has =
        |names: &[&str]| tokens.sibling(head..arguments, names).is_some() || has_option(names);
    let skipped = tokens.at(head).starts_with('x') || has(&SKIPS) || title_end == inside.end;
    let item = if tokens.sibling(head..arguments, &GROUPS).is_some() {
        let body = tokens
            .siblings(title_end..inside.end)
            .filter(|&index| tokens.at(index) == "{" && tokens.before(index) != ",");
        match body.last() {
            Some(body) => Item::group(tokens, Some(&title), body),
            None => Item::new(Role::Group(Some(title), nested_calls(tokens, inside))),
        }
        .skipped_if(skipped)
    } else {
        let context = context_name(tokens, title_end..inside.end);
        Item::test(title).skipped_if(skipped || skips_itself(tokens, inside, context))
    };
    Item { exclusive: tokens.at(head).starts_with('f') || has(&["only"]), ..item }
}

/// The first parameter of a test's function.
fn context_name<'a>(tokens: &Tokens<'a>, arguments: Range<usize>) -> &'a str {
    match tokens.sibling(arguments, &["(", "=>"]) {
        Some(open) if tokens.at(open) == "(" => tokens.at(open + 1),
        Some(arrow) => tokens.before(arrow),
        None => "this",
    }
}

fn skips_itself(tokens: &Tokens, mut range: Range<usize>, context: &str) -> bool {
    range.any(|index| match (tokens.before(index), tokens.at(index), tokens.at(index + 1)) {
        (".", "skip" | "todo", "(") => {
            [context, "this"].contains(&tokens.at(index.wrapping_sub(2)))
        }
        (_, "skip", "(") => context == "{",
        _ => false,
    })
}

fn title(tokens: &Tokens, range: Range<usize>) -> String {
    let mut title = String::new();
    for index in tokens.siblings(range).filter(|&index| tokens.at(index) != "+") {
        if tokens[index].kind == Kind::Text {
            let mut letters = tokens[index].text.chars();
            while let Some(letter) = letters.next() {
                match (letter, (letter == '\\').then(|| letters.next()).flatten()) {
                    (_, Some(plain @ ('\'' | '"' | '`' | '\\' | '$'))) | (plain, None) => {
                        title.push(plain);
                    }
                    _ => title.push_str(PLACEHOLDER),
                }
            }
        } else if !title.ends_with(PLACEHOLDER) {
            title.push_str(PLACEHOLDER);
        }
    }
    title
}

/// The tests and groups declared anywhere in a loop, a condition or a function.
fn nested_calls(tokens: &Tokens, range: Range<usize>) -> Vec<Range<usize>> {
    let mut calls = Vec::new();
    let mut at = range.start;
    while at < range.end {
        let call = call_arguments(tokens, at)
            .filter(|_| !matches!(tokens.before(at), "." | "?." | "function"));
        match call
            .filter(|&open| tokens.after(open) <= range.end && tokens.at(tokens.after(open)) != "{")
        {
            Some(open) => {
                calls.push(at..tokens.after(open));
                at = tokens.after(open);
            }
            None => at += 1,
        }
    }
    calls
}

fn declared_names<'a>(tokens: &Tokens<'a>, range: Range<usize>) -> Vec<&'a str> {
    let targets = tokens
        .siblings(range)
        .filter(|&index| matches!(tokens.before(index), "const" | "let" | "var" | ","));
    targets
        .flat_map(|target| target..tokens.after(target))
        .filter_map(|index| tokens.word(index))
        .collect()
}
