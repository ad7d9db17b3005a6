//! The way that a run has gone through its workflow.

use super::Graph;
use crate::{Run, StepProgress, StepState, brief};

/// The picture stands beside a table that has the whole text, so it can be narrow.
const MOST_CHARACTERS: usize = 24;

impl Graph {
    /// A run's steps, each with how it stands, and with the arrows that it followed marked.
    pub fn of_run(run: &Run) -> Self {
        let mut graph = Self::of_steps(&run.workflow, run.step().map(|step| step.id.as_str()));
        for (node, (step, progress)) in graph.nodes.iter_mut().zip(run.steps()) {
            node.label = brief(&super::one_line(&step.id), MOST_CHARACTERS);
            node.details = vec![standing(progress)];
            node.state = Some(progress.state);
        }
        for (to, progress) in run.progress.iter().enumerate() {
            for (from, times) in &progress.came_from {
                let way = run.workflow.position(from).and_then(|from| graph.way(from, to));
                way.into_iter().flatten().for_each(|edge| graph.edges[edge].taken += times);
            }
        }
        for edge in &mut graph.edges {
            let condition = edge.label.as_ref().map(|label| brief(label, MOST_CHARACTERS));
            let times = (edge.taken > 1).then(|| format!("×{}", edge.taken));
            edge.label = condition.into_iter().chain(times).reduce(|a, b| format!("{a} {b}"));
        }
        graph
    }

    /// The fewest edges from one step to another, passing only through steps that were left out.
    fn way(&self, from: usize, to: usize) -> Option<Vec<usize>> {
        let mut ways = vec![(from, Vec::new())];
        let mut next = 0;
        while let Some((node, way)) = ways.get(next).cloned() {
            for (index, edge) in self.edges.iter().enumerate().filter(|(_, it)| it.from == node) {
                let way = [&way[..], &[index]].concat();
                if edge.to == to {
                    return Some(way);
                }
                let is_left_out = self.nodes[edge.to].state == Some(StepState::Skipped);
                if is_left_out && ways.iter().all(|(seen, _)| *seen != edge.to) {
                    ways.push((edge.to, way));
                }
            }
            next += 1;
        }
        None
    }
}

fn standing(progress: &StepProgress) -> String {
    match progress.basis {
        Some(basis) => format!("{}, {basis}", progress.state),
        None => progress.state.to_string(),
    }
}
