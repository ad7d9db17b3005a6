use std::env;

use chainward_agents::Setup;

use super::Project;

impl Project {
    /// Its entries in the agents' settings.
    pub fn setup(&self) -> Setup<'_> {
        Setup {
            root: self.root(),
            user: self.checkout.user(),
            variable: &|name| env::var(name).ok(),
        }
    }

    /// The command that runs the tests at its root, from the config or else detected.
    pub fn test_command(&self) -> Option<String> {
        let configured = self.policy().ok().and_then(|policy| policy.test.clone());
        configured.or_else(|| Some(chainward_runners::detect(&self.checkout, "")?.command))
    }
}
