//! The files behind a command's targets.

use std::collections::HashSet;

use chainward_shell::{Change, Command, Loss, Takes, Target, Write, path};

use super::{Content, Effect, own_names, writes};
use crate::gate::is_rebuilt;
use crate::{Entry, Facts, guarded_globs};

pub(super) fn effects<'a>(command: &'a Command, facts: &'a dyn Facts) -> Vec<Effect<'a>> {
    let mut effects = vec![Effect::Run(command)];
    effects.extend(command.intents.iter().map(|intent| Effect::Intent(*intent, command)));
    let reads = command.reads.iter().flat_map(|read| facts.locate(&read.path));
    effects.extend(reads.map(Effect::Read));
    let mut tidied: Vec<_> = command.tidies.iter().filter_map(|it| sample(it, facts)).collect();
    for write in &command.writes {
        let files = written(write, is_shallow(command, write), facts);
        // A sweep that finds nothing now still tells where it is aimed.
        if files.is_empty() && !matches!(write.change, Change::Restore | Change::MakeDir) {
            tidied.extend(unmatched(&write.target, facts));
        }
        for (file, content) in files {
            effects.extend(writes(&file, &content, facts));
        }
    }
    effects.extend(tidied.iter().flat_map(|file| facts.locate(file)).map(Effect::Tidy));
    effects
}

/// Without `-r`, `rm` leaves the folders that it is given.
fn is_shallow(command: &Command, write: &Write) -> bool {
    let spares_folders = |loss: &Loss| loss.takes == Takes::Files && loss.target == write.target;
    matches!(write.target, Target::Glob(_)) && command.losses.iter().take(64).any(spares_folders)
}

/// A name that stands for a target's files. Which of them a formatter skips is up to its own config.
fn sample(target: &Target, facts: &dyn Facts) -> Option<String> {
    let folder = match target {
        Target::Path(file) if !file.contains('*') && facts.entry(file) != Some(Entry::Folder) => {
            return Some(file.clone());
        }
        _ => target.place()?,
    };
    let fixed =
        folder.find(['*', '?', '[', '{']).map_or(Some(folder.len()), |at| folder[..at].rfind('/'));
    unnamed_in(&folder[..fixed?], facts).pop()
}

/// A name for the files that a pattern would match, unless they are only leftovers.
fn unmatched(target: &Target, facts: &dyn Facts) -> Option<String> {
    let name = match target {
        Target::Glob(glob) => path::base_name(glob),
        Target::Found { names, .. } => names.first()?,
        Target::Path(_) | Target::Unknown => return None,
    };
    sample(target, facts).filter(|_| !is_rebuilt(name))
}

/// Each file that a write reaches, with what it would hold.
fn written<'a>(
    write: &'a Write,
    is_shallow: bool,
    facts: &dyn Facts,
) -> Vec<(String, Content<'a>)> {
    let content = match &write.change {
        Change::Replace(Some(text)) => Content::Text(text),
        Change::Append(Some(text)) => Content::Appended(text),
        Change::Copy { from } if let Some(folder) = filled_folder(&write.target) => {
            return filled(folder, from.as_deref(), facts);
        }
        Change::Copy { from: Some(from) } => {
            return named(&write.target, facts).flat_map(|to| copied(from, to, facts)).collect();
        }
        Change::Replace(None)
        | Change::Append(None)
        | Change::Edit
        | Change::Copy { from: None } => Content::Unknown,
        // Git knows which files those are, so the tree need not be walked.
        Change::Restore if is_whole_tree(&write.target, facts) => {
            let mut files = facts.modified_under(facts.root());
            files.retain(|file| facts.entry(file) == Some(Entry::File));
            return files.into_iter().map(|file| (file, Content::Restored)).collect();
        }
        Change::Restore => Content::Restored,
        Change::Delete => Content::Gone,
        Change::Touch | Change::Mode | Change::MakeDir => Content::Appended(""),
    };
    let files = |path: String| match (facts.entry(&path), &write.change) {
        (Some(Entry::Folder), Change::Restore) => facts.modified_under(&path),
        (Some(Entry::Folder), Change::Delete) if is_link(&path, facts) => vec![path],
        (Some(Entry::Folder), Change::Delete) if is_shallow => Vec::new(),
        (Some(Entry::Folder), Change::Delete) => with_guarded(&path, facts),
        (Some(Entry::Folder), Change::Edit | Change::Copy { .. }) => unnamed_in(&path, facts),
        (Some(Entry::Folder), _) => state_around(&path, facts),
        _ => vec![path],
    };
    let mut paths: Vec<_> = named(&write.target, facts).collect();
    match (&write.target, &write.change) {
        (Target::Found { under, .. }, Change::Restore) if !paths.is_empty() => {
            let modified: HashSet<_> = facts.modified_under(under).into_iter().collect();
            paths.retain(|path| modified.contains(path));
        }
        // A sweep such as `grep -rl x | xargs sed -i` seldom means the config; a change to that is
        // seen after the call.
        (Target::Found { under, names }, Change::Edit | Change::Mode | Change::Touch)
            if names.is_empty() =>
        {
            let guarded = guarded_globs(facts.user());
            let guarded: Vec<_> = guarded.iter().map(|it| path::join(facts.root(), it)).collect();
            paths.retain(|path| {
                path == under || !guarded.iter().any(|it| fast_glob::glob_match(it, path))
            });
        }
        (_, Change::Edit | Change::Restore | Change::Delete | Change::Mode) => {}
        // A new file whose name is known only in part goes by that part.
        (Target::Glob(glob), _) if paths.is_empty() => paths.push(glob.clone()),
        (Target::Found { under, names }, _) if paths.is_empty() && under != facts.root() => {
            paths.extend(names.first().map(|name| path::join(under, name)));
        }
        _ => {}
    }
    paths.into_iter().flat_map(files).map(|file| (file, content.clone())).collect()
}

fn is_whole_tree(target: &Target, facts: &dyn Facts) -> bool {
    matches!(target, Target::Found { under, names } if under == facts.root() && names.is_empty())
}

/// The folder that a copy fills with files that it does not name.
fn filled_folder(target: &Target) -> Option<&str> {
    match target {
        Target::Found { under, .. } => Some(under),
        Target::Glob(glob) => glob.strip_suffix("/*"),
        Target::Path(_) | Target::Unknown => None,
    }
}

fn filled<'a>(folder: &str, from: Option<&str>, facts: &dyn Facts) -> Vec<(String, Content<'a>)> {
    let known = from.map(|from| copied_contents(from, folder, facts)).filter(|it| !it.is_empty());
    let unknown =
        || unnamed_in(folder, facts).into_iter().map(|it| (it, Content::Unknown)).collect();
    known.unwrap_or_else(unknown)
}

/// A name for whatever lands in a folder. In the root that could be anything, and is seen after
/// the call.
fn unnamed_in(folder: &str, facts: &dyn Facts) -> Vec<String> {
    (folder != facts.root()).then(|| path::join(folder, "*")).into_iter().collect()
}

fn is_link(path: &str, facts: &dyn Facts) -> bool {
    let locations = facts.locate(path);
    own_names(path, &locations, facts) < locations.len()
}

/// The files that go with a folder. Git may ignore those that are guarded, so they are added by name.
fn with_guarded(folder: &str, facts: &dyn Facts) -> Vec<String> {
    let mut files = files_in(folder, facts);
    files.extend(state_where(facts, |state| path::below(folder, state).is_some()));
    files.extend(state_around(folder, facts));
    let guarded =
        guarded_globs(facts.user()).into_iter().map(|name| path::join(facts.root(), &name));
    files.extend(
        guarded.filter(|it| path::below(folder, it).is_some() && facts.entry(it).is_some()),
    );
    files
}

/// Stands for the files of our state, if the folder holds just such.
fn state_around(folder: &str, facts: &dyn Facts) -> Vec<String> {
    state_where(facts, |state| path::below(state, folder).is_some())
}

fn state_where(facts: &dyn Facts, is_reached: impl Fn(&str) -> bool) -> Vec<String> {
    let user = facts.user();
    let folders = [&format!("{}/.chainward", facts.root()), &user.state, &user.cache];
    let reached = folders.into_iter().filter(|it| is_reached(it) && facts.entry(it).is_some());
    reached.map(|folder| format!("{folder}/*")).collect()
}

/// The project's files under a folder. The rest of the disk is never walked.
fn files_in(folder: &str, facts: &dyn Facts) -> Vec<String> {
    if path::below(folder, facts.root()).is_some() {
        facts.files_under(facts.root())
    } else if facts.locate(folder).iter().any(|location| location.relative.is_some()) {
        facts.files_under(folder)
    } else {
        Vec::new()
    }
}

fn named(target: &Target, facts: &dyn Facts) -> impl Iterator<Item = String> + use<> {
    let paths = match target {
        Target::Path(path) => vec![path.clone()],
        Target::Glob(glob) => facts.expand(glob),
        Target::Found { under, .. } if facts.entry(under) == Some(Entry::File) => {
            vec![under.clone()]
        }
        Target::Found { under, names } => {
            let is_named = |file: &String| {
                let mut parts = path::below(under, file).unwrap_or_default().split('/');
                names.is_empty()
                    || parts.any(|part| names.iter().any(|name| fast_glob::glob_match(name, part)))
            };
            files_in(under, facts)
                .into_iter()
                .filter(is_named)
                .chain(state_around(under, facts))
                .collect()
        }
        Target::Unknown => Vec::new(),
    };
    paths.into_iter()
}

fn copied<'a>(from: &str, to: String, facts: &dyn Facts) -> Vec<(String, Content<'a>)> {
    let lands_inside = facts.entry(&to) == Some(Entry::Folder);
    let to = if lands_inside { path::join(&to, path::base_name(from)) } else { to };
    if facts.entry(from) != Some(Entry::Folder) {
        return vec![(to, Content::CopyOf(from.to_owned()))];
    }
    copied_contents(from, &to, facts)
}

fn copied_contents<'a>(from: &str, to: &str, facts: &dyn Facts) -> Vec<(String, Content<'a>)> {
    let copy =
        |file: String| Some((path::join(to, path::below(from, &file)?), Content::CopyOf(file)));
    files_in(from, facts).into_iter().filter_map(copy).collect()
}
