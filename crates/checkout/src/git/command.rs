use std::process::{Command, Stdio};

use crate::disk;

/// Variables by which a git hook that started us would point git at another repository.
const REDIRECTIONS: [&str; 4] = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"];

pub(super) fn command(folder: &str, arguments: &[&str]) -> Command {
    let mut git = Command::new("git");
    // A file system monitor is a command from the repository's config.
    git.args(["-C", folder, "--no-optional-locks", "-c", "core.fsmonitor=false"]).args(arguments);
    for variable in REDIRECTIONS {
        git.env_remove(variable);
    }
    git.stdin(Stdio::null()).stderr(Stdio::null());
    git
}

pub(super) fn output(folder: &str, arguments: &[&str]) -> Option<Vec<u8>> {
    let output = command(folder, arguments).output().ok()?;
    output.status.success().then_some(output.stdout)
}

pub(super) fn text(folder: &str, arguments: &[&str]) -> Option<String> {
    output(folder, arguments).map(|output| String::from_utf8_lossy(&output).into_owned())
}

/// The paths that a git command prints when given `-z`.
pub(super) fn paths(folder: &str, arguments: &[&str]) -> Option<Vec<String>> {
    Some(text(folder, arguments)?.split_terminator('\0').map(str::to_owned).collect())
}

/// The files under a folder that differ between two commits, or from one, relative to the folder.
pub(super) fn differing(folder: &str, commits: &[&str]) -> Option<Vec<String>> {
    let diff = ["diff", "-z", "--name-only", "--relative", "--no-renames", "--ignore-submodules"];
    paths(folder, &[&diff, commits, &["--"]].concat())
}

/// The tracked files under a folder, relative to it and sorted.
pub(crate) fn tracked_files(folder: &str) -> Vec<String> {
    let mut files = paths(folder, &["ls-files", "-z"]).unwrap_or_default();
    files.sort_unstable();
    files
}

pub(crate) fn modified_under(folder: &str) -> Vec<String> {
    // Before the first commit there is only the index to differ from.
    let files = differing(folder, &["HEAD"]).or_else(|| differing(folder, &[]));
    files.unwrap_or_default().iter().map(|file| disk::child(folder, file)).collect()
}

/// The files under a folder that git neither tracks nor ignores, relative to it.
pub(super) fn untracked(folder: &str) -> Option<Vec<String>> {
    paths(folder, &["ls-files", "-z", "--others", "--exclude-standard"])
}

pub(crate) fn untracked_under(folder: &str) -> Vec<String> {
    untracked(folder).unwrap_or_default().iter().map(|file| disk::child(folder, file)).collect()
}

pub(crate) fn leaves_behind(folder: &str, branch: &str, to: &str) -> bool {
    let (own, reached) = (format!("refs/heads/{branch}"), format!("^{to}"));
    text(folder, &["rev-list", "-1", &own, &reached, "--"]).is_some_and(|found| !found.is_empty())
}

pub(crate) fn is_held_elsewhere(folder: &str, branch: &str) -> bool {
    let own = format!("refs/heads/{branch}");
    let list = ["for-each-ref", "--format=%(refname)", "--contains", &own];
    let places = ["refs/heads", "refs/tags", "refs/remotes"];
    let holders = text(folder, &[&list[..], &places].concat()).unwrap_or_default();
    holders.lines().any(|name| name == own) && holders.lines().any(|name| name != own)
}
