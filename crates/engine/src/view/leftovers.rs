//! What must be cleared away before a commit or a stop: stray changes and marked debug lines.

use super::gates::KnownGaps;
use super::{Ruling, Setting, View};
use crate::effect::{Content, Effect, FileWrite};
use crate::text::list;
use crate::{DEBUG_MARKER, FileKind, Gap, Grant, Location, Mark, Stray};

impl<'a> View<'a> {
    /// What the gates say to a change that has already been made.
    pub(crate) fn judge_seen(
        self,
        location: Location,
        from: Option<Mark>,
        to: Option<Mark>,
    ) -> Ruling {
        let write = FileWrite::new(location, Content::Seen(from, to), self.facts);
        Ruling { hits: self.hits(&Effect::Write(write), Setting::default(), &mut KnownGaps::new()) }
    }

    pub(crate) fn present_mark(self, stray: &Stray) -> Option<Mark> {
        self.facts.bytes(&stray.absolute).map(|bytes| Mark::of(stray.name(), &bytes))
    }

    /// The stray changes that this session has to answer for.
    pub(crate) fn strays(self) -> impl Iterator<Item = &'a Stray> {
        let run = self.run.map(|run| &run.id);
        self.state.strays.iter().filter(move |it| {
            it.session == self.session || (run.is_some() && it.run.as_ref() == run)
        })
    }

    pub(crate) fn stray_gap(self) -> Option<Gap> {
        let names = list(self.strays().map(Stray::name));
        let paths: Vec<_> = self.strays().map(|stray| stray.absolute.clone()).collect();
        let mut next = match self.strays().next()? {
            stray if paths.len() == 1 && stray.original.is_none() => format!("remove {names}"),
            _ => format!("put {names} back as before"),
        };
        if let Some(stray) = self.strays().next().filter(|stray| !stray.taints_tests) {
            let gaps =
                self.judge_seen(stray.location(), stray.original, self.present_mark(stray)).gaps();
            for (_, opening) in gaps.iter().filter(|(_, gap)| !gap.next.is_empty()) {
                next.extend([", or ", &opening.next]);
            }
        }
        Some(Gap {
            why: format!("a call changed {names} behind a closed gate"),
            next,
            approval: Some((format!("keeping the change to {names}"), Grant::Strays(paths))),
            needs_person: false,
        })
    }

    pub(super) fn stray_at(self, write: &FileWrite) -> Option<&'a Stray> {
        self.strays().find(|stray| stray.absolute == write.location.absolute)
    }

    pub(super) fn puts_back(self, write: &FileWrite) -> bool {
        self.stray_at(write).is_some_and(|stray| write.restores(stray.original))
    }

    pub(super) fn only_puts_back<'e>(self, effects: impl Iterator<Item = &'e Effect<'e>>) -> bool {
        let mut writes = effects
            .filter_map(|it| if let Effect::Write(write) = it { Some(write) } else { None })
            .peekable();
        !self.state.strays.is_empty()
            && writes.peek().is_some()
            && writes.all(|write| self.puts_back(write))
    }

    /// What must not be left behind at a commit or a stop.
    pub(crate) fn leftovers(self) -> Vec<Gap> {
        let files = self.ledger().into_iter().flat_map(|ledger| &*ledger.files);
        let has_debug_lines = |mark: Option<Mark>| mark.is_some_and(|it| it.has_debug_lines());
        let marked = files.filter(|(path, file)| {
            file.own
                && has_debug_lines(file.now)
                && !has_debug_lines(file.base)
                && self.policy.kinds.of(path) != FileKind::Docs
        });
        let marked = list(marked.map(|(path, _)| path));
        let debug = (!marked.is_empty()).then(|| Gap {
            why: format!("lines marked {DEBUG_MARKER} remain in {marked}"),
            next: "remove them".to_owned(),
            ..Gap::default()
        });
        self.stray_gap().into_iter().chain(debug).collect()
    }
}
