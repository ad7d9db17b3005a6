//! Which tests a caller wants to hear of. A long output names far more than anyone asks about.

use std::hash::BuildHasher;

use foldhash::HashSet;
use foldhash::fast::FixedState;
use memchr::memmem::Finder;

use super::TestResult;
use super::text::cut;
use crate::outline::{is_called, literal_part};

/// The tests that [`read_wanted`](super::read_wanted) names, whatever became of them.
#[derive(Debug, Default)]
pub struct Wanted {
    /// Whole, and without their file, which is printed differently from another folder.
    ids: HashSet<String>,
    /// The [`shape`] of each id that is a case of a table.
    shapes: HashSet<u64>,
    /// Names in source, each with a search for text that its id must hold.
    names: Vec<(String, Finder<'static>)>,
}

impl Wanted {
    /// Asks for a test that an earlier output named, and for a case that
    /// [may be it](TestResult::may_be_renumbered).
    pub fn add_result(&mut self, test: &TestResult) {
        let local = without_file(&test.id, test.file.as_deref());
        // unittest spells with dots what pytest spells with colons.
        self.ids.extend([test.id.clone(), local.to_owned(), local.replace("::", ".")]);
        self.shapes.extend(shape(local));
    }

    /// Asks for every result that [is](TestResult::is) the test with this name in source.
    pub fn add_name(&mut self, name: &str) {
        if self.names.iter().all(|(known, _)| known != name) {
            self.names.push((name.to_owned(), Finder::new(literal_part(name)).into_owned()));
        }
    }

    pub(super) fn holds(&self, id: &str, file: Option<&str>) -> bool {
        let is_it = |(name, part): &(String, Finder)| {
            part.find(id.as_bytes()).is_some() && is_called(id, name)
        };
        !self.ids.is_empty() && (self.ids.contains(id) || self.ids.contains(without_file(id, file)))
            || self.names.iter().any(is_it)
    }

    /// The same for all cases that may be a wanted one under another number.
    pub(super) fn likeness(&self, id: &str, file: Option<&str>) -> Option<u64> {
        if self.shapes.is_empty() {
            return None;
        }
        let shape = shape(without_file(id, file)).filter(|shape| self.shapes.contains(shape))?;
        Some(FixedState::default().hash_one((file, shape)))
    }
}

impl TestResult {
    /// pytest calls a case `test[args3]` by its place in the table, which a new row above it changes.
    pub fn may_be_renumbered(&self, earlier: &Self) -> bool {
        shape(&self.id).is_some_and(|own| shape(&earlier.id) == Some(own))
    }
}

/// A hash of a case's id without the numbers that pytest gives to its parameters.
fn shape(id: &str) -> Option<u64> {
    let (test, case) = cut(id, "[")?;
    let hash = |part: &str, before: u64| FixedState::with_seed(before).hash_one(part);
    Some(case.split(['-', ']']).fold(hash(test, 0), |before, part| {
        match part.trim_end_matches(|letter: char| letter.is_ascii_digit()) {
            "" => hash(part, before),
            name => hash(name, before),
        }
    }))
}

fn without_file<'a>(id: &'a str, file: Option<&str>) -> &'a str {
    file.and_then(|file| id.strip_prefix(file)).unwrap_or(id)
}
