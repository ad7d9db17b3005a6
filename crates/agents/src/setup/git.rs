use std::path::{Path, PathBuf};
use std::process::Command;

/// The repository around a project, as far as it decides whose a settings file is.
pub(crate) struct Git<'a> {
    root: &'a Path,
    /// The project's folder within the worktree, ending in `/` unless it is the top.
    prefix: String,
    pub exclude_file: PathBuf,
}

impl<'a> Git<'a> {
    pub fn around(root: &'a Path) -> Option<Self> {
        let answer = ask(root, &["rev-parse", "--git-path", "info/exclude", "--show-prefix"])?;
        let mut lines = answer.lines();
        let exclude_file = root.join(lines.next()?);
        Some(Self { root, exclude_file, prefix: lines.next().unwrap_or_default().to_owned() })
    }

    pub fn tracks(&self, file: &str) -> bool {
        ask(self.root, &["ls-files", "--error-unmatch", file]).is_some()
    }

    pub fn ignores(&self, file: &str) -> bool {
        ask(self.root, &["check-ignore", "--quiet", file]).is_some()
    }

    /// The lines of the exclude file that keep `file` out of the repository.
    pub fn exclusion(&self, file: &str) -> String {
        let special = |character| "*?[\\".contains(character).then_some('\\');
        let prefix: String = (self.prefix.chars())
            .flat_map(|character| special(character).into_iter().chain([character]))
            .collect();
        format!("# chainward\n/{prefix}{file}")
    }

    /// The project's folder in every worktree, the main one first. They share the exclude file.
    pub fn worktrees(&self) -> Vec<PathBuf> {
        let list = ask(self.root, &["worktree", "list", "--porcelain"]).unwrap_or_default();
        let tops = list.lines().filter_map(|line| line.strip_prefix("worktree "));
        tops.map(|top| Path::new(top).join(&self.prefix)).collect()
    }
}

fn ask(root: &Path, arguments: &[&str]) -> Option<String> {
    let output = Command::new("git").args(arguments).current_dir(root).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
}
