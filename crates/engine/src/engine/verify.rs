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
    /// The evidence that they are run for, each with its run.
    wanted: Vec<(String, Evidence)>,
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
            let mut named = view.due(run, all);
            let gates = if run.is_ambient() { &self.policy.gates } else { &run.workflow.gates };
            // A run's gates wait for what its later steps will check in their turn.
            let has_no_checks =
                !named.iter().any(|it| matches!(it, Evidence::Tests(_) | Evidence::Command { .. }));
            for gate in gates.iter().filter(|_| all) {
                let is_due = |it: &Evidence| {
                    has_no_checks
                        || run
                            .workflow
                            .steps
                            .iter()
                            .all(|step| !view.leaves(&step.done).contains(it))
                };
                named.extend(view.leaves(&gate.until).into_iter().filter(is_due));
            }
            let since = run.progress.get(run.current).map_or(0, |progress| progress.since);
            for evidence in named {
                let checks = match &evidence {
                    Evidence::Tests(_) => {
                        view.tests(run).due().into_iter().map(Check::Suite).collect()
                    }
                    Evidence::Command { run, exit_code } => {
                        vec![Check::Command(run.clone(), *exit_code)]
                    }
                    _ => continue,
                };
                let is_lacking = view.check(&evidence, Purpose::step(since)).is_missing();
                if is_lacking { &mut lacking } else { &mut holding }
                    .push(((run.id.clone(), evidence), checks));
            }
        }
        let (wanted, lists): (_, Vec<Vec<_>>) =
            if lacking.is_empty() && all { holding } else { lacking }.into_iter().unzip();
        let mut checks = Vec::new();
        for check in lists.into_iter().flatten() {
            if !checks.contains(&check) {
                checks.push(check);
            }
        }
        let runs = runs.iter().map(|run| run.id.clone()).collect();
        Ok(Due { checks, wanted, runs, tick: self.state.tick })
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
                    self.note_command(id, command.clone(), code, &meanwhile);
                }
                (Check::Command(..), None) => {}
            }
        }
        due.tick = self.state.tick;
    }

    /// Moves the runs on once their checks are over, and says whether the checks gave what was
    /// wanted: a failing test where that is what a step lacked, and otherwise success.
    pub fn conclude(&mut self, due: &Due) -> bool {
        let holds = |(id, evidence): &&(String, Evidence)| {
            self.state.run(id).is_some_and(|run| {
                let since = run.progress.get(run.current).map_or(0, |progress| progress.since);
                !self.view_of(run).check(evidence, Purpose::step(since)).is_missing()
            })
        };
        let (held, lacking): (Vec<_>, Vec<_>) = due.wanted.iter().partition(holds);
        let is_red = held.iter().any(|(_, it)| *it == Evidence::Tests(TestGoal::Fail));
        let is_ok = lacking.iter().all(|(_, it)| is_red && *it == Evidence::Tests(TestGoal::Pass));
        for id in &due.runs {
            self.settle(id, Occasion::Evidence);
        }
        is_ok
    }
}
