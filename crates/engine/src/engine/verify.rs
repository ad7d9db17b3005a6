//! The checks that `verify` runs. The engine names them and reads their results; it runs nothing.

use super::{Engine, Refusal};
use crate::run::AMBIENT;
use crate::view::{Doings, Occasion, Purpose};
use crate::{Evidence, Outcome, Suite, TestGoal};

/// A command whose result is evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Check {
    /// A package's tests.
    Suite(Suite),
    /// Bash text, to be run at the root, and the exit code that counts as success.
    Command(String, i32),
}

/// The checks that are due in a run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Due {
    /// In the order in which the workflow names them.
    pub checks: Vec<Check>,
    /// The runs that their results go to.
    runs: Vec<String>,
    /// The state's clock when the content that they start from was seen.
    tick: u64,
}

impl Engine<'_> {
    /// The checks that the present step lacks. With `all`, also those that the steps ahead and the
    /// gates lack, or every one of them again if none is lacking.
    pub fn due(&mut self, id: Option<&str>, all: bool) -> Result<Due, Refusal> {
        self.require_sound_config()?;
        self.keep_ambient_run();
        self.observe();
        self.settle_strays();
        let runs = id.into_iter().chain([AMBIENT]).filter_map(|id| self.state.run(id));
        let runs: Vec<_> = runs.filter(|run| !run.is_finished()).collect();
        let (mut lacking, mut holding) = (Vec::new(), Vec::new());
        for run in &runs {
            let view = self.view_of(run);
            let mut wanted = view.due(run, all);
            if all {
                let gates = if run.is_ambient() { &self.policy.gates } else { &run.workflow.gates };
                wanted.extend(gates.iter().flat_map(|gate| view.leaves(&gate.until)));
            }
            let since = run.progress.get(run.current).map_or(0, |progress| progress.since);
            for evidence in &wanted {
                let checks = match evidence {
                    Evidence::Tests(TestGoal::Fail | TestGoal::Pass) => {
                        view.tests(run).due().into_iter().map(Check::Suite).collect()
                    }
                    Evidence::Command { run, exit_code } => {
                        vec![Check::Command(run.clone(), *exit_code)]
                    }
                    _ => continue,
                };
                let list = if view.check(evidence, Purpose::step(since)).is_missing() {
                    &mut lacking
                } else {
                    &mut holding
                };
                for check in checks {
                    if !list.contains(&check) {
                        list.push(check);
                    }
                }
            }
        }
        let checks = if lacking.is_empty() && all { holding } else { lacking };
        Ok(Due {
            checks,
            runs: runs.iter().map(|run| run.id.clone()).collect(),
            tick: self.state.tick,
        })
    }

    /// Records how one of the due checks ended. It counts only if the files stood still meanwhile.
    pub fn verified(&mut self, due: &mut Due, check: &Check, outcome: &Outcome) {
        self.observe_after(Doings { tests: true, ..Doings::default() });
        self.settle_strays();
        let meanwhile = due.tick + 1..self.state.tick + 1;
        for id in &due.runs {
            let Some(run) = self.state.run(id).filter(|run| !run.is_finished()) else { continue };
            match (check, outcome.exit_code) {
                (Check::Suite(suite), _) => {
                    let reading = self.view_of(run).tests(run).read_verified(
                        suite,
                        outcome,
                        meanwhile.clone(),
                    );
                    self.note_reading(id, reading);
                }
                (Check::Command(command, _), Some(code)) => {
                    self.note_command(id, command.clone(), code, &meanwhile)
                }
                (Check::Command(..), None) => {}
            }
        }
        due.tick = self.state.tick;
    }

    /// Moves the runs on, once their checks are over.
    pub fn conclude(&mut self, due: &Due) {
        for id in &due.runs {
            self.settle(id, Occasion::Evidence);
        }
    }
}
