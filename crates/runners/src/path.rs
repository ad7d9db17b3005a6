//! Root-relative paths as text, with `/` between names and the empty string for the root.

/// `relative` as seen from the folder `dir`. A path that leaves the root keeps its leading `..`.
pub fn join(dir: &str, relative: &str) -> String {
    let mut parts = Vec::new();
    for part in dir.split('/').chain(relative.split('/')) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

pub fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(parent, _)| parent)
}

pub fn name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

pub fn extension(path: &str) -> &str {
    name(path).rsplit_once('.').map_or("", |(_, extension)| extension)
}

/// `dir` and each folder above it, ending with the root.
pub fn ancestors(dir: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::successors(Some(dir), |dir| (!dir.is_empty()).then(|| parent(dir)))
}

/// Whether `path` is `outer` or lies inside it. `outer` may be a glob.
pub fn is_within(path: &str, outer: &str) -> bool {
    ancestors(path)
        .any(|above| above == outer || (is_glob(outer) && fast_glob::glob_match(outer, above)))
}

pub fn is_glob(path: &str) -> bool {
    path.contains(['*', '{'])
}

/// The folder under which all matches of a glob lie; any other path itself.
pub fn before_glob(path: &str) -> &str {
    path.find(['*', '{']).map_or(path, |at| parent(&path[..at]))
}
