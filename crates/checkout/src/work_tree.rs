use std::path::Path;

use chainward_shell::path;

use crate::git::Repository;
use crate::{STATE_FOLDER, disk};

/// The folder that a project's paths are relative to, and where its config is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WorkTree {
    pub(crate) root: String,
    config_root: Option<String>,
    pub(crate) repository: Option<Repository>,
}

impl WorkTree {
    /// Finds the project that holds a path, which need not exist.
    ///
    /// In a repository the outermost config counts, so that no file in a subfolder can take the
    /// place of the project's rules. Elsewhere the nearest does.
    pub fn discover(start: &Path, has_config: &dyn Fn(&Path) -> bool) -> Self {
        let start = disk::real(start);
        let mut repositories = Repository::around(&start);
        let mut repository = repositories.next();
        let own = Self::within(&start, repository.clone(), has_config);
        while own.config_root.is_none() && repository.is_some_and(|it| it.is_submodule()) {
            repository = repositories.next();
            let outer = Self::within(&start, repository.clone(), has_config);
            if outer.config_root.is_some() {
                return outer;
            }
        }
        own
    }

    fn within(
        start: &str,
        repository: Option<Repository>,
        has_config: &dyn Fn(&Path) -> bool,
    ) -> Self {
        let mut folders: Vec<_> = disk::ancestors(start).collect();
        if let Some(repository) = &repository {
            folders.retain(|folder| path::below(&repository.top, folder).is_some());
            folders.reverse();
        }
        let configured = folders.iter().find_map(|&folder| {
            if has_config(Path::new(folder)) {
                return Some((folder, folder.to_owned()));
            }
            let linked = repository.as_ref().filter(|it| it.is_linked())?;
            let in_main = linked.counterpart(folder, linked.main_top());
            has_config(Path::new(&in_main)).then_some((folder, in_main))
        });
        let (root, config_root) = configured.unzip();
        let has_state = |folder: &&str| Path::new(folder).join(STATE_FOLDER).is_dir();
        let root = root.or_else(|| folders.iter().copied().find(has_state)).unwrap_or(folders[0]);
        Self { root: root.to_owned(), config_root, repository }
    }

    /// Absolute, with forward slashes and without symlinks.
    pub fn root(&self) -> &str {
        &self.root
    }

    /// The folder whose config files apply: the root, or its counterpart in the main work tree.
    pub fn config_root(&self) -> &str {
        self.config_root.as_deref().unwrap_or(&self.root)
    }

    /// Whether the project has a config file.
    pub fn is_configured(&self) -> bool {
        self.config_root.is_some()
    }

    /// Whether the repository has more than one work tree.
    pub fn has_siblings(&self) -> bool {
        self.repository.as_ref().is_some_and(|it| Path::new(&it.common).join("worktrees").is_dir())
    }

    /// The root's counterpart in the main work tree, which names the project in all of them.
    pub fn main_root(&self) -> String {
        let in_main = |it: &Repository| it.counterpart(&self.root, it.main_top());
        self.repository.as_ref().map_or_else(|| self.root.clone(), in_main)
    }
}
