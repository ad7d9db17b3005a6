use std::collections::HashMap;
use std::fs;

use chainward_engine::Change;

use super::index::{Encoded, Entry, Folder, Index, Text};
use super::reader::Reader;
use super::spread::spread;
use crate::disk::{self, Child};
use crate::glob;
use crate::ignore::{Descent, IGNORE_FILE, IgnoreRules, Standing, is_bookkeeping};
use crate::stamp::Stamp;

const MANY_FOLDERS: usize = 48;
const MANY_FILES: usize = 512;

/// One pass over a work tree, beside the index of the last.
pub(super) struct Walk<'a> {
    root: &'a str,
    /// `None` for every file.
    globs: Option<&'a [&'a str]>,
    rules: &'a IgnoreRules,
    reader: &'a Reader<'a>,
    known: HashMap<&'a str, &'a Encoded<'a>>,
    has_same_tracking: bool,
}

/// What a walk, or a part of one, found.
#[derive(Default)]
pub(super) struct Found<'a> {
    pub(super) folders: Vec<(Text<'a>, Encoded<'a>)>,
    pub(super) changes: Vec<Change>,
    /// The index should be written again.
    pub(super) is_news: bool,
}

/// A folder to look at.
struct Job {
    path: String,
    descent: Descent,
    /// There is no earlier look at it, so what it holds has not just appeared.
    is_quiet: bool,
}

impl<'a> Walk<'a> {
    pub(super) fn new(
        root: &'a str,
        globs: Option<&'a [&'a str]>,
        rules: &'a IgnoreRules,
        reader: &'a Reader<'a>,
        before: &'a Index<'a>,
        has_same_tracking: bool,
    ) -> Self {
        let known = before.folders.iter().map(|(path, folder)| (&*path.0, folder)).collect();
        Self { root, globs, rules, reader, known, has_same_tracking }
    }

    pub(super) fn run(&self) -> Found<'a> {
        let descent = self.rules.reach(self.root, true);
        let is_quiet = self.known.is_empty();
        let mut level = vec![Job { path: self.root.to_owned(), descent, is_quiet }];
        let mut all = Found::default();
        while !level.is_empty() {
            let visited = spread(std::mem::take(&mut level), MANY_FOLDERS, |job| self.visit(job));
            for (found, jobs) in visited {
                all.folders.extend(found.folders);
                all.changes.extend(found.changes);
                all.is_news |= found.is_news;
                level.extend(jobs);
            }
        }
        all
    }

    fn visit(&self, job: Job) -> (Found<'a>, Vec<Job>) {
        let stored = self.known.get(job.path.as_str()).copied();
        let before: Folder = stored.and_then(Encoded::decode).unwrap_or_default();
        let stamp = fs::symlink_metadata(&job.path).ok().map(|metadata| Stamp::of(&metadata));
        let stamp = stamp.filter(|it| it.is_settled(self.reader.began)).map(|it| it.hash);
        let listing = (stamp.is_none() || stamp != before.stamp).then(|| self.list(&job, &before));
        let has_ignore_file = listing.as_ref().map_or(before.has_ignore_file, |(_, has)| *has);
        let descent = self.rules.enter(&job.descent, &job.path, has_ignore_file);
        let rules = descent.scope.digest;

        let mut found = Found::default();
        let names: Vec<_> = match &listing {
            Some((children, _)) => self.pair(&job.path, children, &before, &mut found.changes),
            None => before.entries.iter().map(|it| (it.name, it.is_folder, Some(it))).collect(),
        };
        let looks = spread(names, MANY_FILES, |(name, is_folder, old)| {
            let path = disk::child(&job.path, name);
            let standing = match old.map(|old| old.standing).filter(|_| rules == before.rules) {
                Some(kept) if kept == Standing::Plain || self.has_same_tracking => kept,
                _ => self.rules.standing(&descent, &path, is_folder),
            };
            self.look(path, Entry { name, is_folder, standing, sighting: None }, old, &descent)
        });

        let mut now =
            Folder { stamp, rules, has_ignore_file, entries: Vec::with_capacity(looks.len()) };
        let mut jobs = Vec::new();
        for (entry, outcome) in looks {
            now.entries.push(entry);
            match outcome {
                Outcome::Changed(change) if !job.is_quiet => found.changes.push(*change),
                Outcome::Enter(it) => {
                    jobs.push(Job { is_quiet: it.is_quiet || job.is_quiet, ..it });
                }
                Outcome::Changed(_) | Outcome::Nothing => {}
            }
        }
        let kept = stored.filter(|_| now == before);
        found.is_news = kept.is_none();
        let encoded = kept.map_or_else(|| Encoded::of(&now), Encoded::borrowed);
        found.folders.push((Text(job.path.into()), encoded));
        (found, jobs)
    }

    /// The names in a folder that the watch can cover, and whether it has an ignore file.
    fn list(&self, job: &Job, before: &Folder) -> (Vec<Child>, bool) {
        let mut children = disk::list(&job.path);
        // A folder that is followed stays so, or `git init src` would hide it.
        let is_new = before.entries.is_empty() && job.path != self.root;
        if is_new && self.rules.is_apart(&job.path, &children) {
            return (Vec::new(), false);
        }
        let has_ignore_file = children.iter().any(|child| child.name == IGNORE_FILE);
        children.retain(|child| !is_bookkeeping(&child.name) && self.covers(&job.path, child));
        (children, has_ignore_file)
    }

    fn covers(&self, folder: &str, child: &Child) -> bool {
        let Some(globs) = self.globs else { return true };
        let path = disk::child(folder, &child.name);
        let path = self.reader.name(&path);
        globs.iter().any(|it| {
            if child.is_folder {
                glob::reaches_into(it, path)
            } else {
                fast_glob::glob_match(it, path)
            }
        })
    }

    /// Each present name with its earlier entry. What has none any more goes to `changes`.
    fn pair<'n>(
        &self,
        folder: &str,
        children: &'n [Child],
        before: &'n Folder,
        changes: &mut Vec<Change>,
    ) -> Vec<(&'n str, bool, Option<&'n Entry<'n>>)> {
        let mut earlier: HashMap<_, _> =
            before.entries.iter().map(|it| ((it.name, it.is_folder), it)).collect();
        let paired = children.iter().map(|Child { name, is_folder, .. }| {
            (name.as_str(), *is_folder, earlier.remove(&(name.as_str(), *is_folder)))
        });
        let paired = paired.collect();
        for entry in earlier.into_values() {
            self.note_gone(folder, entry, changes);
        }
        paired
    }

    /// A change of the rules is no change of a file: what they now ignore gets one last look, and
    /// what they no longer ignore is taken as it is.
    fn look<'n>(
        &self,
        path: String,
        mut entry: Entry<'n>,
        old: Option<&Entry<'n>>,
        descent: &Descent,
    ) -> (Entry<'n>, Outcome) {
        let is_ignored = entry.standing == Standing::Ignored;
        let was_ignored = old.map_or(is_ignored, |old| old.standing == Standing::Ignored);
        let outcome = if is_ignored && was_ignored {
            Outcome::Nothing
        } else if entry.is_folder {
            Outcome::Enter(Job { path, descent: descent.to(entry.standing), is_quiet: was_ignored })
        } else {
            let before = old.and_then(|old| old.sighting.as_ref());
            let (sighting, change) = self.reader.look(&path, fs::symlink_metadata(&path), before);
            entry.sighting = sighting.filter(|_| !is_ignored);
            change
                .filter(|_| !was_ignored)
                .map_or(Outcome::Nothing, |it| Outcome::Changed(it.into()))
        };
        (entry, outcome)
    }

    fn note_gone(&self, folder: &str, entry: &Entry, changes: &mut Vec<Change>) {
        let path = disk::child(folder, entry.name);
        changes.extend(self.reader.gone(&path, entry.sighting.as_ref()));
        if entry.is_folder && entry.standing != Standing::Ignored {
            let inner = self.known.get(path.as_str()).and_then(|it| it.decode::<Folder>());
            for entry in inner.unwrap_or_default().entries {
                self.note_gone(&path, &entry, changes);
            }
        }
    }
}

enum Outcome {
    Nothing,
    Changed(Box<Change>),
    Enter(Job),
}
