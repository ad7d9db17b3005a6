//! One start of one runner.

use super::Selection;
use crate::outline::Language;
use crate::{Files, Runner, path};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Step {
    pub runner: Option<Runner>,
    /// What identifies it when the runner is unknown.
    pub command: String,
    pub dir: String,
    pub selection: Selection,
    /// Where it looks for tests, defaults included. For Cargo, the folders of its packages.
    pub scope: Vec<String>,
    /// Options that add tests, such as `--all-features`.
    pub additions: Vec<String>,
    pub stops_at_failure: bool,
}

impl Step {
    pub fn reaches(&self, files: &dyn Files, file: &str) -> bool {
        let Some(runner) = self.runner else { return path::is_within(file, &self.dir) };
        let language = match runner {
            Runner::Pytest | Runner::Unittest => Language::Python,
            Runner::Cargo | Runner::Nextest => Language::Rust,
            Runner::Go => Language::Go,
            Runner::Vitest | Runner::Jest | Runner::NodeTest | Runner::Mocha => {
                Language::JavaScript
            }
        };
        Language::of(file) == Some(language) && self.includes(files, file)
    }

    /// Whether everything at `entry`, a file or folder, is in scope.
    fn includes(&self, files: &dyn Files, entry: &str) -> bool {
        let is_inside = |outer: &String| match self.runner {
            Some(Runner::Cargo | Runner::Nextest) => {
                files.nearest(entry, "Cargo.toml").unwrap_or(entry) == outer
            }
            // `./...` stops at the edge of a module.
            Some(Runner::Go) => {
                path::is_within(entry, outer)
                    && files.nearest(entry, "go.mod") == files.nearest(outer, "go.mod")
            }
            _ => path::is_within(entry, outer),
        };
        self.scope.iter().any(is_inside)
    }

    pub fn is_covered_by(&self, files: &dyn Files, steps: &[Self]) -> bool {
        let mut able = steps.iter().filter(|step| step.selects_no_less_than(self));
        let Some(runner) = self.runner else {
            return able.any(|step| {
                step.runner.is_none() && (&step.command, &step.dir) == (&self.command, &self.dir)
            });
        };
        let able: Vec<&Self> =
            able.filter(|step| step.runner.is_some_and(|own| own.stands_in_for(runner))).collect();
        let is_included = |entry: &str| able.iter().any(|step| step.includes(files, entry));
        let holds_every_test = |wanted: &str| {
            let mut found = false;
            let all = files.all_tests(path::before_glob(wanted), runner, |file| {
                let is_wanted = path::is_within(file, wanted);
                found |= is_wanted;
                !is_wanted || is_included(file)
            });
            all && found
        };
        !able.is_empty()
            && self.scope.iter().all(|wanted| is_included(wanted) || holds_every_test(wanted))
    }

    fn selects_no_less_than(&self, other: &Self) -> bool {
        let adds = |wanted: &String| {
            self.additions.iter().any(|own| {
                own == wanted || (own == "--all-features" && wanted.starts_with("--features"))
            })
        };
        self.selection.filters.iter().all(|filter| other.selection.filters.contains(filter))
            && other.additions.iter().all(adds)
    }
}
