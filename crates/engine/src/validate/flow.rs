//! Steps that cannot be reached, and steps from which the end cannot.

use std::collections::{HashMap, VecDeque};

use super::dependencies::cycles;
use crate::{Problem, Step, Transition, Workflow};

/// The ways between a workflow's steps, by position.
pub(super) struct Flow {
    pub(super) successors: Vec<Vec<usize>>,
    /// The steps at which a run may end.
    exits: Vec<usize>,
}

impl Flow {
    pub(super) fn of(workflow: &Workflow) -> Self {
        let steps = &workflow.steps;
        let positions: HashMap<_, _> =
            steps.iter().enumerate().rev().map(|(at, step)| (&step.id, at)).collect();
        let mut flow = Self { successors: vec![Vec::new(); steps.len()], exits: Vec::new() };
        for (at, step) in steps.iter().enumerate() {
            let following = Some(at + 1).filter(|next| !step.end && *next < steps.len());
            // An unknown target has its own error; taking it for the next step spares a cascade.
            let target = |way: &Transition| positions.get(&way.to).copied().or(following);
            let mut targets: Vec<_> = live(step).iter().map(target).collect();
            if targets.is_empty() || step.end {
                targets.push(following);
            }
            flow.exits.extend(targets.contains(&None).then_some(at));
            flow.successors[at] = targets.into_iter().flatten().collect();
        }
        flow
    }

    /// The steps that a run can get to, nearest first.
    pub(super) fn reachable(&self) -> Vec<usize> {
        spread(&self.successors, (!self.successors.is_empty()).then_some(0))
    }

    fn leading_to_an_end(&self) -> Vec<usize> {
        let mut predecessors = vec![Vec::new(); self.successors.len()];
        for (from, targets) in self.successors.iter().enumerate() {
            for &to in targets {
                predecessors[to].push(from);
            }
        }
        spread(&predecessors, self.exits.iter().copied())
    }
}

pub(super) fn check(workflow: &Workflow, problems: &mut Vec<Problem>) {
    let (steps, flow) = (&workflow.steps, Flow::of(workflow));
    let marked = |positions: Vec<usize>| {
        let mut marks = vec![false; steps.len()];
        for at in positions {
            marks[at] = true;
        }
        marks
    };
    let (reached, ends) = (marked(flow.reachable()), marked(flow.leading_to_an_end()));
    for (at, step) in steps.iter().enumerate() {
        if let Some(shadowed) = step.next.get(live(step).len()) {
            let message = format!("the way to `{}` is never taken", shadowed.to);
            let help = "the one before it has no condition, and the first that applies wins";
            problems.push(Problem::error(&shadowed.source, message).help(help));
        }
        if !reached[at] {
            let problem = Problem::error(&step.source, format!("no way leads to `{}`", step.id));
            problems.push(problem.help("name it in another step's `next`, or remove it"));
        }
    }
    let trapped = (0..steps.len()).filter(|&at| reached[at] && !ends[at]);
    for round in cycles(trapped, |at| flow.successors[at].first().copied()) {
        let ids: Vec<_> = round.iter().chain(&round[..1]).map(|&at| &*steps[at].id).collect();
        let message = format!("a loop with no way out: {}", ids.join(" -> "));
        let help = "add a condition that leads on, or mark a step with `end: true`";
        problems.push(Problem::error(&steps[round[0]].source, message).help(help));
    }
}

/// The transitions up to the first that always applies.
fn live(step: &Step) -> &[Transition] {
    let last = step.next.iter().position(|transition| transition.when.is_none());
    last.map_or(&step.next, |last| &step.next[..=last])
}

fn spread(edges: &[Vec<usize>], starts: impl IntoIterator<Item = usize>) -> Vec<usize> {
    let (mut order, mut seen) = (Vec::new(), vec![false; edges.len()]);
    let mut queue: VecDeque<_> = starts.into_iter().collect();
    while let Some(at) = queue.pop_front() {
        if !std::mem::replace(&mut seen[at], true) {
            order.push(at);
            queue.extend(&edges[at]);
        }
    }
    order
}
