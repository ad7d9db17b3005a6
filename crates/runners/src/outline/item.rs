//! A file as a tree of items, each a statement or declaration with a role.

use std::ops::Range;

use super::language::Language;
use super::token::{BLOCK, Kind, Tokens};
use super::{go, javascript, methods, python, ruby, rust};

/// Deeper groups are read as plain set-up, which bounds the work on any text.
const DEEPEST_GROUP: usize = 24;

#[derive(Debug)]
pub(super) enum Role {
    Test(String),
    /// A class, module, `describe` block or loop. Its title, if any, qualifies the names of its tests.
    Group(Option<String>, Vec<Range<usize>>),
    /// A helper, fixture or constant, which matters to the tests that use one of its names.
    Definition,
    /// A hook or loose statement, which matters to every test of its group.
    Setup,
    /// An import, or anything else that belongs to no test.
    Other,
}

#[derive(Debug)]
pub(super) struct Item<'a> {
    pub role: Role,
    /// The names by which other items refer to it.
    pub names: Vec<&'a str>,
    /// It is switched off; for set-up, its whole group is.
    pub skipped: bool,
    /// It switches off the rest of the file, as `.only` does.
    pub exclusive: bool,
    /// It exists only for tests, even in a source file.
    pub test_only: bool,
    pub range: Range<usize>,
    /// Statements or rows of a test that its fingerprint leaves out.
    pub omitted: Range<usize>,
    /// The index of its group. The file is the group at index 0.
    pub parent: usize,
}

impl<'a> Item<'a> {
    pub fn new(role: Role) -> Self {
        Self {
            role,
            names: Vec::new(),
            skipped: false,
            exclusive: false,
            test_only: false,
            range: 0..0,
            omitted: 0..0,
            parent: 0,
        }
    }

    pub fn definition(names: impl IntoIterator<Item = &'a str>) -> Self {
        Self::new(Role::Definition).named(names)
    }

    pub fn test(name: impl Into<String>) -> Self {
        Self::new(Role::Test(name.into()))
    }

    /// A group of the statements inside the bracket at `body`.
    pub fn group(tokens: &Tokens, title: Option<&str>, body: usize) -> Self {
        Self::new(Role::Group(title.map(str::to_owned), statements(tokens, tokens.inside(body))))
    }

    pub fn named(self, names: impl IntoIterator<Item = &'a str>) -> Self {
        Self { names: names.into_iter().collect(), ..self }
    }

    pub fn skipped_if(self, skipped: bool) -> Self {
        Self { skipped, ..self }
    }

    /// Its tokens, without those of the items inside it.
    pub fn own_tokens(&self) -> impl Iterator<Item = usize> {
        let members =
            if let Role::Group(_, members) = &self.role { members.as_slice() } else { &[] };
        let starts = [self.range.start].into_iter().chain(members.iter().map(|member| member.end));
        let ends = members.iter().map(|member| member.start).chain([self.range.end]);
        starts.zip(ends).flat_map(|(start, end)| start..end).filter(|at| !self.omitted.contains(at))
    }
}

/// Every item of the file, in order, each after its group.
pub(super) fn items<'a>(tokens: &Tokens<'a>) -> Vec<Item<'a>> {
    let range = 0..tokens.len();
    let file =
        Item { range: range.clone(), ..Item::new(Role::Group(None, statements(tokens, range))) };
    let mut items = Vec::new();
    add(tokens, file, 0, &mut items);
    items
}

fn add<'a>(tokens: &Tokens<'a>, mut item: Item<'a>, depth: usize, items: &mut Vec<Item<'a>>) {
    if depth > DEEPEST_GROUP {
        item.role = Role::Setup;
    }
    let members =
        if let Role::Group(_, members) = &item.role { members.clone() } else { Vec::new() };
    let parent = items.len();
    items.push(item);
    for range in members {
        let read = match tokens.language {
            Language::Python => python::read,
            Language::JavaScript => javascript::read,
            Language::Go => go::read,
            Language::Rust => rust::read,
            Language::Ruby => ruby::read,
            Language::Php | Language::Kotlin | Language::Curly => methods::read,
        };
        let member = read(tokens, range.clone());
        add(tokens, Item { range, parent, ..member }, depth + 1, items);
    }
}

/// Splits `range` into statements, each with its decorators or attributes.
pub(crate) fn statements(tokens: &Tokens, range: Range<usize>) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let mut start = range.start;
    while start < range.end {
        let head = after_attributes(tokens, start..range.end);
        let last = tokens.siblings(head..range.end).find(|&index| ends_statement(tokens, index));
        let end = last.map_or(range.end, |last| tokens.after(last).min(range.end));
        if tokens.at(start) != ";" {
            found.push(start..end);
        }
        start = end;
    }
    found
}

/// Where the statement proper starts.
pub(super) fn after_attributes(tokens: &Tokens, range: Range<usize>) -> usize {
    let mut at = range.start;
    while at < range.end {
        at = match (tokens.language, tokens.at(at), tokens.at(at + 1)) {
            (Language::Python, "@", _) => {
                tokens.sibling(at..range.end, &[";"]).map_or(range.end, |end| end + 1)
            }
            (Language::Rust | Language::Php, "#", "[") => tokens.after(at + 1),
            (Language::Curly, "[", _) | (Language::Php, "\"", _) => tokens.after(at),
            (Language::Curly | Language::Kotlin, "@", _) => {
                let name_end =
                    (at + 2..).step_by(2).find(|&dot| tokens.at(dot) != ".").unwrap_or(at + 2);
                if tokens.at(name_end) == "(" { tokens.after(name_end) } else { name_end }
            }
            _ => break,
        };
    }
    at.min(range.end)
}

fn ends_statement(tokens: &Tokens, index: usize) -> bool {
    let next = tokens.after(index);
    let continues = matches!(
        tokens.at(next),
        "else" | "catch" | "finally" | "from" | "as" | "satisfies" | "extends"
    );
    let starts_item =
        !continues && (tokens.word(next).is_some() || matches!(tokens.at(next), "#" | "@" | "\""));
    match tokens.at(index) {
        ";" | BLOCK => true,
        _ if tokens.language.blocks_by_indentation() => false,
        "{" => starts_item || (tokens.language == Language::Curly && tokens.at(next) == "["),
        "[" if tokens.language == Language::Rust => {
            index >= 2 && tokens.reads(index - 2, &["#", "!"])
        }
        _ if !tokens.language.ends_statements_at_newline() => false,
        text => {
            let complete = tokens[index].kind == Kind::Open
                || tokens[index].ends_value()
                || matches!(text, ">" | "++" | "*");
            let opens_body = text == "(" && matches!(tokens.before(index), "if" | "for" | "while");
            let on_new_line = tokens.get(next).is_some_and(|token| token.indent.is_some());
            complete
                && !opens_body
                && on_new_line
                && (starts_item || tokens.at(next) == "if" || tokens.at(next) == "for")
        }
    }
}
