//! The checks that lie behind a run's present step.

use super::{Purpose, View, Way};
use crate::{Evidence, Run, StepState};

impl View<'_> {
    /// The evidence that `verify` can gather now; with `ahead`, also for what the present step
    /// leads to.
    pub(crate) fn due(self, run: &Run, ahead: bool) -> Vec<Evidence> {
        let workflow = &run.workflow;
        let mut due = Vec::new();
        if let Some(step) = workflow.steps.get(run.current) {
            due.extend_from_slice(&step.done);
            due.extend(
                step.next.iter().flat_map(|it| &it.when).flat_map(|it| self.measured_by(it)),
            );
            if ahead && step.done.is_empty() {
                let later = self.steps_ahead(run, Purpose::default()).into_iter();
                let mut later = later.map(|index| &workflow.steps[index].done);
                due.extend(later.find(|done| !done.is_empty()).into_iter().flatten().cloned());
            }
            if !matches!(self.way(run, run.current), Way::To(_)) {
                let done = run.steps().filter(|(_, progress)| progress.state == StepState::Done);
                let lasting = done.flat_map(|(step, _)| self.leaves(&step.done));
                due.extend(lasting.filter(Evidence::is_perishable).chain(workflow.finish.clone()));
            }
        } else {
            due.extend_from_slice(&workflow.finish);
        }
        self.leaves(&due)
    }

    /// The evidence with names and conditions replaced by the checks behind them.
    pub(crate) fn leaves(self, evidence: &[Evidence]) -> Vec<Evidence> {
        let mut all = evidence.to_vec();
        let mut next = 0;
        while let Some(piece) = all.get(next) {
            let inner = match piece {
                Evidence::If(condition) => self.measured_by(condition),
                Evidence::Capability(name) => self
                    .run
                    .and_then(|run| run.workflow.checks.get(name))
                    .cloned()
                    .unwrap_or_default(),
                _ => Vec::new(),
            };
            for piece in inner {
                if !all.contains(&piece) {
                    all.push(piece);
                }
            }
            next += 1;
        }
        all
    }
}
