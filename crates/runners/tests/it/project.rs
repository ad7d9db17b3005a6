//! A project held in memory.

use std::collections::BTreeSet;

use chainward_runners::Files;

pub struct Project<'a>(pub &'a [(&'a str, &'a str)]);

impl Files for Project<'_> {
    fn read(&self, path: &str) -> Option<String> {
        self.0.iter().find(|(name, _)| *name == path).map(|(_, text)| (*text).to_owned())
    }

    fn list(&self, dir: &str) -> Vec<String> {
        let prefix = if dir.is_empty() { String::new() } else { format!("{dir}/") };
        let inside = self.0.iter().filter_map(|(name, _)| name.strip_prefix(&prefix));
        let names: BTreeSet<&str> =
            inside.filter_map(|rest| rest.split_inclusive('/').next()).collect();
        names.into_iter().map(str::to_owned).collect()
    }
}
