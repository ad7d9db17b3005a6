//! Which files have to be looked at around a call.

use chainward_shell::path;

use super::gates::Layer;
use super::{Purpose, View};
use crate::gate::Subject;
use crate::run::AMBIENT;
use crate::{Action, Evidence, Gate, PathPattern, Selector, Watch};

impl<'a> View<'a> {
    /// What protection, the closed gates and the runs cover.
    pub(crate) fn watches(self) -> Vec<Watch> {
        let mut whole_tree = self.run.is_some() || self.state.run(AMBIENT).is_some();
        let mut globs = Vec::new();
        // Whether a gate is closed may take a look on disk, so ask only where that can add a watch.
        let has_run = whole_tree;
        let adds = |pattern: &PathPattern| {
            !has_run
                || matches!(pattern, PathPattern::Glob(glob) if glob.starts_with("~/") || is_beyond_tree(glob))
        };
        let closed = self.gates(Subject::Write).filter(|(layer, gate)| {
            gate.written_patterns().any(adds) && self.is_closed(*layer, gate)
        });
        for pattern in closed.flat_map(|(_, gate)| gate.written_patterns()) {
            match pattern {
                PathPattern::Glob(glob) => globs.push(match glob.strip_prefix("~/") {
                    Some(rest) => path::join(&path::escape(&self.facts.user().home), rest),
                    None => glob.clone(),
                }),
                PathPattern::Kind(_) | PathPattern::Containing(_) => whole_tree = true,
                PathPattern::Guarded(_) => {}
            }
        }
        if whole_tree {
            globs.retain(|glob| is_beyond_tree(glob));
        }
        globs.sort_unstable();
        globs.dedup();
        let named = (!globs.is_empty()).then_some(Watch::Globs(globs));
        whole_tree.then_some(Watch::Tree).into_iter().chain(named).chain([Watch::Guarded]).collect()
    }

    pub(super) fn closed_write_gates(self) -> impl Iterator<Item = (Layer, &'a Gate)> {
        self.gates(Subject::Write).filter(move |(layer, gate)| {
            gate.written_patterns().next().is_some() && self.is_closed(*layer, gate)
        })
    }

    pub(super) fn is_closed(self, layer: Layer, gate: &Gate) -> bool {
        let (view, purpose) = (self.behind(layer, gate).terse(), Purpose::gate(false));
        gate.until.is_empty() || gate.until.iter().any(|it| view.check(it, purpose).is_missing())
    }

    /// Whether a gate that is always on waits for evidence which only a run can gather.
    pub(crate) fn needs_ambient_run(self) -> bool {
        self.policy.configured
            && self.policy.gates.about(Subject::AwaitedInRun.into()).next().is_some()
    }

    /// The evidence that the run names, and that of the other gates which wait for such a thing.
    pub(crate) fn wanted_evidence(self, awaited: Subject) -> impl Iterator<Item = &'a Evidence> {
        let of_run =
            self.run.into_iter().flat_map(|run| run.workflow.all_evidence().map(|(_, it)| it));
        self.policy.gates.about(awaited.into()).flat_map(|gate| &gate.until).chain(of_run)
    }
}

/// Whether a glob is outside the tree, or names a file outright, which git may ignore.
fn is_beyond_tree(glob: &str) -> bool {
    path::is_absolute(glob) || !glob.contains(['*', '?', '[', '{'])
}

impl Gate {
    /// The files whose writing it acts on.
    fn written_patterns(&self) -> impl Iterator<Item = &PathPattern> {
        self.cases.iter().filter(|case| case.action != Action::Allow).flat_map(|case| {
            match &case.selector {
                Selector::Write(patterns) => patterns.as_slice(),
                _ => &[],
            }
        })
    }
}
