//! Which helpers each item uses, followed by name within one file.

use std::collections::{HashMap, HashSet};

use super::digest::{combine, digest};
use super::item::{Item, Role};
use super::language::Language;
use super::lexer::is_word_character;
use super::token::{BLOCK, Kind, Tokens};

/// Following more helpers than this from one test would make a generated file quadratic.
const MOST_HELPERS: usize = 500;

/// A graph whose first nodes are the items. Each later node stands for a name, and leads to what defines it.
pub(super) struct Uses {
    digests: Vec<u64>,
    edges: Vec<Vec<usize>>,
}

impl Uses {
    /// Follows only the items that `is_test_code` marks: the code under test must be free to change.
    pub fn new(tokens: &Tokens, items: &[Item], is_test_code: &[bool]) -> Self {
        let mut uses = Self { digests: vec![0; items.len()], edges: vec![Vec::new(); items.len()] };
        let test_items = || items.iter().enumerate().filter(|(index, _)| is_test_code[*index]);
        let mut names = HashMap::new();
        for (index, item) in test_items() {
            uses.digests[index] = digest(tokens, item.own_tokens());
            for key in item.names.iter().flat_map(|&name| [(Some(item.parent), name), (None, name)])
            {
                let node = *names.entry(key).or_insert_with(|| uses.add_node());
                uses.edges[node].push(index);
            }
            if matches!(item.role, Role::Setup) {
                uses.edges[item.parent].push(index);
            }
        }
        for (index, item) in test_items() {
            let groups = std::iter::successors(Some(item.parent), |&group| {
                (group != 0).then(|| items[group].parent)
            });
            for (name, anywhere) in references(tokens, item) {
                let mut scopes = groups.clone().map(Some).chain(anywhere.then_some(None));
                uses.edges[index].extend(scopes.find_map(|scope| names.get(&(scope, name))));
            }
        }
        uses
    }

    /// Takes in that an item now leaves out other tokens. What it uses stays as it was.
    pub fn rehash(&mut self, tokens: &Tokens, items: &[Item], item: usize) {
        self.digests[item] = digest(tokens, items[item].own_tokens());
    }

    fn add_node(&mut self) -> usize {
        self.digests.push(0);
        self.edges.push(Vec::new());
        self.edges.len() - 1
    }

    /// The hash of an item's own tokens.
    pub fn digest(&self, item: usize) -> u64 {
        self.digests[item]
    }

    /// The hash of an item and all that it uses, wherever in the file that stands.
    pub fn fingerprint(&self, item: usize) -> u64 {
        let mut seen = HashSet::from([item]);
        let mut pending = vec![item];
        let mut helpers = 0_u64;
        while let Some(node) = pending.pop() {
            let room = if node == item {
                usize::MAX
            } else {
                (2 * MOST_HELPERS).saturating_sub(seen.len())
            };
            for &next in self.edges[node].iter().take(room) {
                if seen.insert(next) {
                    helpers = helpers.wrapping_add(self.digests[next]);
                    pending.push(next);
                }
            }
        }
        combine(self.digests[item], helpers)
    }
}

/// The names that an item uses, each with whether it may be defined outside the enclosing groups.
fn references<'a>(tokens: &Tokens<'a>, item: &Item) -> Vec<(&'a str, bool)> {
    let language = tokens.language;
    let mut locals = HashSet::new();
    let mut found = Vec::new();
    for index in item.own_tokens() {
        let (before, text, after) =
            (tokens.before(index), tokens[index].text, tokens.at(index + 1));
        match tokens[index].kind {
            Kind::Word if matches!(before, "." | "?." | "->") && language != Language::Rust => {
                let is_own =
                    matches!(tokens.at(index.wrapping_sub(2)), "self" | "cls" | "this" | "$this");
                if is_own || (language == Language::Go && after == "(") {
                    found.push((text, true));
                }
            }
            Kind::Word if before == "." && after != "(" => {}
            Kind::Word if binds_local(tokens, index) => drop(locals.insert(text)),
            // A keyword argument or the key of an object.
            Kind::Word
                if matches!(before, "(" | "," | "{")
                    && after == if language == Language::Python { "=" } else { ":" } => {}
            Kind::Word if after == "(" || !locals.contains(text) => {
                found.push((text, language == Language::Rust));
            }
            Kind::Text if names_fixture(tokens, index) => found.push((text, false)),
            Kind::Text if matches!(language, Language::Python | Language::Rust) => {
                let fields = text
                    .split('{')
                    .skip(1)
                    .filter_map(|field| field.split(|c| !is_word_character(c)).next());
                found.extend(
                    fields.filter(|field| !locals.contains(field)).map(|field| (field, false)),
                );
            }
            _ => {}
        }
    }
    found.sort_unstable();
    found.dedup();
    found
}

fn binds_local(tokens: &Tokens, index: usize) -> bool {
    let (before, after) = (tokens.before(index), tokens.at(index + 1));
    match tokens.language {
        Language::Python => matches!(before, ";" | BLOCK) && after == "=",
        Language::Go => after == ":=",
        _ => {
            matches!(before, "let" | "const" | "var" | "val")
                || (before == "mut" && tokens.at(index.wrapping_sub(2)) == "let")
        }
    }
}

fn names_fixture(tokens: &Tokens, index: usize) -> bool {
    let first_argument =
        (0..=index).rev().step_by(2).take(16).find(|&at| tokens.before(at) != ",").unwrap_or(index);
    matches!(
        tokens.at(first_argument.wrapping_sub(2)),
        "usefixtures" | "getfixturevalue" | "MethodSource"
    )
}
