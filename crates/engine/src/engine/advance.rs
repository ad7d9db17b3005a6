//! The agent says that a step is done.

use super::{Engine, Refusal};
use crate::text::{brief, list, sentence};
use crate::view::{Occasion, Standing};
use crate::{Basis, Evidence, Gap, Note, RunEvent};

impl Engine<'_> {
    /// The id of the step that a run is in.
    pub fn present_step(&self, id: &str) -> Result<String, Refusal> {
        Ok(self.unfinished(id)?.step().map(|step| step.id.clone()).unwrap_or_default())
    }

    /// Ends the step with the id `step`, if the run is still in it, and completes the run if that
    /// was its last. The note goes on the bus.
    pub fn advance(
        &mut self,
        id: &str,
        step: &str,
        note: Note,
        claims: &[String],
    ) -> Result<(), Refusal> {
        self.require_sound_config()?;
        for claim in claims {
            let what = self.claim_of(id, claim)?;
            self.record_run(id, RunEvent::Claimed(what));
        }
        if note != Note::default() {
            self.note(id, step, note)?;
        }
        let position = |engine: &Self| {
            let run = engine.state.run(id)?;
            Some((run.step()?.id.clone(), run.progress.get(run.current)?.entered))
        };
        let before = position(self).filter(|(present, _)| present == step);
        self.observe();
        self.settle_strays();
        // A check may have ended the step already, and the word was not meant for the next one.
        self.settle(id, if before.is_some() { Occasion::Advance } else { Occasion::Evidence });
        let has_moved = position(self) != before;
        if has_moved || self.complete_if_done(id) {
            return Ok(());
        }
        self.advance_without_evidence(id)
    }

    fn advance_without_evidence(&mut self, id: &str) -> Result<(), Refusal> {
        let run = self.unfinished(id)?;
        let view = self.view_of(run);
        let mut gaps = view.present_gaps(run, Occasion::Advance);
        gaps.extend(view.leftovers().into_iter().filter(|_| run.is_at_end()));
        let lacks_evidence =
            run.is_at_end() || matches!(view.standing(run, Occasion::Advance), Standing::Waits(_));
        let may_pass = !run.is_strict()
            && lacks_evidence
            && !gaps.iter().any(|gap| gap.needs_person)
            && view.stray_gap().is_none();
        let (is_at_end, step) =
            (run.is_at_end(), run.step().map(|step| step.id.clone()).unwrap_or_default());
        if may_pass && (is_at_end || self.end_step(id, Basis::Claimed)) {
            let why = list(gaps.iter().map(|gap| &gap.why));
            self.verdict
                .tell_agent(sentence(&format!("warning: {step} ends as claimed, although {why}")));
            self.settle(id, Occasion::Evidence);
            if is_at_end {
                self.complete(id);
            } else if self.present_step(id)? == step {
                self.complete_if_done(id);
            }
            return Ok(());
        }
        let gaps: Vec<_> =
            gaps.into_iter().map(|gap| self.offer(gap, Some(id.to_owned()))).collect();
        let heading = if is_at_end {
            "the run cannot complete yet.".to_owned()
        } else {
            format!("the step {step} cannot end yet.")
        };
        Err(Refusal([vec![heading], Gap::explain(&gaps)].concat().join("\n")))
    }

    /// The claim of the workflow that a text names, whole or by a start that only one has.
    fn claim_of(&self, id: &str, text: &str) -> Result<String, Refusal> {
        let run = self.unfinished(id)?;
        let due = self.view_of(run).due(run, false);
        let claims = due
            .iter()
            .filter_map(|it| if let Evidence::Claim(what) = it { Some(what) } else { None });
        let (exact, partial): (Vec<_>, Vec<_>) = claims
            .clone()
            .filter(|what| what.starts_with(text) && !text.is_empty())
            .partition(|what| *what == text);
        match (exact.first(), partial.as_slice()) {
            (Some(what), _) | (None, [what]) => Ok((*what).clone()),
            _ => Err(Refusal(match list(claims.map(|what| format!("\"{what}\""))) {
                known if known.is_empty() => "this step has nothing to claim".to_owned(),
                known => format!(
                    "\"{}\" is not a claim of this step, which has {known}",
                    brief(text, 80)
                ),
            })),
        }
    }
}
