use chainward_runners::{TestResult, Wanted};
use serde::{Deserialize, Serialize};

use super::work::{Changed, Work};
use crate::Print;
use crate::mark::is_helper;
use crate::run::TestHistory;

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
    /// The size of the whole suite when it failed there.
    pub(super) census: Option<Census>,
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

/// How many tests of a suite ran, and how many did not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Census {
    pub(super) ran: u32,
    pub(super) left_out: u32,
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
    /// Whether it has passed since it last failed.
    pub fn has_passed(&self) -> bool {
        self.passed_on.is_some()
    }

    /// Whether it is a red test that the run wrote.
    pub(super) fn is_own_red(&self) -> bool {
        self.role == Role::Red && !self.inherited
    }

    /// Whether the run added the test, so that nothing is lost if it goes.
    pub(super) fn is_added(&self) -> bool {
        self.tests().next().is_some() && self.tests().all(|pin| pin.added)
    }

    /// Where it stands if it has left its file, which may be one that the runner does not read.
    pub(super) fn new_homes<'a>(&self, work: Work<'a>) -> Vec<Changed<'a>> {
        let pins = self.all_pins(work).filter(|pin| !is_helper(&pin.name));
        let gone = pins.filter(|pin| pin.is_gone(work));
        gone.filter_map(|pin| pin.new_home(work)).collect()
    }

    pub(super) fn is_named(&self) -> bool {
        matches!(self.sign, Sign::Named(_))
    }

    fn tests(&self) -> impl Iterator<Item = &Pin> {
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

    /// Asks for the results that it [is shown by](Self::is_shown_by), here or in a new home.
    pub(super) fn ask_for(&self, wanted: &mut Wanted, work: Work) {
        match &self.sign {
            Sign::Named(own) => wanted.add_result(own),
            _ => self.tests().for_each(|pin| wanted.add_name(&pin.name)),
        }
        self.new_homes(work).iter().for_each(|home| wanted.add_name(home.name));
    }

    /// Whether a changed test may be this one.
    pub(super) fn concerns(&self, test: &Changed) -> bool {
        match &self.sign {
            Sign::Named(result) => result.is_in(test.path, test.name),
            _ if self.inherited && self.role == Role::Red => {
                self.file.as_ref().is_none_or(|file| file == test.path)
            }
            _ => self.pins.iter().any(|pin| pin.is(test)),
        }
    }

    /// What has been done to its source since it failed.
    pub(super) fn tampering(&self, work: Work) -> Option<&'static str> {
        self.all_pins(work).filter(|_| !self.excused).find_map(|pin| pin.tampering(work))
    }

    /// A test that failed as the run found it needs no pin until it changes.
    fn all_pins(&self, work: Work) -> impl Iterator<Item = Pin> {
        let unpinned = work.changed().filter(|test| {
            test.history.origin.is_some()
                && self.concerns(test)
                && !self.pins.iter().any(|pin| pin.is(test))
        });
        let unpinned = unpinned.map(|test| Pin { print: test.history.origin, ..test.into() });
        self.pins.iter().cloned().chain(unpinned)
    }
}

impl Pin {
    fn is(&self, test: &Changed) -> bool {
        self.path == test.path && self.name == test.name
    }

    /// `None` if the test is back to how it began, which the ledger does not keep.
    fn history(&self, work: Work) -> Option<TestHistory> {
        work.ledger.files.get(&self.path)?.tests.get(&self.name).copied()
    }

    fn is_gone(&self, work: Work) -> bool {
        self.history(work).map_or(self.added, |history| history.now.is_none())
    }

    fn new_home<'a>(&self, work: Work<'a>) -> Option<Changed<'a>> {
        work.changed().find(|test| test.name == self.name && test.history.now == self.print)
    }

    /// Moving a test to another file is no tampering, and neither is adding to its end or its table.
    fn tampering(&self, work: Work) -> Option<&'static str> {
        let then = self.print?;
        match self.history(work).and_then(|history| history.now) {
            Some(now) if now == then => None,
            None if self.is_gone(work) && self.new_home(work).is_some() => None,
            _ if is_helper(&self.name) => Some("given other helpers"),
            None if self.is_gone(work) => Some("removed or renamed"),
            Some(now) if now.skipped && !then.skipped => Some("skipped"),
            Some(_) if work.has_only_grown(&self.path, &self.name, then) => None,
            _ => Some("edited"),
        }
    }
}
