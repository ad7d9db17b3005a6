use chainward_engine::{Problem, Severity};

use super::Node;

/// A map with fixed keys. The keys that its reader never asks for are the unknown ones.
pub(crate) struct Fields<'a> {
    node: &'a Node,
    entries: Vec<(&'a str, &'a Node, &'a Node)>,
    known: Vec<&'static str>,
    missing: Vec<&'static str>,
}

impl Node {
    /// Reads a map with fixed keys, where any other key is an error.
    pub(crate) fn fields<'a, T>(&'a self, read: impl FnOnce(&mut Fields<'a>) -> T) -> T {
        self.read_fields(Severity::Error, read)
    }

    fn read_fields<'a, T>(
        &'a self,
        severity: Severity,
        read: impl FnOnce(&mut Fields<'a>) -> T,
    ) -> T {
        let entries = self.entries().collect();
        let mut fields = Fields { node: self, entries, known: Vec::new(), missing: Vec::new() };
        let value = read(&mut fields);
        for (name, key, _) in &fields.entries {
            if !fields.known.contains(name) {
                self.report(Problem { severity, ..key.unknown("key", name, &fields.known) });
            }
        }
        for key in &fields.missing {
            self.error(format!("`{key}` is missing"));
        }
        value
    }
}

impl<'a> Fields<'a> {
    /// The value of a key, unless it is absent or left empty.
    pub(crate) fn get(&mut self, key: &'static str) -> Option<&'a Node> {
        if !self.known.contains(&key) {
            self.known.push(key);
        }
        let entry = self.entries.iter().find(|(name, ..)| *name == key);
        entry.map(|(.., value)| *value).filter(|value| !value.is_null())
    }

    /// The value of a key that must be there.
    pub(crate) fn require(&mut self, key: &'static str) -> Option<&'a Node> {
        let value = self.get(key);
        // What is not a map at all has been reported already.
        if value.is_none() && (self.node.is_map() || self.node.is_null()) {
            self.missing.push(key);
        }
        value
    }

    /// The value of a key, as `read` understands it.
    pub(crate) fn read<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(&'a Node) -> Option<T>,
    ) -> Option<T> {
        self.get(key).and_then(read)
    }

    /// The items under a key, as `read` understands them.
    pub(crate) fn list<T>(
        &mut self,
        key: &'static str,
        read: impl FnMut(&Node) -> Option<T>,
    ) -> Vec<T> {
        self.get(key).map(|node| node.each(read)).unwrap_or_default()
    }

    /// Overwrites `slot` if the key is there.
    pub(crate) fn set<T>(
        &mut self,
        key: &'static str,
        slot: &mut T,
        read: impl FnOnce(&'a Node) -> T,
    ) {
        if let Some(node) = self.get(key) {
            *slot = read(node);
        }
    }

    /// Whether every key that is there has been asked for.
    pub(crate) fn all_known(&self) -> bool {
        self.entries.iter().all(|(name, ..)| self.known.contains(name))
    }
}
