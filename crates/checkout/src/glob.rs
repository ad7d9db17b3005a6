//! What a glob can reach on disk.

use std::fs;

use fast_glob::glob_match;

use crate::disk;

/// An expansion stops after looking at this many names, so that `/**` cannot stall a hook.
const MOST_NAMES: usize = 200_000;

pub(crate) fn has_wildcard(glob: &str) -> bool {
    glob.contains(['*', '?', '[', '{', '\\']) || glob.starts_with('!')
}

/// Whether a path below this folder could match. Both are relative to the same root.
pub(crate) fn reaches_into(glob: &str, folder: &str) -> bool {
    let mut patterns = glob.split('/');
    for name in folder.split('/') {
        let Some(pattern) = patterns.next() else { return false };
        let spans_folders = pattern.contains("**")
            || pattern.starts_with('!')
            || pattern.matches('{').count() != pattern.matches('}').count();
        if spans_folders {
            return true;
        }
        if !glob_match(pattern, name) {
            return false;
        }
    }
    patterns.next().is_some()
}

/// The paths that an absolute glob names. As in a shell, a wildcard does not match a leading dot;
/// `**` goes to any depth, as it does in zsh.
pub(crate) fn expand(glob: &str) -> Vec<String> {
    let (base, patterns) = glob.split_once('/').unwrap_or_default();
    let patterns: Vec<_> = patterns.split('/').filter(|pattern| !pattern.is_empty()).collect();
    let mut pending = vec![(format!("{base}/"), patterns.as_slice())];
    let (mut found, mut looked_at) = (Vec::new(), 0);
    while let Some((path, patterns)) = pending.pop().filter(|_| looked_at < MOST_NAMES) {
        let Some((&pattern, rest)) = patterns.split_first() else {
            found.extend(fs::symlink_metadata(&path).is_ok().then_some(path));
            continue;
        };
        if !pattern.contains(['*', '?', '[', '{']) {
            pending.push((disk::child(&path, pattern), rest));
            continue;
        }
        if pattern == "**" && !rest.is_empty() {
            pending.push((path.clone(), rest));
        }
        for child in disk::list(&path) {
            looked_at += 1;
            let is_hidden = child.name.starts_with('.') && !pattern.starts_with('.');
            if is_hidden || !glob_match(pattern, &child.name) {
                continue;
            }
            let inner = disk::child(&path, &child.name);
            if pattern == "**" && child.is_folder {
                pending.push((inner.clone(), patterns));
            }
            pending.push((inner, rest));
        }
    }
    found.sort_unstable();
    found.dedup();
    found
}
