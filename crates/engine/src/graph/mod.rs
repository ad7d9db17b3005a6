//! Pictures of a workflow.

mod notations;
mod path;
mod svg;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use crate::{Resolution, Step, StepState, Workflow};

/// Boxes and arrows, ready to be written in any notation. No text in it has a control character.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    title: String,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Node {
    label: String,
    details: Vec<String>,
    is_optional: bool,
    is_current: bool,
    is_end: bool,
    /// How a run stands in it, in a picture of the run.
    state: Option<StepState>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Edge {
    from: usize,
    to: usize,
    label: Option<String>,
    /// How often a run has gone this way.
    taken: u32,
}

impl Graph {
    /// The steps and the ways between them, with the step `current` marked.
    pub fn of_steps(workflow: &Workflow, current: Option<&str>) -> Self {
        let steps = &workflow.steps;
        let places: HashMap<_, _> = steps.iter().map(|step| &step.id).zip(0..).collect();
        let mut graph = Self::empty(&workflow.name);
        for (from, step) in steps.iter().enumerate() {
            let is_end = step.end || (step.next.is_empty() && from + 1 == steps.len());
            graph.nodes.push(Node {
                label: one_line(&label(step)),
                details: details(step).map(|detail| one_line(&detail)).collect(),
                is_optional: step.optional,
                is_current: current == Some(&step.id),
                is_end,
                state: None,
            });
            if is_end {
                continue;
            }
            if step.next.is_empty() {
                graph.edges.push(Edge { from, to: from + 1, ..Edge::default() });
            }
            graph.edges.extend(step.next.iter().filter_map(|transition| {
                let otherwise = (step.next.len() > 1).then(|| "otherwise".to_owned());
                let label = transition.when.as_deref().map(one_line).or(otherwise);
                Some(Edge { from, to: *places.get(&transition.to)?, label, taken: 0 })
            }));
        }
        graph
    }

    /// The capabilities of a resolved chain, each with an arrow to those that build on it.
    pub fn of_capabilities(name: &str, resolution: &Resolution) -> Self {
        let mut graph = Self::empty(name);
        let mut places = HashMap::new();
        for link in &resolution.chain {
            let provided = link.provides.iter().map(|it| (it, Some(&link.skill)));
            for (capability, skill) in link.requires.iter().map(|it| (it, None)).chain(provided) {
                if places.contains_key(capability) {
                    continue;
                }
                let to = graph.nodes.len();
                places.insert(capability, to);
                let details = skill.iter().map(|it| one_line(&format!("from {it}"))).collect();
                graph.nodes.push(Node { label: one_line(capability), details, ..Node::default() });
                let required = link.requires.iter().filter(|_| skill.is_some());
                graph.edges.extend(required.map(|it| Edge {
                    from: places[it],
                    to,
                    ..Edge::default()
                }));
            }
        }
        graph
    }

    fn empty(title: &str) -> Self {
        Self { title: one_line(title), nodes: Vec::new(), edges: Vec::new() }
    }
}

impl Node {
    fn lines(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.label).chain(&self.details).map(String::as_str)
    }
}

fn label(step: &Step) -> String {
    match step.name.as_ref().filter(|name| **name != step.id) {
        Some(name) => format!("{}: {name}", step.id),
        None => step.id.clone(),
    }
}

fn details(step: &Step) -> impl Iterator<Item = String> {
    let skill = step.skill.iter().filter(|it| **it != step.id).map(|it| format!("skill {it}"));
    skill
        .chain(step.workflow.iter().map(|name| format!("runs {name}")))
        .chain(step.done.iter().map(|evidence| format!("until {evidence}")))
        .chain(step.decision.iter().map(|decision| format!("asks {}", decision.question)))
}

fn one_line(text: &str) -> String {
    let is_gap =
        |c: char| c.is_whitespace() || c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
