//! What an agent needs to know to go on with a run.

use serde::Serialize;

use super::gates::Layer;
use super::{Occasion, Purpose, View};
use crate::text::{list, sentence};
use crate::tokens::{count, fit, share};
use crate::{Action, Evidence, Gap, Gate, Note, Run, Step, StepProgress, StepState};

/// The tokens that a briefing may take, and some of its parts. The others share what is left.
const WHOLE: usize = 280;
const NAME: usize = 12;
const TASK: usize = 20;
const NEXT: usize = 65;
/// The notes get at least this, which holds one of them and the frame of their line.
const NOTES: usize = LEAST_NOTE + EARLIER;
const LEAST_NOTE: usize = 30;
const EARLIER: usize = 10;

const IN_FULL: &str = "In full: `chainward handoff`.";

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
        let (_, _, gates) = self.layers(false);
        let closed = gates.iter().filter(|gate| self.is_closed(Layer::Run, gate));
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
            closed: closed.filter_map(describe).collect(),
        }
    }

    /// The run, the step, what is closed and what earlier steps left, in a few short lines.
    pub(crate) fn briefing(self, run: &Run) -> String {
        let outlook = self.outlook(run);
        let taken = || run.steps().filter(|(_, progress)| progress.state != StepState::Skipped);
        let mut heading = format!("chainward: {} run {}", fit(&run.workflow.name, NAME), run.id);
        if !run.task.is_empty() {
            heading = format!("{heading} (\"{}\")", fit(&run.task, TASK));
        }
        let mut lines = vec![match run.step() {
            Some(_) if run.is_at_end() => format!("{heading}: every step is done."),
            Some(step) => {
                let number = taken().position(|(it, _)| it.id == step.id).unwrap_or_default() + 1;
                format!("{heading}, step {number} of {}: {}.", taken().count(), fit(&step.id, NAME))
            }
            None => return format!("{heading} is {}.", run.state),
        }];
        let next = sentence(&format!("Next: {}", fit(&outlook.next.join("; "), NEXT)));
        let left = |lines: &[String]| {
            WHOLE.saturating_sub(count(&lines.join("\n")) + count(&next) + count(IN_FULL))
        };
        let terms = run.step().filter(|_| !run.is_at_end()).map(Step::terms).unwrap_or_default();
        let closed = if run.is_strict() { "Closed: " } else { "Advised against: " };
        let parts = [
            outlook.instructions,
            (!terms.is_empty()).then(|| format!("Terms: {}", terms.join("; "))),
            (!outlook.closed.is_empty()).then(|| format!("{closed}{}", outlook.closed.join("; "))),
        ];
        let for_notes = earlier(run, NOTES).map_or(0, |_| NOTES);
        let room = left(&lines).saturating_sub(for_notes + 2 * parts.len());
        let parts: Vec<_> = parts.into_iter().flatten().collect();
        lines.extend(share(&parts, room).iter().map(|part| sentence(part)));
        lines.extend(earlier(run, left(&lines)));
        let is_cut = lines[1..].iter().any(|line| line.contains('…'));
        lines.push(next);
        lines.extend(is_cut.then(|| IN_FULL.to_owned()));
        lines.join("\n")
    }
}

/// What a session with no run is told of the unfinished ones, newest first.
pub(crate) fn offer(runs: &[&Run]) -> Option<String> {
    let describe = |run: &&Run| {
        let step = run.step().map(|it| format!(" at {}", fit(&it.id, NAME))).unwrap_or_default();
        format!(
            "{} ({}{step}, \"{}\")",
            run.id,
            fit(&run.workflow.name, NAME),
            fit(&run.task, TASK)
        )
    };
    let offer = format!(
        "chainward: unfinished runs: {}. If the user wants to go on with one, run `chainward resume ID`.",
        list(runs.iter().map(describe))
    );
    match runs {
        [] => None,
        [run] => Some(match earlier(run, WHOLE.saturating_sub(count(&offer))) {
            Some(earlier) => format!("{offer}\n{earlier}"),
            None => offer,
        }),
        _ => Some(offer),
    }
}

/// The latest notes that fit into this many tokens. A step that sent the work back is among them,
/// although it is no longer done, because it says why.
fn earlier(run: &Run, tokens: usize) -> Option<String> {
    let has_note = |it: &StepProgress| it.note.summary.is_some() || it.note.output_path.is_some();
    let mut noted: Vec<_> =
        run.steps().filter(|(_, it)| it.state != StepState::Skipped && has_note(it)).collect();
    noted.sort_by_key(|(_, progress)| progress.entered);
    let mut left = tokens.saturating_sub(EARLIER);
    let mut shown = Vec::new();
    for (waiting, (step, progress)) in noted.iter().enumerate().rev() {
        if left < LEAST_NOTE {
            shown.push("…".to_owned());
            break;
        }
        let own = (left / (waiting + 1)).max(LEAST_NOTE);
        let name = fit(&step.id, own / 3);
        let note = format!("{name}: {}", gist(&progress.note, own - count(&name) - 2));
        left = left.saturating_sub(count(&note) + 1);
        shown.push(note);
    }
    shown.reverse();
    (!shown.is_empty()).then(|| sentence(&format!("Earlier: {}", shown.join("; "))))
}

/// A note in this many tokens. Part of a path is of no use, so a long one gives way to the summary.
fn gist(Note { summary, output_path, .. }: &Note, tokens: usize) -> String {
    let summary = summary.as_deref().unwrap_or_default();
    let path = output_path.as_ref().map(|it| format!(" ({})", fit(it, tokens))).unwrap_or_default();
    let room = tokens.saturating_sub(count(&path));
    if room >= count(summary).min(tokens / 3) {
        fit(&(fit(summary, room) + &path), tokens)
    } else {
        fit(&format!("{summary} …"), tokens)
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
