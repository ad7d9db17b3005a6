use chainward_runners::TestResult;
use serde::{Deserialize, Serialize};

use super::work::{Changed, Work};
use crate::Print;
use crate::mark::is_helper;

/// A test that was seen failing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Failure {
    /// What its failing means to the run.
    pub role: Role,
    /// A person has accepted it as it now stands.
    pub excused: bool,
    /// It failed before the source was touched, and the run did not write it.
    pub(super) inherited: bool,
    pub(super) sign: Sign,
    /// The root of the work tree.
    pub(super) tree: String,
    /// The folder in which the tests ran.
    pub(super) dir: String,
    /// The file that holds it, where that is known.
    pub(super) file: Option<String>,
    /// Its source when it last failed, as far as that differed from the start of the run.
    pub(super) pins: Vec<Pin>,
    /// The filters that it is known to get through.
    pub(super) filters: Vec<String>,
    /// How many tests the whole suite left out when it failed there.
    pub(super) left_out: Option<u32>,
    /// When it last failed.
    pub(super) tick: u64,
    /// The [`Work::digest`] of that moment.
    pub(super) failed_on: u64,
    /// The [`Work::subject`] of that moment.
    pub(super) subject: u64,
    /// The [`Work::digest`] on which it has since passed.
    pub(super) passed_on: Option<u64>,
}

/// What a failing test means to a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// It shows the task.
    Red,
    /// It failed before the source was touched.
    Old,
    /// It began to fail after that.
    #[default]
    Later,
}

/// How a failure showed itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Sign {
    /// The runner named it.
    Named(TestResult),
    /// The tests did not build or load.
    #[default]
    Unloaded,
    /// There was only a count, or an exit code.
    Unnamed,
}

/// A test or a helper as it stood.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Pin {
    pub(super) path: String,
    pub(super) name: String,
    print: Option<Print>,
    /// It did not exist before the run.
    added: bool,
}

impl From<Changed<'_>> for Pin {
    fn from(test: Changed) -> Self {
        Self {
            path: test.path.to_owned(),
            name: test.name.to_owned(),
            print: test.history.now,
            added: test.history.base.is_none(),
        }
    }
}

impl Failure {
    /// Whether it is a red test that the run wrote.
    pub(super) fn is_own_red(&self) -> bool {
        self.role == Role::Red && !self.inherited
    }

    /// Whether the run added the test, so that nothing is lost if it goes.
    pub(super) fn is_added(&self) -> bool {
        self.tests().next().is_some() && self.tests().all(|pin| pin.added)
    }

    pub(super) fn tests(&self) -> impl Iterator<Item = &Pin> {
        self.pins.iter().filter(|pin| !is_helper(&pin.name))
    }

    /// Whether a runner's result is about this test.
    pub(super) fn is_shown_by(&self, result: &TestResult) -> bool {
        match &self.sign {
            Sign::Named(own) => {
                own.id == result.id
                    && (own.file.is_none() || result.file.is_none() || own.file == result.file)
            }
            _ => self.tests().any(|pin| result.is_in(&pin.path, &pin.name)),
        }
    }

    /// Whether a changed test may be this one.
    pub(super) fn concerns(&self, test: &Changed) -> bool {
        match &self.sign {
            Sign::Named(result) => result.is_in(test.path, test.name),
            _ if self.inherited && self.role == Role::Red => {
                self.file.as_ref().is_none_or(|file| file == test.path)
            }
            _ => self.pins.iter().any(|pin| pin.path == test.path && pin.name == test.name),
        }
    }

    /// What has been done to its source since it failed. Moving it to another file is nothing.
    pub(super) fn tampering(&self, work: Work) -> Option<&'static str> {
        if self.excused {
            return None;
        }
        let is_pinned = |test: &Changed| {
            self.pins.iter().any(|pin| pin.path == test.path && pin.name == test.name)
        };
        let pinned = self.pins.iter().map(|pin| {
            let same = work.changed().find(|test| test.path == pin.path && test.name == pin.name);
            (pin.name.as_str(), pin.print, same.map(|test| test.history.now), pin.added)
        });
        let untouched_then = work
            .changed()
            .filter(|test| test.history.origin.is_some() && self.concerns(test) && !is_pinned(test))
            .map(|test| (test.name, test.history.origin, Some(test.history.now), false));
        pinned.chain(untouched_then).find_map(|(name, then, now, added)| {
            // The ledger forgets a test that is back to how it began.
            let is_gone = now.map_or(added, |now| now.is_none());
            let is_moved =
                || work.changed().any(|test| test.name == name && test.history.now == then);
            match now.flatten() {
                _ if now == Some(then) || (is_gone && is_moved()) => None,
                _ if is_helper(name) => Some("given other helpers"),
                _ if is_gone => Some("removed or renamed"),
                Some(print) if print.skipped && !then.is_some_and(|then| then.skipped) => {
                    Some("skipped")
                }
                _ => Some("edited"),
            }
        })
    }
}
