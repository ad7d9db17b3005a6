//! Changes that were made behind a closed gate. They are never undone, only held against the agent.

use std::collections::BTreeSet;

use super::Engine;
use super::observe::Suspect;
use crate::change::content;
use crate::view::View;
use crate::{Action, Change, Gap, Record, Stray};

impl Engine<'_> {
    /// Puts a change that a call has already made to the gates.
    pub(super) fn judge_change(&mut self, change: &Change, suspect: &Suspect) {
        let view = self.view().of_session(&suspect.session, &suspect.context);
        let location = view.location(&change.path);
        if view.strays().any(|stray| stray.absolute == location.absolute) {
            return;
        }
        let ruling = view.judge_seen(location.clone(), change.from, change.to);
        match ruling.action() {
            Action::Allow => {}
            Action::Warn => {
                let gaps: Vec<_> = ruling.gaps().into_iter().map(|(_, gap)| gap).collect();
                if self.verdict.action < Action::Warn {
                    self.verdict.action = Action::Warn;
                    self.verdict.tell_agent(ruling.explain(&gaps));
                }
            }
            Action::Ask | Action::Deny => {
                let stray = Stray {
                    absolute: location.absolute,
                    relative: location.relative,
                    original: change.from,
                    session: suspect.session.clone(),
                    context: suspect.context.clone(),
                    run: view.run.map(|run| run.id.clone()),
                    taints_tests: ruling.hits.iter().any(|hit| hit.concerns_tests),
                };
                self.record(Record::Strayed(stray));
            }
        }
    }

    /// Tells the agent of the strays among these absolute paths.
    pub(super) fn report_strays(&mut self, judged: &BTreeSet<String>) {
        let view = self.view();
        if !view.strays().any(|stray| judged.contains(&stray.absolute)) {
            return;
        }
        let Some(gap) = view.stray_gap() else { return };
        let gap = self.offer(gap, self.own_run_id());
        self.stray_report = Some(format!(
            "chainward: a gated file was changed. Until that is settled, you can neither commit nor finish.\n{}",
            Gap::explain(&[gap]).join("\n")
        ));
    }

    /// Lets go of the strays that are back as they were, or whose gate has opened.
    pub(super) fn settle_strays(&mut self) {
        let is_paused = self.view().is_paused();
        let settled = self.view().strays().filter(|stray| !is_paused && !self.still_stands(stray));
        let paths: Vec<_> = settled.map(|stray| stray.absolute.clone()).collect();
        if !paths.is_empty() {
            self.record(Record::StraysSettled(paths));
        }
    }

    fn still_stands(&self, stray: &Stray) -> bool {
        let now = self.view().present_mark(stray);
        if content(now) == content(stray.original) {
            return false;
        }
        // A skill that the agent has loaded since counts, whichever context made the change.
        let own = self.view();
        let maker = View { run: own.run, ..own.of_session(&stray.session, &stray.context) };
        let [own, maker] =
            [own, maker].map(|view| view.judge_seen(stray.location(), stray.original, now));
        own.action() >= Action::Ask && maker.action() >= Action::Ask
    }
}
