//! Keeps a `comet-five-phase-overlay` run and its change's state file in step.

use super::Engine;
use crate::comet::CHANGE;
use crate::{Basis, CometFile, Record, RunEvent, StepState, Value};

impl Engine<'_> {
    /// The state files that the records so far make out of date, each with its new content.
    pub fn comet_files(&self) -> Vec<CometFile> {
        let has_moved = |id: &str| {
            self.records.iter().any(|record| {
                matches!(record, Record::Run(run, RunEvent::Entered(_) | RunEvent::Rerouted(_) | RunEvent::ReachedEnd | RunEvent::Ended(..)) if run == id)
            })
        };
        let moved = self.state.runs().filter(|run| has_moved(&run.id));
        moved.filter_map(|run| CometFile::update(run, self.facts)).collect()
    }

    /// Remembers which change a run is about, as soon as that can be told.
    pub(super) fn pin_change(&mut self, id: &str) -> Option<CometFile> {
        let run = self.state.run(id)?;
        let file = CometFile::of(run, self.facts)?;
        if !run.variables.contains_key(CHANGE) {
            let change = Value::Text(file.change().to_owned());
            self.record_run(id, RunEvent::Set(CHANGE.to_owned(), change, Basis::Claimed));
        }
        Some(file)
    }

    /// Leaves out the steps before the phase that the change has reached.
    pub(super) fn take_up_phase(&mut self, id: &str, file: &CometFile) {
        let Some(run) = self.state.run(id) else { return };
        let reached = file.get("phase").and_then(|phase| run.workflow.position(phase));
        let earlier = run.steps().take(reached.unwrap_or_default());
        let earlier = earlier.filter(|(_, progress)| progress.state == StepState::Pending);
        for step in earlier.map(|(step, _)| step.id.clone()).collect::<Vec<_>>() {
            let (state, basis) = (StepState::Skipped, Basis::Claimed);
            self.record_run(id, RunEvent::Left { step, state, basis });
        }
    }
}
