use chainward_engine::UserFolders;

use crate::{Skills, WorkTree};

/// A work tree on disk, as the engine sees it.
pub struct Checkout {
    tree: WorkTree,
    user: UserFolders,
    skills: Skills,
}

impl Checkout {
    /// Reads nothing yet.
    pub fn new(tree: WorkTree, user: UserFolders) -> Self {
        Self { skills: Skills::new(&tree, &user), tree, user }
    }

    /// Where it is.
    pub fn tree(&self) -> &WorkTree {
        &self.tree
    }

    /// The user's own folders.
    pub fn user(&self) -> &UserFolders {
        &self.user
    }

    /// The skills that the agents can load here.
    pub fn skills(&self) -> &Skills {
        &self.skills
    }
}
