//! What an agent needs to know to go on with a run.

use serde::Serialize;

use super::gates::Layer;
use super::{Occasion, Purpose, View};
use crate::text::{brief, list, sentence};
use crate::{Action, Evidence, Gap, Gate, Run, Step, StepState};

/// Upstream summaries are cut to these, which keeps a briefing under 300 tokens.
const MOST_SUMMARIES: usize = 3;
const SUMMARY_LENGTH: usize = 90;

/// What lies before a run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Outlook {
    /// How to load the step's skill, if it is installed and not loaded.
    pub load: Option<String>,
    /// What to do in the step.
    pub instructions: Option<String>,
    /// What is missing before the run can move on.
    pub missing: Vec<String>,
    /// The moves that would get it.
    pub next: Vec<String>,
    /// Each closed gate of the run, in words.
    pub closed: Vec<String>,
}

impl View<'_> {
    pub(crate) fn outlook(self, run: &Run) -> Outlook {
        let Some(step) = run.step() else { return Outlook::default() };
        let skill = step.skill.clone().map(Evidence::Skill);
        let load = skill.and_then(|it| self.check(&it, Purpose::step(0)).gap()).map(|gap| gap.next);
        let mut gaps = self.leftovers();
        gaps.extend(self.present_gaps(run, Occasion::Evidence));
        if gaps.is_empty() {
            let next = "nothing; the run completes when you finish".to_owned();
            gaps.push(Gap { next, ..Gap::default() });
        }
        let closed = self
            .gates()
            .filter(|(layer, gate)| *layer == Layer::Run && self.is_closed(*layer, gate));
        let texts =
            |part: fn(&Gap) -> String| gaps.iter().map(part).filter(|it| !it.is_empty()).collect();
        Outlook {
            load,
            instructions: step.instructions.clone().filter(|_| !run.is_at_end()),
            missing: texts(|gap| gap.why.clone()),
            next: texts(|gap| match &gap.approval {
                Some((what, _)) if gap.next.is_empty() => {
                    format!("run `chainward advance` to ask for the approval of \"{what}\"")
                }
                _ => gap.next.clone(),
            }),
            closed: closed.filter_map(|(_, gate)| describe(gate)).collect(),
        }
    }

    /// The run, the step, what is closed and what earlier steps left, in a few short lines.
    pub(crate) fn briefing(self, run: &Run) -> String {
        let outlook = self.outlook(run);
        let taken = || run.steps().filter(|(_, progress)| progress.state != StepState::Skipped);
        let mut heading = format!("chainward: {} run {}", brief(&run.workflow.name, 40), run.id);
        if !run.task.is_empty() {
            heading = format!("{heading} (\"{}\")", brief(&run.task, 60));
        }
        let mut lines = vec![match run.step() {
            Some(_) if run.is_at_end() => format!("{heading}: every step is done."),
            Some(step) => {
                let number = taken().position(|(it, _)| it.id == step.id).unwrap_or_default() + 1;
                format!("{heading}, step {number} of {}: {}.", taken().count(), brief(&step.id, 40))
            }
            None => return format!("{heading} is {}.", run.state),
        }];
        lines.extend(outlook.instructions.map(|it| sentence(&brief(&it, 220))));
        let terms = run.step().filter(|_| !run.is_at_end()).map(Step::terms).unwrap_or_default();
        if !terms.is_empty() {
            lines.push(sentence(&format!("Terms: {}", brief(&terms.join("; "), 240))));
        }
        if !outlook.closed.is_empty() {
            let label = if run.is_strict() { "Closed" } else { "Advised against" };
            lines.push(sentence(&format!("{label}: {}", brief(&outlook.closed.join("; "), 160))));
        }
        let done = taken().filter(|(_, progress)| progress.state == StepState::Done);
        let summaries: Vec<_> = done
            .filter_map(|(step, progress)| {
                let note = &progress.note;
                let summary = note.summary.as_deref().map(|it| brief(it, SUMMARY_LENGTH));
                let parts: Vec<_> = summary
                    .into_iter()
                    .chain(note.output_path.iter().map(|it| format!("({})", brief(it, 40))))
                    .collect();
                (!parts.is_empty()).then(|| format!("{}: {}", brief(&step.id, 24), parts.join(" ")))
            })
            .collect();
        if !summaries.is_empty() {
            let latest = &summaries[summaries.len().saturating_sub(MOST_SUMMARIES)..];
            lines.push(sentence(&format!("Earlier: {}", latest.join("; "))));
        }
        lines.push(sentence(&format!("Next: {}", brief(&outlook.next.join("; "), 240))));
        lines.join("\n")
    }
}

/// "writing impl files until a test fails".
fn describe(gate: &Gate) -> Option<String> {
    let case = gate.cases.iter().find(|case| case.action != Action::Allow)?;
    let subject = case.selector.to_string().replace("impl files", "source files");
    Some(match list(gate.until.iter().map(Evidence::to_string)) {
        until if until.is_empty() && case.action == Action::Ask => {
            format!("{subject} without approval")
        }
        until if until.is_empty() => subject,
        until => format!("{subject} until {until}"),
    })
}
