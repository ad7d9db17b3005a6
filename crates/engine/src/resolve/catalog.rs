use std::collections::{HashMap, VecDeque};

use super::{Obstacle, Skill};

/// Skills and capabilities as numbers. A lower skill number is a preferred skill.
pub(super) struct Catalog<'a> {
    pub skills: Vec<&'a Skill>,
    pub capabilities: Vec<&'a str>,
    pub needs: Vec<usize>,
    pub provides: Vec<Vec<usize>>,
    pub requires: Vec<Vec<usize>>,
    pub conflicts: Vec<Vec<usize>>,
    pub providers: Vec<Vec<usize>>,
    /// When each skill becomes possible, conflicts aside; `None` for one that never does.
    pub ready_at: Vec<Option<usize>>,
}

impl<'a> Catalog<'a> {
    pub fn new(needs: &'a [String], mut skills: Vec<&'a Skill>) -> Self {
        skills.sort_by_cached_key(|skill| skill.preference());

        let mut capabilities = Vec::new();
        let mut numbers = HashMap::new();
        let mut number_all = |names: &'a [String]| -> Vec<usize> {
            let number = |name: &'a String| {
                *numbers.entry(name).or_insert_with(|| {
                    capabilities.push(name.as_str());
                    capabilities.len() - 1
                })
            };
            names.iter().map(number).collect()
        };
        let mut needs = number_all(needs);
        let provides: Vec<_> = skills.iter().map(|skill| number_all(&skill.provides)).collect();
        let requires: Vec<_> = skills.iter().map(|skill| number_all(&skill.requires)).collect();
        let mut seen = vec![false; capabilities.len()];
        needs.retain(|&need| !std::mem::replace(&mut seen[need], true));

        let by_name: HashMap<_, _> = skills.iter().zip(0..).map(|(s, at)| (&s.name, at)).collect();
        let mut conflicts = vec![Vec::new(); skills.len()];
        for (one, skill) in skills.iter().enumerate() {
            for &other in skill.conflicts.iter().filter_map(|name| by_name.get(name)) {
                conflicts[one].push(other);
                conflicts[other].push(one);
            }
        }

        let ready_at = readiness(&provides, &requires, capabilities.len());
        Self {
            providers: invert(&provides, capabilities.len()),
            skills,
            capabilities,
            needs,
            provides,
            requires,
            conflicts,
            ready_at,
        }
    }

    fn is_reachable(&self, capability: usize) -> bool {
        self.providers[capability].iter().any(|&skill| self.ready_at[skill].is_some())
    }

    /// What keeps a need out of reach even with no conflicts.
    pub fn obstacle(&self, need: usize) -> Option<Obstacle> {
        let name = |&skill: &usize| self.skills[skill].name.clone();
        let mut path = Vec::new();
        let mut visited = HashMap::new();
        let mut wanted = Some(need).filter(|&need| !self.is_reachable(need));
        while let Some(capability) = wanted {
            let Some(&skill) = self.providers[capability].first() else {
                let capability = self.capabilities[capability].to_owned();
                let required_by = path.last().map(name);
                return Some(Obstacle::NoProvider { capability, required_by });
            };
            if let Some(start) = visited.insert(skill, path.len()) {
                return Some(Obstacle::Cycle(path[start..].iter().map(name).collect()));
            }
            path.push(skill);
            wanted = self.requires[skill].iter().copied().find(|&it| !self.is_reachable(it));
        }
        None
    }
}

/// From each skill's capabilities to each capability's skills.
fn invert(lists: &[Vec<usize>], capabilities: usize) -> Vec<Vec<usize>> {
    let mut skills = vec![Vec::new(); capabilities];
    for (skill, list) in lists.iter().enumerate() {
        for &capability in list {
            skills[capability].push(skill);
        }
    }
    skills
}

/// Works forward from the skills that require nothing, so a cycle with no way in is never reached.
fn readiness(
    provides: &[Vec<usize>],
    requires: &[Vec<usize>],
    capabilities: usize,
) -> Vec<Option<usize>> {
    let mut waiting = invert(requires, capabilities);
    let mut missing: Vec<_> = requires.iter().map(Vec::len).collect();
    let mut ready: VecDeque<_> = (0..missing.len()).filter(|&skill| missing[skill] == 0).collect();
    let mut ready_at = vec![None; missing.len()];
    let mut turn = 0;
    while let Some(skill) = ready.pop_front() {
        ready_at[skill] = Some(turn);
        turn += 1;
        for &capability in &provides[skill] {
            for consumer in std::mem::take(&mut waiting[capability]) {
                missing[consumer] -= 1;
                if missing[consumer] == 0 {
                    ready.push_back(consumer);
                }
            }
        }
    }
    ready_at
}
