//! Paths as text. Nothing here looks at the disk, so symbolic links are not followed.

/// Resolves `path` against `base`: `.` and `..` are removed, an absolute `path` wins, and Windows
/// paths get forward slashes.
///
/// ```
/// use chainward_shell::path::join;
///
/// assert_eq!(join("/repo/src", "../docs/./a.md"), "/repo/docs/a.md");
/// assert_eq!(join("/repo", r"c:\work\a.ts"), "C:/work/a.ts");
/// ```
pub fn join(base: &str, path: &str) -> String {
    let whole = if is_absolute(path) || base.is_empty() {
        path.to_owned()
    } else {
        [base, "/", path].concat()
    };
    let (mut joined, separators, rest): (_, &[char], _) = if has_drive(&whole) {
        (whole[..2].to_ascii_uppercase() + "/", &['/', '\\'], &whole[2..])
    } else {
        (if whole.starts_with('/') { "/" } else { "" }.to_owned(), &['/'], &whole[..])
    };
    let mut parts = Vec::with_capacity(16);
    for part in rest.split(separators) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            ".." if !joined.is_empty() => {}
            _ => parts.push(part),
        }
    }
    joined.push_str(&parts.join("/"));
    joined
}

/// Whether `path` starts at `/` or at a drive letter.
pub fn is_absolute(path: &str) -> bool {
    path.starts_with('/') || has_drive(path)
}

/// The last component of `path`.
pub fn base_name(path: &str) -> &str {
    let path = path.trim_end_matches('/');
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// What follows `folder` in `path`: empty for the folder itself, `None` for a path outside it.
pub fn below<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    let rest = path.strip_prefix(folder.trim_end_matches('/'))?;
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix('/') }
}

/// A glob that matches exactly `text`.
pub fn escape(text: &str) -> String {
    let mut glob = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '*' | '?' | '[' | '{' | '}' => glob.extend(['[', c, ']']),
            _ => glob.push(c),
        }
    }
    glob
}

fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':'] | [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic())
}
