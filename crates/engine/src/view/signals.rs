//! Signs that a run has outgrown its preset.

use super::{Purpose, View};
use crate::run::{FULL, OUTGROWN};
use crate::{Escalation, Gap, Run, Value};

impl View<'_> {
    /// The first escalation that is called for, and that no person has turned down.
    pub(crate) fn raised_signal(self, run: &Run, outer: Purpose) -> Option<Escalation> {
        let shortcut = run.shortcut.as_ref().filter(|it| it.preset != FULL)?;
        let decide = |condition: &String| self.decide(condition, outer.within(0)).ok();
        let is_raised = |way: &Escalation| {
            let preset = run.workflow.presets.iter().find(|it| it.name == shortcut.preset);
            let reasons = preset.map_or(&[][..], |preset| &preset.when);
            run.variables.get(&way.signal).is_some_and(|it| it.value == Value::Bool(true))
                || way.when.as_ref().and_then(decide) == Some(true)
                || (way.signal == OUTGROWN
                    && run.is_in_progress()
                    && !reasons.is_empty()
                    && reasons.iter().all(|reason| decide(reason) == Some(false)))
        };
        run.escalations()
            .into_iter()
            .find(|it| !shortcut.declined.contains(&it.signal) && is_raised(it))
    }

    /// A raised signal holds the run until a person has decided.
    pub(crate) fn escalation_gap(self, run: &Run, outer: Purpose) -> Option<Gap> {
        let Escalation { from, to, signal, when, .. } = self.raised_signal(run, outer)?;
        let condition = when.map(|it| format!(", as `{it}`")).unwrap_or_default();
        Some(Gap {
            why: format!("the work has outgrown the {from} preset ({signal}{condition})"),
            next: format!(
                "ask the user to send `chainward escalate` to move to {to}, or `chainward escalate --stay`"
            ),
            approval: None,
            needs_person: true,
        })
    }
}
