//! The project's files, as far as this crate needs to see them.

use std::collections::VecDeque;

use crate::{Runner, path};

/// Read access to a project. Paths are relative to its root, which is `""`.
pub trait Files {
    /// The text of a file, if there is one.
    fn read(&self, path: &str) -> Option<String>;

    /// The names in a folder, those of folders with a trailing `/`.
    fn list(&self, dir: &str) -> Vec<String>;
}

/// Folders of other people's code and of build output, in which no runner looks.
const FOREIGN: [&str; 9] = [
    "node_modules", "target", "venv", "site-packages", "__pycache__", "vendor", "testdata", "dist",
    "build",
];

/// A search gives up after this many folders, so that a link loop or a huge tree cannot stall a hook.
const MOST_FOLDERS: usize = 5000;

fn is_foreign(folder: &str) -> bool {
    folder.starts_with('.') || FOREIGN.contains(&folder)
}

impl dyn Files + '_ {
    /// The folders in `dir` that may hold the project's own code.
    pub(crate) fn own_folders(&self, dir: &str) -> impl Iterator<Item = String> {
        let is_own = |name: &String| name.strip_suffix('/').is_some_and(|name| !is_foreign(name));
        self.list(dir).into_iter().filter(is_own).map(move |name| path::join(dir, &name))
    }

    pub(crate) fn text(&self, dir: &str, name: &str) -> Option<String> {
        self.read(&path::join(dir, name)).map(|text| text.trim_start_matches('\u{feff}').to_owned())
    }

    pub(crate) fn exists(&self, entry: &str) -> bool {
        let name = path::name(entry);
        entry.is_empty()
            || self
                .list(path::parent(entry))
                .iter()
                .any(|found| found.trim_end_matches('/') == name)
    }

    pub(crate) fn has(&self, dir: &str, name: &str) -> bool {
        self.exists(&path::join(dir, name))
    }

    /// The closest of `dir` and the folders above it that holds `name`.
    pub(crate) fn nearest<'a>(&self, dir: &'a str, name: &str) -> Option<&'a str> {
        path::ancestors(dir).find(|above| self.has(above, name))
    }

    /// The folders that `pattern` names, where a name may be a glob.
    pub(crate) fn folders(&self, pattern: &str) -> Vec<String> {
        pattern.split('/').fold(vec![String::new()], |dirs, part| {
            let matches = |dir: &String| -> Vec<String> {
                let names = self.list(dir).into_iter();
                let names = names.filter(|name| {
                    name.strip_suffix('/').is_some_and(|name| fast_glob::glob_match(part, name))
                });
                names.map(|name| path::join(dir, &name)).collect()
            };
            if part.is_empty() { dirs } else { dirs.iter().flat_map(matches).collect() }
        })
    }

    /// Shows `accept` the test files under `dir`, shallowest first. True if it accepted all, and we saw all.
    pub(crate) fn all_tests(
        &self,
        dir: &str,
        runner: Runner,
        mut accept: impl FnMut(&str) -> bool,
    ) -> bool {
        let mut pending = VecDeque::from([dir.to_owned()]);
        for _ in 0..MOST_FOLDERS {
            let Some(folder) = pending.pop_front() else { return true };
            let names = self.list(&folder);
            let is_apart =
                |name: &String| name == "pyvenv.cfg" || (runner == Runner::Go && name == "go.mod");
            if folder != dir && names.iter().any(is_apart) {
                continue;
            }
            for name in &names {
                let entry = path::join(&folder, name);
                match name.strip_suffix('/') {
                    Some(name) if is_foreign(name) => {}
                    Some(_) => pending.push_back(entry),
                    None if runner.collects(&entry) && !accept(&entry) => return false,
                    None => {}
                }
            }
        }
        false
    }

    /// The first `limit` test files under `dir`.
    pub(crate) fn some_tests(&self, dir: &str, runner: Runner, limit: usize) -> Vec<String> {
        let mut found = Vec::new();
        self.all_tests(dir, runner, |file| {
            found.push(file.to_owned());
            found.len() < limit
        });
        found
    }
}
