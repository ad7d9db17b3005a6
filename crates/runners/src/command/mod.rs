//! Recognises the commands that run tests, and works out which tests they run.

mod arguments;
mod call;
mod cargo;
mod go;
mod javascript;
mod package_manager;
mod python;
mod step;
mod task_runner;

use std::cell::Cell;

pub(crate) use python::pytest_selection;

use crate::{Files, Report, Runner, cargo_workspace};
use call::Call;
use step::Step;

/// A command that runs tests.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invocation {
    /// The runner behind it; nothing if that is unknown, or if there are several.
    pub runner: Option<Runner>,
    /// The folder where the tests run, after options such as `-C`, `--prefix` and `-w`.
    pub dir: String,
    /// What it is limited to.
    pub selection: Selection,
    steps: Vec<Step>,
}

/// How a command narrows the tests that it runs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    /// The root-relative files, folders, globs or packages that it is limited to.
    pub paths: Vec<String>,
    /// Each option or variable that drops tests, in one spelling.
    pub filters: Vec<String>,
}

impl Invocation {
    fn of(steps: Vec<Step>) -> Option<Self> {
        let first = steps.first()?;
        let mut selection = Selection::default();
        for step in &steps {
            selection.paths.extend_from_slice(&step.selection.paths);
            selection.filters.extend_from_slice(&step.selection.filters);
        }
        if steps.iter().any(|step| step.selection.paths.is_empty()) {
            selection.paths.clear();
        }
        let runner = first.runner.filter(|_| steps.iter().all(|step| step.runner == first.runner));
        let shared = |dir: &&str| steps.iter().all(|step| crate::path::is_within(&step.dir, dir));
        let dir = crate::path::ancestors(&first.dir).find(shared).unwrap_or_default().to_owned();
        Some(Self { runner, dir, selection, steps })
    }

    /// A project's own test command that we cannot see into. Any of the `extra` arguments may narrow it.
    pub fn unknown(command: &str, extra: &[&str]) -> Self {
        let filters = extra.iter().map(|&arg| arg.to_owned()).collect();
        let selection = Selection { paths: Vec::new(), filters };
        let step =
            Step { command: command.to_owned(), selection: selection.clone(), ..Step::default() };
        Self { runner: None, dir: String::new(), selection, steps: vec![step] }
    }

    /// Whether it runs at least everything that `suite` runs.
    pub fn covers(&self, files: &dyn Files, suite: &Self) -> bool {
        suite.steps.iter().all(|wanted| wanted.is_covered_by(files, &self.steps))
    }

    /// Whether the test file at the root-relative `path` is among those that it runs, filters aside.
    pub fn reaches(&self, files: &dyn Files, path: &str) -> bool {
        self.steps.iter().any(|step| step.reaches(files, path))
    }

    /// Whether it runs a test that is known to get through `filters`, and to be in `file` if that is given.
    pub fn selects(&self, files: &dyn Files, file: Option<&str>, filters: &[String]) -> bool {
        self.steps.iter().any(|step| {
            step.selection.filters.iter().all(|filter| filters.contains(filter))
                && file.is_none_or(|file| step.reaches(files, file))
        })
    }

    /// Whether it starts one runner once, with no filter.
    pub fn is_plain(&self) -> bool {
        self.steps.len() == 1 && self.selection.filters.is_empty()
    }

    /// Whether we know the output of every runner that it starts.
    pub fn is_readable(&self) -> bool {
        self.steps.iter().all(|step| step.runner.is_some())
    }

    /// Whether a failure keeps later tests from running, which not every runner's output shows.
    pub fn stops_at_failure(&self) -> bool {
        self.steps.len() > 1 || self.steps.iter().any(|step| step.stops_at_failure)
    }

    /// Whether Cargo stopped at a failure with nothing left to run but doc tests.
    pub fn lacks_only_doc_tests(&self, files: &dyn Files, report: &Report) -> bool {
        let packages = self.steps.iter().flat_map(|step| &step.scope);
        let binaries = packages.map(|dir| cargo_workspace::test_binaries(files, dir));
        self.runner == Some(Runner::Cargo)
            && report.errors.is_empty()
            && report.summaries as usize >= binaries.sum::<usize>().max(1)
    }

    /// This command and then `next`, as in `pytest a && pytest b`.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        Self::of([self.steps.clone(), next.steps].concat()).unwrap_or(self)
    }
}

/// Recognises one simple command, run in `dir` with the variables `env`, looking through scripts and recipes.
pub fn recognise(
    files: &dyn Files,
    dir: &str,
    program: &str,
    args: &[&str],
    env: &[(String, String)],
) -> Option<Invocation> {
    let budget = Cell::new(Call::BUDGET);
    Invocation::of(Call::new(files, dir, env, &budget).program(program, args))
}

/// Recognises a plain command line such as a [`Suite`](crate::Suite)'s, with its wrappers, variables and `cd`.
pub fn recognise_line(files: &dyn Files, dir: &str, line: &str) -> Option<Invocation> {
    let budget = Cell::new(Call::BUDGET);
    Invocation::of(Call::new(files, dir, &[], &budget).line(line, &[]))
}
