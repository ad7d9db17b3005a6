mod activation;
mod bus;
mod checks;
mod discovery;
mod events;
mod policy_cache;
mod runs;
mod setup;
mod transaction;

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use chainward_checkout::{Checkout, Skills, WorkTree, user_folders};
use chainward_engine::{Policy, Problem, Route, Source, UserFolders, Workflow, route};
use chainward_formats::{Inputs, UserFiles, has_config};

pub use self::activation::{Activation, Candidate, RouteDecision};
pub use self::checks::{CheckResult, Shell, Verification};
pub use self::runs::{Progress, Runs};
use crate::Error;

/// A project on disk: its config, its files and its state.
///
/// It reads its config once, when first asked. Open it anew for each request.
pub struct Project {
    checkout: Checkout,
    inputs: OnceCell<Inputs>,
    policy: OnceCell<Result<Policy, Problem>>,
}

impl Project {
    /// The project that holds a folder.
    pub fn open(dir: &Path) -> Self {
        Self::open_with(dir, user_folders())
    }

    /// The same, with the user's folders given instead of taken from the environment. Those that
    /// are empty are neither read nor written.
    pub fn open_with(dir: &Path, user: UserFolders) -> Self {
        let project = Self::new(WorkTree::discover(dir, &has_config), user);
        project.checkout.follow_visiting_run();
        project
    }

    fn new(tree: WorkTree, user: UserFolders) -> Self {
        Self {
            checkout: Checkout::new(tree, user),
            inputs: OnceCell::new(),
            policy: OnceCell::new(),
        }
    }

    /// The root of its work tree.
    pub fn root(&self) -> &Path {
        Path::new(self.checkout.tree().root())
    }

    /// The folder whose config files apply.
    pub fn config_root(&self) -> &Path {
        Path::new(self.checkout.tree().config_root())
    }

    /// The text of its config files, and of the user's.
    pub fn inputs(&self) -> &Inputs {
        self.inputs.get_or_init(|| {
            let user = self.checkout.user();
            let file = |folder: &str, name| match folder {
                "" => PathBuf::new(),
                _ => Path::new(folder).join(name),
            };
            let user = UserFiles {
                config: file(&user.config, "config.yaml"),
                ccchain: file(&user.claude, "ccchain.conf"),
            };
            Inputs::gather(self.config_root(), &user)
        })
    }

    /// What its config says.
    pub fn policy(&self) -> Result<&Policy, Error> {
        let policy =
            self.policy.get_or_init(|| policy_cache::policy(&self.checkout, self.inputs()));
        policy.as_ref().map_err(|problem| Error::Config(problem.clone()))
    }

    /// The workflow with this name or alias.
    pub fn workflow(&self, name: &str) -> Result<&Workflow, Error> {
        let policy = self.policy()?;
        policy.workflow(name).ok_or_else(|| {
            let names: Vec<_> = policy.workflows.iter().map(|it| &*it.name).collect();
            let help = Problem::unknown(&Source::default(), "workflow", name, &names).help;
            let help = help.unwrap_or_else(|| "`chainward list` shows them all".to_owned());
            Error::UnknownWorkflow { name: name.to_owned(), help }
        })
    }

    /// Where a prompt leads. It starts nothing.
    pub fn route(&self, prompt: &str) -> Result<Route, Error> {
        Ok(route(self.policy()?, prompt))
    }

    /// What the engine may learn about it.
    pub fn facts(&self) -> &Checkout {
        &self.checkout
    }

    /// The skills that the agents can load in it.
    pub fn skills(&self) -> &Skills {
        self.checkout.skills()
    }
}
