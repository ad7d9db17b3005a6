//! The values that conditions see.

use std::collections::BTreeSet;

use super::check::never;
use super::{Purpose, View};
use crate::condition::{self, Undecided};
use crate::finding::Finding;
use crate::{Basis, CometFile, Evidence, FileKind, Gap, Run, TestGoal, Value};

/// The variable that holds a person's latest answer.
pub(crate) const ANSWER: &str = "answer";

/// Folders that hold modules, rather than being one.
const CONTAINERS: [&str; 12] = [
    "app", "apps", "cmd", "crates", "internal", "lib", "libs", "modules", "packages", "pkg",
    "services", "src",
];

impl View<'_> {
    /// Whether a condition is true, or what keeps it from being either.
    pub(crate) fn decide(self, condition: &str, purpose: Purpose) -> Result<bool, Gap> {
        condition::evaluate(condition, |name| self.variable(name, purpose)).map_err(|undecided| {
            let finding = match undecided {
                Undecided::Invalid(why) => never(format!("`{condition}` cannot be decided: {why}")),
                Undecided::Unset(name) if self.is_measured(&name) => Finding::missing(
                    format!("{name} has not been measured on the present content"),
                    "run `chainward verify`",
                ),
                Undecided::Unset(name) => Finding::missing(
                    format!("`{condition}` needs {name}, which is not set"),
                    format!("run `chainward set {name}=VALUE`"),
                ),
            };
            finding.gap().unwrap_or_default()
        })
    }

    pub(super) fn check_condition(self, condition: &str, purpose: Purpose) -> Finding {
        match self.decide(condition, purpose) {
            Ok(true) => {
                let given = condition::variables(condition).into_iter();
                let bases = given.filter(|name| !self.is_measured(name)).map(|name| {
                    let variable = self.run.and_then(|run| run.variables.get(&name));
                    variable.map_or(Basis::Claimed, |variable| variable.basis)
                });
                Finding::Holds(bases.min().unwrap_or(Basis::Observed))
            }
            Ok(false) => Finding::missing(format!("`{condition}` is false"), "make it true"),
            Err(gap) => Finding::Missing(gap),
        }
    }

    /// Whether a variable's value comes from observation, so that `set` cannot give it.
    pub(crate) fn is_measured(self, name: &str) -> bool {
        matches!(name, "file_count" | "tests_pass" | "cross_module_change")
            || self.run.is_some_and(|run| run.workflow.checks.contains_key(name))
    }

    /// The checks that have to run before a condition can be decided.
    pub(super) fn measured_by(self, condition: &str) -> Vec<Evidence> {
        let evidence = |name: String| match name.as_str() {
            "tests_pass" => Some(Evidence::Tests(TestGoal::Pass)),
            _ => {
                self.run?.workflow.checks.contains_key(&name).then_some(Evidence::Capability(name))
            }
        };
        condition::variables(condition).into_iter().filter_map(evidence).collect()
    }

    fn variable(self, name: &str, purpose: Purpose) -> Option<Value> {
        let run = self.run?;
        if let Some(evidence) = run.workflow.checks.get(name) {
            return self.named_check(run, evidence, purpose).map(Value::Bool);
        }
        let kinds = &self.policy.kinds;
        let edited = run.edited_files();
        match name {
            "tests_pass" => self.suite_passes(run).map(Value::Bool),
            "file_count" => {
                let files: BTreeSet<_> =
                    edited.filter(|it| kinds.of(it) != FileKind::Ignore).collect();
                files.len().try_into().ok().map(Value::Int)
            }
            "cross_module_change" => {
                let sources = edited.filter(|it| kinds.of(it) == FileKind::Impl);
                Some(Value::Bool(sources.map(module).collect::<BTreeSet<_>>().len() > 1))
            }
            _ => match run.variables.get(name) {
                Some(variable) => Some(variable.value.clone()),
                None => CometFile::of(run, self.facts)?.variable(name, run),
            },
        }
    }

    fn suite_passes(self, run: &Run) -> Option<bool> {
        let tests = self.tests(run);
        tests
            .pass()
            .or_else(|| (tests.check(TestGoal::Pass, 0) == Finding::Vacuous).then_some(true))
    }

    /// A check that has not run on the present content is neither true nor false.
    fn named_check(self, run: &Run, evidence: &[Evidence], purpose: Purpose) -> Option<bool> {
        let has_run = evidence.iter().all(|piece| match piece {
            Evidence::Command { run: command, .. } => self.fresh_run(command).is_some(),
            Evidence::Tests(TestGoal::Pass) => self.suite_passes(run).is_some(),
            _ => true,
        });
        has_run.then(|| !self.check_all(evidence, purpose).is_missing())
    }
}

/// The path up to its first folder that is no mere container.
fn module(path: &str) -> &str {
    let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
    let containers = folder.split('/').take_while(|name| CONTAINERS.contains(name)).count();
    folder.match_indices('/').nth(containers).map_or(folder, |(end, _)| &folder[..end])
}

#[cfg(test)]
mod tests {
    use super::module;

    #[test]
    fn a_module_is_the_first_folder_below_the_containers() {
        assert_eq!(module("src/cart/tax/rates.py"), "src/cart");
        assert_eq!(module("packages/api/src/index.ts"), "packages/api");
        assert_eq!(module("src/app.py"), "src");
        assert_eq!(module("main.go"), "");
    }
}
