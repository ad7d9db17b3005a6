//! A project whose `round` goes down to the nearest ten where it should go up from five.

use std::path::Path;

use crate::support::{Reply, Repo, Session};

pub const COMMIT: &str = "git add -A && git commit -qm 'Round halves up'";

/// In a text, `SOURCE` stands for the faulty function, `TESTS` for the tests, and `NAME`, `INPUT`
/// and `WANTED` for the parts of one.
pub struct Shop {
    pub files: &'static [(&'static str, &'static str)],
    pub source: &'static str,
    pub function: &'static str,
    /// The faulty expression, and the right one.
    pub bug: &'static str,
    pub fix: &'static str,
    pub tests: &'static str,
    pub test: &'static str,
    pub skipped_test: &'static str,
    /// A file whose test uses `half`, and the definition of that.
    pub new_file: (&'static str, &'static str),
    pub half: &'static str,
    pub debug_print: &'static str,
    pub formatter: &'static str,
    pub suite: &'static str,
    /// Runs only the tests called `NAME`.
    pub only: &'static str,
}

impl Shop {
    pub fn test(&self, name: &str, input: u32, wanted: u32) -> String {
        fill(self.test, name, input, wanted)
    }

    /// The test that the shop starts with.
    pub fn green(&self) -> String {
        self.test("keeps", 20, 20)
    }

    /// The test that shows the bug.
    pub fn red(&self) -> String {
        self.test("rounds", 15, 20)
    }

    pub fn skipped_red(&self) -> String {
        fill(self.skipped_test, "rounds", 15, 20)
    }

    /// Adds the shop to a repository, in `folder`, with these tests after its first.
    pub fn stock(&self, repo: Repo, folder: &str, tests: &str) -> Repo {
        for (path, text) in self.files {
            let text =
                text.replace("SOURCE", self.function).replace("TESTS", &(self.green() + tests));
            repo.write(Path::new(folder).join(path), text);
        }
        repo
    }

    pub fn repo(&self, tests: &str) -> Repo {
        self.stock(empty_repo(), "", tests).commit()
    }

    /// An agent that was just asked to fix the bug.
    pub fn asked(&'static self) -> Agent {
        self.asked_in(&self.repo(""))
    }

    pub fn asked_in(&'static self, repo: &Repo) -> Agent {
        let session = repo.session();
        session.prompt("fix the rounding bug").says("bug-fix");
        Agent { shop: self, session }
    }

    /// An agent that has seen its test fail.
    pub fn at_red(&'static self) -> Agent {
        let agent = self.asked();
        agent.add(&self.red());
        agent.sees_failure();
        agent
    }

    /// An agent that has then made the fix, and not yet run the tests.
    pub fn at_fix(&'static self) -> Agent {
        let agent = self.at_red();
        agent.fix().passes();
        agent
    }
}

pub fn empty_repo() -> Repo {
    // Go would otherwise build its standard library for every test.
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("go-cache");
    let repo = Repo::new().config("{}\n").env("GOCACHE", cache);
    repo.write(".gitignore", "target\nnode_modules\n");
    repo.env("NO_UPDATE_NOTIFIER", "1").env("npm_config_update_notifier", "false")
}

fn fill(template: &str, name: &str, input: u32, wanted: u32) -> String {
    let text = template.replace("NAME", name).replace("INPUT", &input.to_string());
    text.replace("WANTED", &wanted.to_string())
}

/// A session in a shop.
pub struct Agent {
    pub shop: &'static Shop,
    pub session: Session,
}

impl std::ops::Deref for Agent {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.session
    }
}

impl Agent {
    #[track_caller]
    pub fn add(&self, tests: &str) {
        self.change(&self.shop.green(), &(self.shop.green() + tests));
    }

    #[track_caller]
    pub fn change(&self, old: &str, new: &str) {
        self.edit(self.shop.tests, old, new).passes();
    }

    pub fn fix(&self) -> Reply {
        self.edit(self.shop.source, self.shop.bug, self.shop.fix)
    }

    pub fn only(&self, name: &str) -> Reply {
        self.bash(&self.shop.only.replace("NAME", name))
    }

    #[track_caller]
    pub fn sees_failure(&self) {
        let reply = self.bash(self.shop.suite).passes();
        assert!(reply.ran.as_ref().is_some_and(|ran| ran.code != 0), "{}", reply.output());
    }

    #[track_caller]
    pub fn sees_pass(&self) {
        self.bash(self.shop.suite).succeeds();
    }

    #[track_caller]
    pub fn cannot_commit(&self, why: &str) -> Reply {
        self.judge(COMMIT).refused(why)
    }

    /// Commits and stops, and gives the reply to that.
    #[track_caller]
    pub fn finishes(&self) -> Reply {
        self.bash(COMMIT).succeeds();
        self.stop().passes().notifies("is complete")
    }
}
