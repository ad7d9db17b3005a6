//! Where a run stands in its workflow, and where it goes from there.

use super::{ANSWER, Purpose, View};
use crate::finding::Finding;
use crate::text::list;
use crate::{Basis, Evidence, Gap, Run, Step, StepState, TestGoal};

/// Why a run is being looked at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Occasion {
    /// Something was observed.
    Evidence,
    /// The agent says that its work is done.
    Stop,
    /// The agent says that the present step is done.
    Advance,
}

/// Whether a step may end.
pub(crate) enum Standing {
    Ends(Basis),
    Waits(Vec<Gap>),
}

/// What follows a step.
pub(crate) enum Way {
    To(usize),
    End,
    Held(Gap),
}

impl View<'_> {
    /// Whether the present step may end.
    pub(crate) fn standing(self, run: &Run, occasion: Occasion) -> Standing {
        self.standing_within(run, occasion, Purpose::default())
    }

    fn standing_within(self, run: &Run, occasion: Occasion, outer: Purpose) -> Standing {
        if let Some(gap) = self.escalation_gap(run, outer) {
            return Standing::Waits(vec![gap]);
        }
        let (step, progress) = (&run.workflow.steps[run.current], &run.progress[run.current]);
        let purpose = outer.within(progress.since);
        let skill: Vec<_> = step.skill.iter().cloned().map(Evidence::Skill).collect();
        let mut gaps = self.gaps(&skill, purpose);
        let basis = match self.check_all(&step.done, purpose) {
            Finding::Missing(_) => {
                gaps.extend(
                    self.gaps(&step.done, purpose)
                        .into_iter()
                        .filter(|it| !gaps.contains(it))
                        .collect::<Vec<_>>(),
                );
                return Standing::Waits(gaps);
            }
            _ if step.decision.is_some() && !run.variables.contains_key(ANSWER) => {
                gaps.extend(question(step));
                return Standing::Waits(gaps);
            }
            _ if step.decision.is_some() => Basis::Approved,
            Finding::Holds(basis) => basis,
            Finding::Vacuous => {
                let is_finishing = occasion == Occasion::Stop && !step.done.is_empty();
                if occasion != Occasion::Advance && !is_finishing {
                    gaps.extend(self.look_ahead(run, occasion, outer));
                }
                Basis::Claimed
            }
        };
        if gaps.is_empty() { Standing::Ends(basis) } else { Standing::Waits(gaps) }
    }

    /// What keeps a step with no evidence of its own from ending on that of a later one.
    fn look_ahead(self, run: &Run, occasion: Occasion, outer: Purpose) -> Vec<Gap> {
        let entered = stretch_began(run);
        let mut passed_vacuous = false;
        for index in self.steps_ahead(run, outer) {
            let (done, purpose) =
                (&run.workflow.steps[index].done, outer.within(run.progress[index].since));
            let finding = self.check_all(done, purpose);
            if finding == Finding::Vacuous {
                passed_vacuous |= !done.is_empty();
                continue;
            }
            let has_arrived = done
                .iter()
                .find(|it| it.shows_work())
                .is_some_and(|first| self.has_arrived(run, first, outer.within(entered)));
            if has_arrived || (occasion == Occasion::Stop && !finding.is_missing()) {
                return Vec::new();
            }
            let gaps = self.gaps(done, purpose);
            if gaps.is_empty() || gaps.iter().any(|gap| gap.needs_person) {
                break;
            }
            return gaps;
        }
        if occasion == Occasion::Stop && passed_vacuous {
            Vec::new()
        } else {
            vec![unfinished(&run.workflow.steps[run.current])]
        }
    }

    /// A check that passes before anything has changed is a baseline, and no sign of progress.
    fn has_arrived(self, run: &Run, evidence: &Evidence, purpose: Purpose) -> bool {
        let mut evidence = evidence.clone();
        if let Evidence::File { changed, .. } = &mut evidence {
            *changed = true;
        }
        let is_baseline = evidence.is_perishable() && run.edited_files().next().is_none();
        !is_baseline && matches!(self.check(&evidence, purpose), Finding::Holds(_))
    }

    /// The steps that would follow the present one as things stand, up to a decision.
    pub(super) fn steps_ahead(self, run: &Run, purpose: Purpose) -> Vec<usize> {
        let mut ahead = Vec::new();
        let mut at = run.current;
        while let Way::To(next) = self.way_within(run, at, purpose)
            && next != run.current
            && !ahead.contains(&next)
        {
            if run.workflow.steps[next].decision.is_some()
                && run.progress[next].state != StepState::Skipped
            {
                break;
            }
            ahead.push(next);
            at = next;
        }
        ahead.retain(|&index| run.progress[index].state != StepState::Skipped);
        ahead
    }

    /// Where the step at `index` leads.
    pub(crate) fn way(self, run: &Run, index: usize) -> Way {
        self.way_within(run, index, Purpose::default())
    }

    /// Where a way comes out, beyond the steps that are left out. From those it only leads forward.
    pub(crate) fn past_skipped(self, run: &Run, mut way: Way) -> Way {
        while let Way::To(index) = way
            && run.progress[index].state == StepState::Skipped
        {
            way = self.way(run, index);
        }
        way
    }

    fn way_within(self, run: &Run, index: usize, outer: Purpose) -> Way {
        let (workflow, step) = (&run.workflow, &run.workflow.steps[index]);
        let is_skipped = run.progress[index].state == StepState::Skipped;
        let targets = step.next.iter().filter_map(|it| Some((it, workflow.position(&it.to)?)));
        // A step that was left out has no outcome to go back on.
        let mut targets = targets.filter(|(_, to)| !is_skipped || *to > index).peekable();
        let first = targets.peek().map(|(_, to)| *to);
        for (transition, to) in targets {
            match transition.when.as_ref().map_or(Ok(true), |it| self.decide(it, outer.within(0))) {
                Ok(true) => return Way::To(to),
                Err(gap) if !is_skipped => return Way::Held(gap),
                Ok(false) | Err(_) => {}
            }
        }
        match first {
            _ if step.end => Way::End,
            Some(to) if is_skipped => Way::To(to),
            Some(_) => Way::Held(no_way_out(step)),
            None if index + 1 < workflow.steps.len() => Way::To(index + 1),
            None => Way::End,
        }
    }

    /// What has to happen next for the run to get past the step at `index`.
    pub(super) fn on_the_way_to(self, run: &Run, index: usize, purpose: Purpose) -> Finding {
        let (present, awaited) = (&run.workflow.steps[run.current], &run.workflow.steps[index]);
        let is_all_vacuous = !awaited.done.is_empty()
            && awaited.decision.is_none()
            && self.check_all(&awaited.done, purpose.within(0)) == Finding::Vacuous;
        if is_all_vacuous && awaited.done.iter().any(Evidence::shows_work) {
            return Finding::Vacuous;
        }
        // A later step's evidence may be just what the gate holds back, so it is not asked for.
        let occasion = if index == run.current { Occasion::Advance } else { Occasion::Evidence };
        let gap = self.present_gaps_within(run, occasion, purpose).into_iter().next();
        Finding::Missing(gap.unwrap_or_else(|| unfinished(present)))
    }

    /// What keeps the run where it is.
    pub(crate) fn present_gaps(self, run: &Run, occasion: Occasion) -> Vec<Gap> {
        self.present_gaps_within(run, occasion, Purpose::default())
    }

    fn present_gaps_within(self, run: &Run, occasion: Occasion, outer: Purpose) -> Vec<Gap> {
        if run.needs_person {
            let next = "ask the user to send `chainward resume`, or to waive the step".to_owned();
            let why = run.reason.clone().unwrap_or_default();
            return vec![Gap { why, next, approval: None, needs_person: true }];
        }
        if run.is_at_end() {
            return self.final_gaps(run);
        }
        match self.standing_within(run, occasion, outer) {
            Standing::Waits(gaps) => gaps,
            Standing::Ends(_) => match self.way_within(run, run.current, outer) {
                Way::Held(gap) => vec![gap],
                Way::To(_) | Way::End => Vec::new(),
            },
        }
    }

    /// What keeps a run whose steps have all ended from being complete.
    pub(crate) fn final_gaps(self, run: &Run) -> Vec<Gap> {
        let mut gaps = Vec::from_iter(self.escalation_gap(run, Purpose::default()));
        let stale = (0..run.progress.len()).flat_map(|index| self.stale(run, index));
        for gap in stale.chain(self.gaps(&run.workflow.finish, Purpose::default())) {
            if !gaps.contains(&gap) {
                gaps.push(gap);
            }
        }
        gaps
    }

    /// The checks of a step that is done which no longer hold.
    pub(super) fn stale(self, run: &Run, index: usize) -> impl Iterator<Item = Gap> {
        let lasting = |it: &&Evidence| it.is_perishable() || matches!(it, Evidence::File { .. });
        let done = self.leaves(&run.workflow.steps[index].done);
        let is_due = run.progress[index].state == StepState::Done;
        let due: Vec<_> = done.iter().filter(lasting).filter(|_| is_due).cloned().collect();
        self.gaps(&due, Purpose::default()).into_iter()
    }
}

impl Evidence {
    /// Whether a later change of the content voids it.
    pub(crate) fn is_perishable(&self) -> bool {
        matches!(self, Self::Tests(TestGoal::Pass) | Self::Command { exit_code: 0, .. })
    }

    /// Whether it comes of doing a step's work, rather than of preparing for it.
    fn shows_work(&self) -> bool {
        matches!(
            self,
            Self::Tests(_) | Self::Command { .. } | Self::File { .. } | Self::Approval(_)
        )
    }
}

/// When the run came to its present stretch of steps with no evidence. What ends one ends them all.
fn stretch_began(run: &Run) -> u64 {
    let before = run.workflow.steps.iter().zip(&run.progress).take(run.current).rev();
    let stretch = before.filter(|(_, progress)| progress.state != StepState::Skipped).take_while(
        |(step, progress)| {
            step.done.is_empty() && step.decision.is_none() && progress.state == StepState::Done
        },
    );
    let present = &run.progress[run.current];
    stretch.map(|(_, progress)| progress.entered).fold(present.entered, u64::min).max(present.since)
}

fn question(step: &Step) -> Option<Gap> {
    let decision = step.decision.as_ref()?;
    Some(Gap {
        why: format!("a person has to decide \"{}\"", decision.question),
        next: format!(
            "ask the user to send `chainward answer OPTION` ({})",
            decision.options.join(", ")
        ),
        approval: None,
        needs_person: true,
    })
}

fn unfinished(step: &Step) -> Gap {
    Gap {
        why: format!("the step {} is not done", step.id),
        next: "do it, then run `chainward advance \"what you did\"`".to_owned(),
        ..Gap::default()
    }
}

fn no_way_out(step: &Step) -> Gap {
    let conditions = step.next.iter().flat_map(|it| &it.when).map(|when| format!("`{when}`"));
    Gap {
        why: format!("no way out of the step {} applies", step.id),
        next: format!("make one of {} true", list(conditions)),
        ..Gap::default()
    }
}
