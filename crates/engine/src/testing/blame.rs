//! Gives each failure of a test run its role, and pins its source.

use std::collections::BTreeMap;

use chainward_runners::{
    Cause, Invocation, LoadError, MOST_FAILURES, Report, Status, TestResult, tests_naming,
};
use chainward_shell::path;

use super::failure::{Failure, Pin, Role, Sign};
use super::work::{Changed, Work};
use super::{Tests, names};
use crate::FileKind;

pub(super) struct Blame<'a> {
    tests: &'a Tests<'a>,
    work: Work<'a>,
    invocation: &'a Invocation,
    stashed: Option<&'a [String]>,
    /// The tests ran on source that the run had not changed.
    pub(super) before_fix: bool,
    written: Vec<Changed<'a>>,
    wants_red: bool,
    pub(super) failures: BTreeMap<String, Failure>,
}

impl<'a> Blame<'a> {
    pub(super) fn new(
        tests: &'a Tests<'a>,
        invocation: &'a Invocation,
        stashed: Option<&'a [String]>,
    ) -> Self {
        let work = tests.work();
        let mut blame = Self {
            tests,
            work,
            invocation,
            stashed,
            before_fix: false,
            written: work.written_tests().collect(),
            wants_red: tests.wants_red(),
            failures: BTreeMap::new(),
        };
        // A stash leaves new files in place, but the old source does not use them.
        let is_absent = |file| blame.is_stashed(file) || (stashed.is_some() && work.is_new(file));
        blame.before_fix = work.source_edits().all(is_absent);
        blame
    }

    pub(super) fn report(&mut self, report: &Report) {
        for result in report.named(Status::Failed).take(MOST_FAILURES) {
            self.named(result, report);
        }
        for error in report.errors.iter().take(MOST_FAILURES) {
            self.unloaded(error, report);
        }
        if report.failed > 0 && report.named(Status::Failed).next().is_none() {
            self.unnamed();
        }
    }

    fn named(&mut self, result: &TestResult, report: &Report) {
        let id = names::id(result);
        let file = result.file.as_deref();
        let same = self.work.changed().filter(|test| result.is_in(test.path, test.name));
        let mut same: Vec<Changed> = same.filter(|test| test.history.now.is_some()).collect();
        if same.is_empty() && file.is_some_and(|file| self.work.is_new(file)) {
            // Its name is made when it runs.
            same.extend(self.written.iter().filter(|test| Some(test.path) == file));
        }
        if same.iter().any(|test| self.is_stashed(test.path)) {
            return;
        }
        let was_inherited = self.earlier(&id).is_some_and(|earlier| earlier.inherited);
        // New set-up changes every test of its file, without making an old failure the task's.
        let is_bystander = was_inherited && self.has_added_failure(report);
        let is_written =
            same.iter().any(Changed::is_written) || file.is_some_and(|file| self.work.is_new(file));
        let failure = Failure {
            file: result.file.clone().or(same.first().map(|test| test.path.to_owned())),
            sign: Sign::Named(result.clone()),
            pins: same.into_iter().map(Pin::from).collect(),
            ..Failure::default()
        };
        if file.is_some_and(|file| !self.is_projects(file)) {
            self.add(id, failure);
        } else if is_written && !is_bystander {
            self.add_written(id, failure);
        } else {
            self.add_found(id, failure, true);
        }
    }

    fn unloaded(&mut self, error: &LoadError, report: &Report) {
        let file = error.file.as_deref();
        let parses = !report
            .errors
            .iter()
            .any(|other| other.cause == Cause::Syntax && other.file == error.file);
        let missing = match &error.cause {
            Cause::MissingName(name) => Some(name),
            Cause::MissingPackage(name) => Some(name).filter(|name| !self.has_package(name)),
            Cause::Syntax | Cause::Other => None,
        };
        if let Some(name) = missing.filter(|_| parses) {
            let naming = self.naming(name, file);
            if !naming.is_empty() {
                return naming.into_iter().for_each(|test| self.add_guess(test, Sign::Unloaded));
            }
        }
        let id = file.unwrap_or("the build").to_owned();
        let failure = Failure { file: error.file.clone(), ..Failure::default() };
        let is_untouched = |file| self.is_projects(file) && !self.work.is_edited(file);
        let is_source = file.is_some_and(|file| self.work.kind(file) == FileKind::Impl);
        let is_uninstalled = matches!(error.cause, Cause::MissingPackage(_));
        if !file.is_some_and(is_untouched) {
            self.add(id, failure);
        } else if is_source && !is_uninstalled && self.before_fix && self.has_only_changed_tests() {
            // Source that was found broken lets no test fail, so its error has to do.
            self.add(id, Failure { role: self.red_or(Role::Later), file: None, ..failure });
        } else {
            self.add_found(id, failure, matches!(error.cause, Cause::MissingName(_)));
        }
    }

    /// A failure with no name is taken for the run's tests, unless another explains it.
    pub(super) fn unnamed(&mut self) {
        let failure = Failure { sign: Sign::Unnamed, ..Failure::default() };
        let id = "the suite".to_owned();
        let is_explained =
            self.tests.failures().any(|(_, it)| it.inherited && it.sign != Sign::Unnamed);
        let needs_red = self.before_fix || !self.tests.has_red(self.tests.present_since());
        let reached = self.written.iter().filter(|test| {
            self.invocation.reaches(self.tests.facts, test.path) && !self.is_stashed(test.path)
        });
        let reached: Vec<Changed> = reached.copied().collect();
        if is_explained || !needs_red || !self.wants_red {
            self.add(id, failure);
        } else if self.written.is_empty() && !self.before_fix && self.has_written_unread_tests() {
            self.add(id, Failure { role: Role::Red, ..failure });
        } else if self.written.is_empty() {
            self.add_found(id, failure, true);
        } else {
            self.add(id, failure);
            for test in reached {
                self.add_guess(test, Sign::Unnamed);
            }
        }
    }

    /// The run's tests that use a missing name: those that spell it, or else all in a file that does.
    fn naming(&self, name: &str, file: Option<&str>) -> Vec<Changed<'a>> {
        let module = path::base_name(name);
        let is_path = name.contains('/');
        let word = if is_path { module.split('.').next() } else { module.rsplit('.').next() };
        let word = word.unwrap_or(module);
        let mut files: Vec<&str> = self.written.iter().map(|test| test.path).collect();
        files.dedup();
        if let Some(file) = file.filter(|file| files.contains(file)) {
            files = vec![file];
        }
        let mut found = Vec::new();
        for path in files.into_iter().filter(|path| !self.is_stashed(path)) {
            let text = self.tests.facts.read(path).unwrap_or_default();
            let spelling = tests_naming(path, &text, word);
            let here = || self.written.iter().filter(|test| test.path == path);
            let known = found.len();
            found.extend(here().filter(|test| spelling.iter().any(|name| name == test.name)));
            let is_imported = spelling.is_empty() && text.contains(word);
            if found.len() == known && is_imported && file.is_none_or(|file| file == path) {
                found.extend(here());
            }
        }
        let is_in_helper = file.is_some_and(|file| {
            self.work.changed().any(|it| it.path == file && it.is_helper() && it.is_written())
        });
        if found.is_empty() && is_in_helper { self.written.clone() } else { found }
    }

    /// Whether the project holds a Python package that the tests could not import.
    fn has_package(&self, name: &str) -> bool {
        let places =
            ["", "src/"].iter().flat_map(|dir| ["", ".py"].map(|end| format!("{dir}{name}{end}")));
        let mut places = places.map(|place| path::join(&self.invocation.dir, &place));
        places.any(|place| self.tests.facts.entry(&place).is_some())
    }

    fn add_guess(&mut self, test: Changed, sign: Sign) {
        let (file, pins) = (Some(test.path.to_owned()), vec![test.into()]);
        self.add_written(test.id(), Failure { sign, file, pins, ..Failure::default() });
    }

    /// A test that the run added or changed.
    fn add_written(&mut self, id: String, mut failure: Failure) {
        if self.wants_red {
            let helpers = self.work.changed().filter(|it| it.is_helper() && it.is_written());
            failure.pins.extend(helpers.map(Pin::from));
        } else if failure.is_added() {
            // Where no test has to fail, a new one is free to change until it is right.
            failure.pins.clear();
        }
        self.add(id, Failure { role: self.red_or(Role::Later), ..failure });
    }

    /// A test that was there before the run.
    fn add_found(&mut self, id: String, failure: Failure, may_be_red: bool) {
        let is_ambient = self.tests.run.is_ambient();
        let (role, inherited) = match self.earlier(&id) {
            _ if is_ambient && may_be_red => (self.red_or(Role::Later), false),
            Some(earlier) if earlier.role == Role::Red => (Role::Red, earlier.inherited),
            earlier if !self.before_fix || is_ambient || self.is_regression(earlier) => {
                earlier.map_or((Role::Later, false), |it| (it.role, it.inherited))
            }
            _ if may_be_red && self.written.is_empty() => (self.red_or(Role::Old), true),
            _ => (Role::Old, true),
        };
        self.add(id, Failure { role, inherited, ..failure });
    }

    fn add(&mut self, id: String, failure: Failure) {
        // Failing again, as it does until the fix is built or installed, keeps its first failure.
        let first = self.earlier(&id).filter(|it| it.role == Role::Red && it.pins == failure.pins);
        let subject = if self.stashed.is_some() { 0 } else { self.work.subject() };
        let failure = Failure {
            dir: self.invocation.dir.clone(),
            filters: self.invocation.selection.filters.clone(),
            subject: first.map_or(subject, |first| first.subject),
            ..failure
        };
        self.failures.insert(id, failure);
    }

    fn red_or(&self, other: Role) -> Role {
        if self.wants_red { Role::Red } else { other }
    }

    fn earlier(&self, id: &str) -> Option<&'a Failure> {
        self.tests.run.failures.get(id).filter(|failure| failure.tree == self.tests.facts.root())
    }

    /// Whether it failed only after a change to settings or assets, which no gate holds back.
    fn is_regression(&self, earlier: Option<&Failure>) -> bool {
        let ran_whole = self.work.ledger.suites.values().any(|suite| suite.flaw.is_none());
        self.stashed.is_none()
            && !self.has_only_changed_tests()
            && earlier.map_or(ran_whole, |earlier| !earlier.inherited)
    }

    /// Whether the run wrote a test file in a language whose tests we cannot tell apart.
    fn has_written_unread_tests(&self) -> bool {
        self.work.changed().next().is_none()
            && self.work.edits().any(|file| self.work.kind(file) == FileKind::Test)
    }

    fn has_only_changed_tests(&self) -> bool {
        self.work
            .edits()
            .all(|file| !matches!(self.work.kind(file), FileKind::Config | FileKind::Asset))
    }

    fn has_added_failure(&self, report: &Report) -> bool {
        let mut added = self.written.iter().filter(|test| test.history.base.is_none());
        added.any(|test| report.named(Status::Failed).any(|it| it.is_in(test.path, test.name)))
    }

    /// A scratch file, or one outside the project, is no part of the suite.
    fn is_projects(&self, file: &str) -> bool {
        names::is_inside(file)
            && self.work.kind(file) != FileKind::Ignore
            && !self.tests.facts.git_ignores(file, true)
    }

    fn is_stashed(&self, file: &str) -> bool {
        let holds = |outer: &String| outer.is_empty() || path::below(outer, file).is_some();
        self.stashed.is_some_and(|paths| {
            (paths.is_empty() || paths.iter().any(holds)) && !self.work.is_new(file)
        })
    }
}
