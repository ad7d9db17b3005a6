//! Moves a run from step to step, as far as its evidence reaches.

use super::Engine;
use crate::view::{ANSWER, Occasion, Standing, Way};
use crate::{Basis, Evidence, Run, RunEvent, RunState, StepState, condition};

impl Engine<'_> {
    pub(super) fn settle_own_run(&mut self) {
        if let Some(id) = self.own_run_id() {
            self.settle(&id, Occasion::Evidence);
        }
    }

    /// Ends every step that may end. An `Advance` speaks for the present step only.
    pub(super) fn settle(&mut self, id: &str, mut occasion: Occasion) {
        while let Some(run) = self
            .state
            .run(id)
            .filter(|run| run.step().is_some() && !run.needs_person && !run.is_at_end())
        {
            let view = self.view_of(run);
            let has_moved = match run.progress[run.current].state {
                StepState::Pending => self.follow(id, &Way::To(run.current)),
                StepState::Running => match view.terse().standing(run, occasion) {
                    Standing::Ends(basis) => self.end_step(id, basis),
                    Standing::Waits(_) => false,
                },
                StepState::Done | StepState::Skipped => {
                    let way = view.past_skipped(run, view.way(run, run.current));
                    self.follow(id, &way)
                }
            };
            if !has_moved {
                break;
            }
            if occasion == Occasion::Advance {
                occasion = Occasion::Evidence;
            }
        }
        self.announce_signal(id);
    }

    /// Ends the present step and goes where it leads, unless that is undecided or one loop too many.
    pub(super) fn end_step(&mut self, id: &str, basis: Basis) -> bool {
        let Some(run) = self.state.run(id) else { return false };
        let step = run.workflow.steps[run.current].id.clone();
        let view = self.view_of(run);
        let way = view.past_skipped(run, view.way(run, run.current));
        match way {
            Way::Held(_) => false,
            Way::To(next) if is_out_of_retries(run, next) => {
                let (target, returns) = (&run.workflow.steps[next].id, run.workflow.retry_limit());
                let why = format!(
                    "the work has gone back to {target} {returns} times, so a person takes over"
                );
                self.record_run(id, RunEvent::Blocked { why, needs_person: true });
                false
            }
            Way::To(_) | Way::End => {
                self.record_run(id, RunEvent::Left { step, state: StepState::Done, basis });
                self.follow(id, &way)
            }
        }
    }

    /// Enters the step that a way leads to.
    fn follow(&mut self, id: &str, way: &Way) -> bool {
        let Some(run) = self.state.run(id) else { return false };
        let &Way::To(index) = way else {
            self.record_run(id, RunEvent::ReachedEnd);
            return true;
        };
        let (step, spent) = (run.workflow.steps[index].id.clone(), spent_variables(run, index));
        if !spent.is_empty() {
            self.record_run(id, RunEvent::Unset(spent));
        }
        self.record_run(id, RunEvent::Entered(step));
        self.pin_change(id);
        true
    }

    /// Completes a run that is at its end with nothing missing.
    pub(super) fn complete_if_done(&mut self, id: &str) -> bool {
        let Some(run) = self.state.run(id).filter(|run| run.is_at_end() && !run.is_finished())
        else {
            return false;
        };
        let view = self.view_of(run);
        if !view.leftovers().is_empty() || !view.final_gaps(run).is_empty() {
            return false;
        }
        self.complete(id);
        true
    }

    pub(super) fn complete(&mut self, id: &str) {
        let Some(run) = self.state.run(id) else { return };
        let mut lines = vec![format!("chainward: the {} run {id} is complete.", run.workflow.name)];
        lines.extend(self.view_of(run).tests(run).remarks());
        self.verdict.tell_person(lines.join("\n"));
        self.record_run(id, RunEvent::Ended(RunState::Completed, String::new()));
    }
}

fn is_out_of_retries(run: &Run, index: usize) -> bool {
    let progress = &run.progress[index];
    progress.visits - progress.excused_visits > run.workflow.retry_limit()
}

/// The variables that must be given anew when the step at `index` begins.
fn spent_variables(run: &Run, index: usize) -> Vec<String> {
    let step = &run.workflow.steps[index];
    let mut names: Vec<_> = step.decision.iter().map(|_| ANSWER.to_owned()).collect();
    if run.progress[index].visits > 0 {
        let own = step
            .done
            .iter()
            .filter_map(|it| if let Evidence::If(text) = it { Some(text) } else { None });
        let conditions = step.next.iter().flat_map(|transition| &transition.when).chain(own);
        names.extend(
            conditions.flat_map(|it| condition::variables(it)).filter(|name| name != ANSWER),
        );
    }
    names.retain(|name| run.variables.contains_key(name));
    names
}
