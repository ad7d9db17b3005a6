//! Git's ignore rules, as they are on disk or as they were pinned.

mod scope;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::sync::{Arc, OnceLock};

use chainward_engine::{UserFolders, is_generated_folder};
use chainward_shell::path;
use serde::{Deserialize, Serialize};

pub(crate) use self::scope::Scope;
use crate::disk::{self, Child};
use crate::git::{self, Repository, Settings};
use crate::stamp::Stamp;
use crate::{STATE_FOLDER, hash};

pub(crate) const IGNORE_FILE: &str = ".gitignore";
/// Files by which a tool says that it fills the folder that they are in.
const TOOL_MARKERS: [&str; 2] = ["CACHEDIR.TAG", "pyvenv.cfg"];

/// The ignore rules of one work tree. `.gitignore` files count even without a repository.
#[derive(Serialize, Deserialize)]
pub(crate) struct IgnoreRules {
    top: String,
    /// The user's ignore file, then the repository's `info/exclude`.
    outer: Vec<u8>,
    ignores_case: bool,
    /// Git's index, if there is a repository.
    index: Option<String>,
    pinned: Option<Pinned>,
    #[serde(skip)]
    tracked: OnceLock<Vec<String>>,
}

#[derive(Default, Serialize, Deserialize)]
struct Pinned {
    /// The text of each folder's ignore file.
    files: BTreeMap<String, Vec<u8>>,
    /// What the rules ignored although it was tracked.
    forced: BTreeSet<String>,
}

/// How the rules treat a file or a folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Standing {
    Plain,
    /// A rule covers it, but it is tracked, or something in it is.
    Forced,
    Ignored,
}

/// A folder on the way down, as the rules see it.
#[derive(Clone)]
pub(crate) struct Descent {
    pub(crate) scope: Arc<Scope>,
    /// A rule covers it, and so everything in it.
    is_covered: bool,
}

impl Descent {
    /// The same rules, for a subfolder with this standing.
    pub(crate) fn to(&self, standing: Standing) -> Self {
        Self { scope: Arc::clone(&self.scope), is_covered: standing != Standing::Plain }
    }
}

impl IgnoreRules {
    pub(crate) fn on_disk(root: &str, repository: Option<&Repository>, user: &UserFolders) -> Self {
        let mut rules = Self {
            top: repository.map_or(root, |it| &it.top).to_owned(),
            outer: Vec::new(),
            ignores_case: false,
            index: repository.map(|it| disk::child(&it.own, "index")),
            pinned: None,
            tracked: OnceLock::new(),
        };
        if let Some(repository) = repository {
            let Settings { excludes_file, ignores_case } = Settings::of(repository, user);
            let files = [excludes_file, disk::child(&repository.common, "info/exclude")];
            let texts = files.map(|file| disk::read_text(&file).unwrap_or_default());
            (rules.outer, rules.ignores_case) = (texts.join("\n").into(), ignores_case);
        }
        rules
    }

    /// These rules, cut loose from the disk for everything under `root`.
    pub(crate) fn pin(self, root: &str) -> Self {
        let mut pinned = Pinned::default();
        let above = disk::ancestors(root).take_while(|it| path::below(&self.top, it).is_some());
        let mut folders: Vec<_> = above.map(str::to_owned).collect();
        self.walk(root, &mut |folder, child, standing| {
            if child.name == IGNORE_FILE {
                folders.push(folder.to_owned());
            }
            if standing == Standing::Forced {
                pinned.forced.insert(disk::child(folder, &child.name));
            }
            true
        });
        let with_text = |folder: String| self.text_in(&folder).map(|text| (folder, text));
        pinned.files.extend(folders.into_iter().filter_map(with_text));
        Self { pinned: Some(pinned), ..self }
    }

    /// Whether git ignores a path, which need not exist.
    pub(crate) fn ignores(&self, absolute: &str) -> bool {
        let is_folder = fs::symlink_metadata(absolute).is_ok_and(|it| it.is_dir());
        self.reach(absolute, is_folder).is_covered && !self.is_tracked(absolute)
    }

    /// The way down to a path, short of its own ignore file.
    pub(crate) fn reach(&self, absolute: &str, is_folder: bool) -> Descent {
        let scope = Scope::new(None, &self.top, self.outer.clone());
        let mut descent = Descent { scope, is_covered: false };
        let mut here = self.top.clone();
        for name in path::below(&self.top, absolute).unwrap_or_default().split_terminator('/') {
            descent = self.enter(&descent, &here, true);
            here = disk::child(&here, name);
            let is_folder = is_folder || here.len() < absolute.len();
            descent.is_covered |= descent.scope.matches(&here, is_folder, self.ignores_case);
        }
        descent
    }

    /// Adds a folder's own ignore file. `has_file` may say that none is on disk.
    pub(crate) fn enter(&self, descent: &Descent, folder: &str, has_file: bool) -> Descent {
        let may_have_one = !descent.is_covered && (has_file || self.pinned.is_some());
        let outer = Arc::clone(&descent.scope);
        let scope = match may_have_one.then(|| self.text_in(folder)).flatten() {
            Some(text) => Scope::new(Some(outer), folder, text),
            None => outer,
        };
        Descent { scope, is_covered: descent.is_covered }
    }

    /// The standing of something in a folder that was entered. Generated folders count as ignored.
    pub(crate) fn standing(&self, descent: &Descent, absolute: &str, is_folder: bool) -> Standing {
        let is_covered = descent.is_covered
            || (is_folder && is_generated_folder(path::base_name(absolute)))
            || descent.scope.matches(absolute, is_folder, self.ignores_case);
        match is_covered {
            false => Standing::Plain,
            true if self.is_tracked(absolute) => Standing::Forced,
            true => Standing::Ignored,
        }
    }

    /// Whether a folder is another repository, another work tree, or one that a tool fills.
    /// A project that is no repository itself is made of those that it holds.
    pub(crate) fn is_apart(&self, folder: &str, children: &[Child]) -> bool {
        children.iter().any(|Child { name, .. }| {
            (name == ".git" && self.index.is_some())
                || (TOOL_MARKERS.contains(&name.as_str()) && !self.is_in_index(folder))
        })
    }

    /// Differs whenever the set of tracked files may.
    pub(crate) fn tracking(&self) -> u64 {
        match &self.pinned {
            Some(pinned) => hash::of(&pinned.forced),
            None => self.index.as_ref().map_or(0, Stamp::hash_at),
        }
    }

    /// Shows `visit` what is in each folder that is not ignored, shallowest first, until it says no.
    pub(crate) fn walk(&self, start: &str, visit: &mut dyn FnMut(&str, &Child, Standing) -> bool) {
        let descent = self.reach(start, true);
        if descent.is_covered && !self.is_tracked(start) {
            return;
        }
        let mut pending = std::collections::VecDeque::from([(start.to_owned(), descent)]);
        while let Some((folder, descent)) = pending.pop_front() {
            let children = disk::list(&folder);
            if folder != start && self.is_apart(&folder, &children) {
                continue;
            }
            let has_file = children.iter().any(|child| child.name == IGNORE_FILE);
            let descent = self.enter(&descent, &folder, has_file);
            for child in children.iter().filter(|child| !is_bookkeeping(&child.name)) {
                let path = disk::child(&folder, &child.name);
                let standing = self.standing(&descent, &path, child.is_folder);
                if !visit(&folder, child, standing) {
                    return;
                }
                if child.is_folder && standing != Standing::Ignored {
                    pending.push_back((path, descent.to(standing)));
                }
            }
        }
    }

    fn text_in(&self, folder: &str) -> Option<Vec<u8>> {
        match &self.pinned {
            Some(pinned) => pinned.files.get(folder).cloned(),
            None => disk::read(&disk::child(folder, IGNORE_FILE)),
        }
    }

    fn is_tracked(&self, absolute: &str) -> bool {
        match &self.pinned {
            Some(pinned) => pinned.forced.contains(absolute),
            None => self.is_in_index(absolute),
        }
    }

    /// Whether git tracks this file, or any in this folder. The first question runs git.
    fn is_in_index(&self, absolute: &str) -> bool {
        let Some(relative) = self.index.as_ref().and(path::below(&self.top, absolute)) else {
            return false;
        };
        let tracked = self.tracked.get_or_init(|| git::tracked_files(&self.top));
        let first_from = |name: &str| tracked.get(tracked.partition_point(|it| it.as_str() < name));
        let inside = format!("{relative}/");
        first_from(relative).is_some_and(|file| file == relative)
            || first_from(&inside).is_some_and(|file| file.starts_with(&inside))
    }
}

/// Whether a name is git's own or ours, which no walk ever looks at.
pub(crate) fn is_bookkeeping(name: &str) -> bool {
    name == ".git" || name == STATE_FOLDER
}
