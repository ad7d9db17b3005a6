//! Where a path leads, and which work tree holds it.

use std::fs;

use chainward_engine::Location;
use chainward_shell::path;

use crate::git::Repository;
use crate::{WorkTree, disk};

/// The kernel gives up on a chain of links at about this length.
const MOST_LINKS: usize = 40;

impl WorkTree {
    /// A path as it is written, then each name that it has in the project on the way through its
    /// links, and where it ends. A link to the root or above it only spells the root differently.
    pub(crate) fn locate(&self, absolute: &str) -> Vec<Location> {
        let mut locations = vec![self.place(absolute)];
        let mut current = absolute.to_owned();
        for _ in 0..MOST_LINKS {
            let Some((target, rest)) = self.first_link(&current) else { break };
            let next = path::join(&target, rest);
            let is_alias = path::below(&target, &self.root).is_some()
                && path::below(&self.root, &next).is_some();
            if is_alias || locations.len() > 1 {
                locations.pop_if(|passed| passed.relative.is_none());
            }
            if locations.iter().all(|known| known.absolute != next) {
                locations.push(self.place(&next));
            }
            current = next;
        }
        // Where names ignore case, `SRC/a.py` is `src/a.py`.
        if cfg!(any(target_os = "macos", windows)) {
            let spelled = disk::real(current.as_ref());
            locations.extend((spelled != current).then(|| self.place(&spelled)));
        }
        locations
    }

    /// The work tree of this project that holds a path: this one, or another of the repository.
    pub(crate) fn holder(&self, absolute: &str) -> Option<(String, Option<Repository>)> {
        let Some(own) = &self.repository else {
            return path::below(&self.root, absolute).map(|_| (self.root.clone(), None));
        };
        let holder = disk::ancestors(absolute).find_map(|folder| {
            if folder == own.top {
                Some(own.clone())
            } else {
                Repository::at(folder).filter(|other| other.common == own.common)
            }
        })?;
        Some((own.counterpart(&self.root, &holder.top), Some(holder)))
    }

    fn place(&self, absolute: &str) -> Location {
        let holder = self.holder(absolute);
        let relative = holder.and_then(|(root, _)| path::below(&root, absolute).map(str::to_owned));
        Location { absolute: absolute.to_owned(), relative }
    }

    /// Where the first link in a path points, and what follows it.
    fn first_link<'a>(&self, absolute: &'a str) -> Option<(String, &'a str)> {
        // The root has no links in it.
        let known = if path::below(&self.root, absolute).is_some() { self.root.len() } else { 0 };
        let ends = absolute.match_indices('/').map(|(at, _)| at).chain([absolute.len()]);
        ends.filter(|end| *end > known).find_map(|end| {
            let (link, rest) = absolute.split_at(end);
            let target = fs::read_link(link).ok()?;
            let target = path::join(&path::join(link, ".."), &target.to_string_lossy());
            Some((target, rest.trim_start_matches('/')))
        })
    }
}
