//! The preset that a run is on.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Moment, Run, StepProgress, StepState, Topic};
use crate::{Escalation, Workflow};

/// The name of the way that leaves nothing out.
pub(crate) const FULL: &str = "full";

/// The signal of a preset that has no escalation of its own with a condition. It is raised when
/// none of the preset's conditions holds any more.
pub(crate) const OUTGROWN: &str = "conditions_unmet";

/// The way that was chosen through a workflow with presets.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Shortcut {
    pub(crate) preset: String,
    /// The workflow that the run started in, which a preset may have replaced.
    pub(crate) base: String,
    /// The steps that are left out for its sake.
    pub(crate) skipped: Vec<String>,
    /// The signals that a person has turned down.
    pub(crate) declined: BTreeSet<String>,
}

/// A move to another preset.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reroute {
    /// The preset's name, or `full`.
    pub preset: String,
    /// The ids of the steps that it leaves out.
    pub skipped: Vec<String>,
    /// The workflow to follow from here on, if that is another.
    pub workflow: Option<Workflow>,
}

impl Run {
    /// The name of its preset, or `full`.
    pub fn preset(&self) -> &str {
        self.shortcut.as_ref().map_or(FULL, |shortcut| &shortcut.preset)
    }

    /// The ways up from its preset.
    pub(crate) fn escalations(&self) -> Vec<Escalation> {
        let own = self.workflow.escalations.iter().filter(|way| way.from == self.preset());
        let mut ways: Vec<_> = own.cloned().collect();
        if ways.iter().all(|way| way.when.is_none()) {
            ways.push(Escalation {
                from: self.preset().to_owned(),
                to: ways.first().map_or(FULL, |way| &way.to).to_owned(),
                signal: OUTGROWN.to_owned(),
                ..Escalation::default()
            });
        }
        ways
    }

    /// The run goes back to the first step that it now owes. Its evidence stands.
    pub(super) fn reroute(&mut self, reroute: &Reroute, now: Moment) {
        let old = self.shortcut.take();
        let base = old.as_ref().map_or(&self.workflow.name, |it| &it.base).clone();
        let mut owed = Vec::new();
        if let Some(workflow) = &reroute.workflow {
            let known = |id| self.steps().find(|(step, _)| step.id == id).map(|it| it.1.clone());
            let carried = workflow.steps.iter().map(|step| known(&*step.id).unwrap_or_default());
            let progress = carried.collect();
            (self.progress, self.workflow, self.current) = (progress, workflow.clone(), 0);
            owed.push(self.progress.iter().position(|it| it.state != StepState::Done).unwrap_or(0));
        }
        let was_skipped = old.map(|it| it.skipped).unwrap_or_default();
        let mut skipped = Vec::new();
        for (at, (step, progress)) in self.workflow.steps.iter().zip(&mut self.progress).enumerate()
        {
            let is_ours = progress.state == StepState::Skipped && was_skipped.contains(&step.id);
            let is_open = matches!(progress.state, StepState::Pending | StepState::Running);
            if reroute.skipped.contains(&step.id) && (is_ours || is_open) {
                progress.state = StepState::Skipped;
                skipped.push(step.id.clone());
            } else if is_ours {
                progress.state = StepState::Pending;
                owed.extend((at <= self.current || self.at_end).then_some(at));
            }
        }
        if let Some(&first) = owed.iter().min() {
            let later = self.progress.iter_mut().skip(first);
            for progress in later.filter(|it| it.state != StepState::Skipped) {
                let StepProgress { note, files, since, .. } = std::mem::take(progress);
                *progress = StepProgress { note, files, since, ..StepProgress::default() };
            }
            // A step with no evidence of its own must not end at once, on that of work already done.
            for &at in owed.iter().filter(|at| self.workflow.steps[**at].done.is_empty()) {
                self.progress[at].since = now.tick;
            }
            (self.current, self.at_end) = (first, false);
        }
        let preset = reroute.preset.clone();
        self.tell(now, Topic::Run, format!("took the {preset} way"));
        self.shortcut = Some(Shortcut { preset, base, skipped, declined: BTreeSet::new() });
    }

    pub(super) fn stay(&mut self, signal: &str, now: Moment) {
        if let Some(shortcut) = &mut self.shortcut {
            shortcut.declined.insert(signal.to_owned());
        }
        self.tell(now, Topic::Approval, format!("stays on {} despite {signal}", self.preset()));
        self.gain_evidence(now);
    }
}
