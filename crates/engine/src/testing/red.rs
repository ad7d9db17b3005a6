//! Whether a test has failed for the task, and if not, what would get there.

use chainward_runners::Suite;

use super::Tests;
use super::check::gap;
use super::failure::Role;
use super::suites::command_for;
use crate::Gap;

impl Tests<'_> {
    /// Until the fix begins a red test must stand as it failed. From then on, the pass asks for that.
    pub(super) fn has_red(&self, since: u64) -> bool {
        let work = self.work();
        let mut red = self.failures().filter(|(_, it)| it.role == Role::Red && it.tick > since);
        red.any(|(_, failure)| {
            let is_outdated = || failure.inherited && work.written_tests().next().is_some();
            work.has_changed_source()
                || failure.tampering(work).is_none()
                    && (failure.passed_on.is_some() || !is_outdated())
        })
    }

    /// Whether an edit of a test could still take the red away.
    pub(crate) fn awaits_fix(&self) -> bool {
        self.failures().any(|(_, it)| it.role == Role::Red) && !self.work().has_changed_source()
    }

    pub(super) fn lack_of_red(&self, suites: &[Suite]) -> Gap {
        let work = self.work();
        let run = match suites {
            [suite] => format!("run `{}`", command_for(suite)),
            _ => "run the package's tests".to_owned(),
        };
        let mut red = self.failures().filter(|(_, failure)| failure.role == Role::Red);
        if let Some((id, what)) = red.find_map(|(id, it)| Some((id, it.tampering(work)?))) {
            let why = format!("{id} was {what} after it failed");
            return gap(why, format!("{run} and see it fail again"));
        }
        let why = work.ledger.shortfall.clone().unwrap_or("no test has failed yet".to_owned());
        let next = if work.has_changed_source() {
            format!(
                "set your change to the source aside, {run} to see a test for it fail, then restore it"
            )
        } else if work.written_tests().next().is_none() {
            format!("write a test for the wanted behaviour, then {run} and see it fail")
        } else if work.ledger.shortfall.is_some() {
            format!("make your test ask for the wanted behaviour, then {run} and see it fail")
        } else {
            format!("{run} and see your test fail")
        };
        gap(why, next)
    }
}
