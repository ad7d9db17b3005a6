use std::collections::HashSet;

use chainward_engine::Problem;

use super::Node;

/// A map with fixed keys. The keys that its reader never asks for are the unknown ones.
pub(crate) struct Fields<'a> {
    node: &'a Node,
    entries: Vec<(&'a str, &'a Node, &'a Node)>,
    known: Vec<&'static str>,
    missing: Vec<&'static str>,
}

impl Node {
    /// Reads a map with fixed keys, and reports any other key.
    pub(crate) fn fields<'a, T>(&'a self, read: impl FnOnce(&mut Fields<'a>) -> T) -> T {
        let entries = self.entries().collect();
        let mut fields = Fields { node: self, entries, known: Vec::new(), missing: Vec::new() };
        let value = read(&mut fields);
        for (name, key, _) in &fields.entries {
            if !fields.known.contains(name) {
                let problem = Problem::unknown(&key.source(), "key", name, &fields.known);
                self.report(Problem { severity: self.file.doubt, ..problem });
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

    /// Lets keys pass that change nothing.
    pub(crate) fn accept(&mut self, keys: &[&'static str]) {
        self.known.extend(keys);
    }

    /// Takes the keys of the map under `key` as this map's own.
    pub(crate) fn flatten(&mut self, key: &'static str) {
        let outer: HashSet<_> = self.entries.iter().map(|(name, ..)| *name).collect();
        for entry @ (name, inner, _) in self.get(key).into_iter().flat_map(Node::entries) {
            if outer.contains(name) {
                inner.error(format!("`{name}` is given both under `{key}` and beside it"));
            }
            self.entries.push(entry);
        }
    }

    /// The items under a key.
    pub(crate) fn items(&mut self, key: &'static str) -> &'a [Node] {
        self.get(key).map(Node::items).unwrap_or_default()
    }

    /// The items under a key, as `read` understands them.
    pub(crate) fn list<T>(
        &mut self,
        key: &'static str,
        read: impl FnMut(&Node) -> Option<T>,
    ) -> Vec<T> {
        self.items(key).iter().filter_map(read).collect()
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
