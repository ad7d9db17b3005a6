//! Which packages a Cargo command reaches.

use toml::{Table, Value};

use crate::{Files, path};

/// The package or workspace that a folder belongs to.
pub struct CargoWorkspace<'a> {
    files: &'a dyn Files,
    /// The folder of the nearest manifest.
    pub dir: String,
    root: String,
    manifest: Table,
}

impl<'a> CargoWorkspace<'a> {
    pub fn around(files: &'a dyn Files, dir: &str) -> Self {
        let dir = files.nearest(dir, "Cargo.toml").unwrap_or(dir);
        let mut above = path::ancestors(dir).map(|root| (root, manifest(files, root)));
        let (root, manifest) = above
            .find(|(_, manifest)| manifest.contains_key("workspace"))
            .unwrap_or((dir, Table::new()));
        Self { files, dir: dir.to_owned(), root: root.to_owned(), manifest }
    }

    /// The folders of all members.
    pub fn members(&self) -> Vec<String> {
        let mut members = self.listed("members");
        // A dependency by path is a member without being listed.
        let dependencies = self
            .manifest
            .get("dependencies")
            .and_then(Value::as_table)
            .into_iter()
            .flat_map(Table::values);
        members.extend(
            dependencies
                .filter_map(|entry| Some(path::join(&self.root, entry.get("path")?.as_str()?))),
        );
        if self.manifest.is_empty() || self.manifest.contains_key("package") {
            members.push(self.root.clone());
        }
        members.sort();
        members.dedup();
        members
    }

    /// The folders of the packages that a command with no `-p` or `--workspace` reaches.
    pub fn default_members(&self) -> Vec<String> {
        let listed = self.listed("default-members");
        if self.dir == self.root && !listed.is_empty() {
            listed
        } else if self.dir == self.root && !self.manifest.contains_key("package") {
            self.members()
        } else {
            vec![self.dir.clone()]
        }
    }

    /// The folders of the members that `-p pattern` selects.
    pub fn named(&self, pattern: &str) -> Vec<String> {
        let is_named = |member: &String| {
            let manifest = manifest(self.files, member);
            let name = manifest.get("package").and_then(|package| package.get("name")?.as_str());
            name.is_some_and(|name| fast_glob::glob_match(pattern, name))
        };
        self.members().into_iter().filter(is_named).collect()
    }

    fn listed(&self, key: &str) -> Vec<String> {
        let patterns =
            self.manifest.get("workspace").and_then(|workspace| workspace.get(key)?.as_array());
        let patterns = patterns.into_iter().flatten().filter_map(Value::as_str);
        let folders =
            patterns.flat_map(|pattern| self.files.folders(&path::join(&self.root, pattern)));
        folders.filter(|folder| self.files.has(folder, "Cargo.toml")).collect()
    }
}

/// At least as many as the test binaries of the package in `dir`, doc tests aside.
pub fn test_binaries(files: &dyn Files, dir: &str) -> usize {
    let is_crate = |folder: &str, name: &str| {
        path::extension(name) == "rs" || files.has(&path::join(folder, name), "main.rs")
    };
    let in_folder = |folder| {
        let folder = path::join(dir, folder);
        files.list(&folder).iter().filter(|name| is_crate(&folder, name)).count()
    };
    let manifest = manifest(files, dir);
    let declared = ["bin", "test", "example", "bench"].iter();
    let declared = declared.filter_map(|kind| Some(manifest.get(*kind)?.as_array()?.len()));
    usize::from(files.has(dir, "src/lib.rs") || manifest.contains_key("lib"))
        + usize::from(files.has(dir, "src/main.rs"))
        + in_folder("src/bin")
        + in_folder("tests")
        + declared.sum::<usize>()
}

pub fn manifest(files: &dyn Files, dir: &str) -> Table {
    files.text(dir, "Cargo.toml").and_then(|text| text.parse().ok()).unwrap_or_default()
}
