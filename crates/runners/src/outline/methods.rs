//! Tests that are methods of a class: Java, Kotlin, C# and PHP.

use std::ops::Range;

use super::item::{Item, Role, after_attributes};
use super::language::Language;
use super::token::{Kind, Tokens};

const TESTS: [&str; 10] = [
    "Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "Fact", "Theory", "TestCase",
    "TestCaseSource", "TestMethod", "DataTestMethod",
];
const SKIPS: [&str; 6] =
    ["Disabled", "Ignore", "Skip", "Explicit", "markTestSkipped", "markTestIncomplete"];
const HOOKS: [&str; 11] = [
    "Before", "BeforeEach", "BeforeAll", "BeforeTest", "After", "AfterEach", "SetUp", "TearDown",
    "TestInitialize", "setUp", "tearDown",
];

pub(super) fn read<'a>(tokens: &Tokens<'a>, range: Range<usize>) -> Item<'a> {
    let head = after_attributes(tokens, range.clone());
    let attributes = range.start..head;
    let skipped = tokens.mentions(attributes.clone(), &SKIPS[..4]);
    let body = tokens.sibling(head..range.end, &["{"]);
    let name_end = tokens.sibling(head..range.end, &["(", "=", "{", ";"]).unwrap_or(range.end);
    match (tokens.sibling(head..name_end, &["class", "object", "namespace"]), body) {
        (Some(keyword), Some(body)) if tokens.at(keyword) == "namespace" => {
            return Item::group(tokens, None, body);
        }
        (Some(keyword), Some(body)) => {
            let name = tokens.at(keyword + 1);
            return Item::group(tokens, Some(name), body).skipped_if(skipped);
        }
        _ if matches!(
            tokens.at(head),
            "import" | "using" | "use" | "package" | "namespace" | "<"
        ) =>
        {
            return Item::new(Role::Other);
        }
        _ => {}
    }
    let is_name = |index: &usize| matches!(tokens[*index].kind, Kind::Word | Kind::Text);
    let name_end = tokens.sibling(head..name_end, &[":"]).unwrap_or(name_end);
    let name = (head..name_end).rfind(is_name).map_or("", |index| tokens[index].text);
    let is_php_test = tokens.language == Language::Php
        && (name.starts_with("test")
            || attributes.clone().any(|index| tokens[index].text == "@test"));
    if tokens.at(name_end) == "(" && (is_php_test || tokens.mentions(attributes.clone(), &TESTS)) {
        Item::test(name).skipped_if(skipped || tokens.mentions(range, &SKIPS[4..]))
    } else if HOOKS.contains(&name) || tokens.mentions(attributes, &HOOKS) {
        Item::new(Role::Setup).skipped_if(tokens.mentions(range, &SKIPS[4..]))
    } else {
        Item::definition([name.trim_start_matches('$')])
    }
}
