//! From the capabilities that a workflow needs to the skills that provide them.

mod catalog;
mod resolution;
mod search;
mod skill;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashSet};

use self::catalog::Catalog;
pub use self::resolution::{Explanation, Obstacle, Resolution, Unmet};
use self::search::Selection;
pub use self::skill::{Level, Skill};
use crate::{Evidence, Gate, Source, Step, TestGoal, Workflow};

/// The capabilities that a test run proves, whichever skill provides them.
pub const TEST_CAPABILITIES: [(&str, TestGoal); 2] =
    [("test_written", TestGoal::Fail), ("test_green", TestGoal::Pass)];

/// The part of a workflow that follows from its needs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Chain {
    /// One for each chosen skill, and one for each needed test capability that no skill provides.
    pub steps: Vec<Step>,
    /// The evidence behind each capability.
    pub checks: BTreeMap<String, Vec<Evidence>>,
    /// The gates of the chosen skills.
    pub gates: Vec<Gate>,
    /// The reasons, and the needs that were left out.
    pub resolution: Resolution,
}

impl Chain {
    /// Makes these the workflow's steps. Its own gates and checks stay.
    pub fn apply_to(self, workflow: &mut Workflow) {
        workflow.steps = self.steps;
        for step in workflow.steps.iter_mut().filter(|step| step.skill.is_none()) {
            step.source = workflow.source.clone();
        }
        workflow.gates.extend(self.gates);
        for (name, evidence) in self.checks {
            workflow.checks.entry(name).or_insert(evidence);
        }
        workflow.resolution = Some(self.resolution);
    }
}

/// Chooses a provider for each need and for what that provider requires, and puts them in order.
///
/// The lowest risk wins, then the lowest cost, then the name, unless a conflict or a cycle rules
/// the winner out. A need that cannot be met is left out, with a warning.
pub fn resolve(needs: &[String], skills: &[Skill]) -> Chain {
    let stand_ins = stand_ins(needs, skills);
    let catalog = Catalog::new(needs, skills.iter().chain(&stand_ins).collect());
    let (selection, warnings) = search::select(&catalog);
    let order = in_order(&catalog, &selection);
    let required = order.iter().flat_map(|&(skill, _)| &catalog.skills[skill].requires);
    let wanted: HashSet<&str> = needs.iter().chain(required).map(String::as_str).collect();

    let resolution = Resolution { needs: needs.to_vec(), chain: Vec::new(), warnings };
    let mut chain = Chain { resolution, ..Chain::default() };
    for (number, capability) in order {
        let skill = catalog.skills[number];
        let supplied: Vec<&str> = (catalog.provides[number].iter())
            .filter(|&&provided| selection.supplier[provided] == Some(number))
            .map(|&provided| catalog.capabilities[provided])
            .collect();
        let proven = TEST_CAPABILITIES
            .iter()
            .filter(|(name, _)| supplied.contains(name) && wanted.contains(name))
            .map(|&(_, goal)| Evidence::Tests(goal))
            .filter(|evidence| !skill.done.contains(evidence));
        let is_declared = !stand_ins.iter().any(|stand_in| std::ptr::eq(stand_in, skill));
        chain.steps.push(Step {
            id: skill.name.clone(),
            skill: is_declared.then(|| skill.name.clone()),
            instructions: skill.instructions.clone(),
            done: proven.chain(skill.done.iter().cloned()).collect(),
            source: skill.source.clone(),
            ..Step::default()
        });
        chain.checks.extend(supplied.iter().map(|&name| (name.to_owned(), proof(name, skill))));
        chain.gates.extend(skill.gates.iter().cloned());
        if is_declared {
            chain.resolution.chain.push(explain(&catalog, number, capability));
        }
    }
    for (name, goal) in TEST_CAPABILITIES {
        let awaited = Evidence::Capability(name.to_owned());
        if chain.gates.iter().any(|gate| gate.until.contains(&awaited)) {
            chain.checks.insert(name.to_owned(), vec![Evidence::Tests(goal)]);
        }
    }
    chain
}

/// Providers for the test capabilities that no declared skill provides.
fn stand_ins(needs: &[String], skills: &[Skill]) -> Vec<Skill> {
    let [(red, _), (green, _)] = TEST_CAPABILITIES;
    let stand_in = |name: &str, instructions: &str| Skill {
        name: name.to_owned(),
        provides: vec![name.to_owned()],
        risk: Level::Low,
        cost: Level::Low,
        instructions: Some(instructions.to_owned()),
        source: Source::new("built-in/capabilities", 1),
        ..Skill::default()
    };
    let write = stand_in(red, "Write a test for the change, run it and see it fail.");
    let mut pass = stand_in(green, "Make the change, then run the whole suite.");
    pass.requires.extend(needs.iter().find(|need| *need == red).cloned());
    let is_missing = |it: &Skill| !skills.iter().any(|skill| skill.provides.contains(&it.name));
    [write, pass].into_iter().filter(is_missing).collect()
}

/// Providers before consumers, and otherwise the preferred skill first.
fn in_order(catalog: &Catalog, selection: &Selection) -> Vec<(usize, usize)> {
    let mut consumers = vec![Vec::new(); catalog.skills.len()];
    let mut missing = vec![0_usize; catalog.skills.len()];
    let mut ready = BinaryHeap::new();
    for &chosen @ (skill, _) in &selection.chosen {
        for supplier in catalog.requires[skill].iter().filter_map(|&it| selection.supplier[it]) {
            consumers[supplier].push(chosen);
            missing[skill] += 1;
        }
        if missing[skill] == 0 {
            ready.push(Reverse(chosen));
        }
    }
    let mut order = Vec::new();
    while let Some(Reverse(chosen @ (skill, _))) = ready.pop() {
        order.push(chosen);
        for &next @ (consumer, _) in &consumers[skill] {
            missing[consumer] -= 1;
            if missing[consumer] == 0 {
                ready.push(Reverse(next));
            }
        }
    }
    order
}

fn proof(capability: &str, skill: &Skill) -> Vec<Evidence> {
    match TEST_CAPABILITIES.iter().find(|(name, _)| *name == capability) {
        Some(&(_, goal)) => vec![Evidence::Tests(goal)],
        None if skill.done.is_empty() => vec![Evidence::Step(skill.name.clone())],
        None => skill.done.clone(),
    }
}

fn explain(catalog: &Catalog, number: usize, capability: usize) -> Explanation {
    let skill = catalog.skills[number];
    let others = catalog.providers[capability].iter().filter(|&&other| other != number);
    Explanation {
        skill: skill.name.clone(),
        capability: catalog.capabilities[capability].to_owned(),
        passed_over: others.map(|&other| catalog.skills[other].name.clone()).collect(),
        provides: skill.provides.clone(),
        requires: skill.requires.clone(),
        risk: skill.risk,
        cost: skill.cost,
    }
}
