//! Depth-first search for providers. On a dead end it jumps straight back to the latest choice that
//! had a part in it, so unrelated choices are never tried again.

use std::collections::BTreeSet;

use super::catalog::Catalog;
use super::{Obstacle, Unmet};

/// Conflicts make the problem NP-complete, so only this many choices may be taken back.
const PATIENCE: usize = 200_000;

/// The skills that meet the needs.
pub(super) struct Selection {
    /// Each skill, with the capability that it was chosen for.
    pub chosen: Vec<(usize, usize)>,
    /// The chosen skill behind each capability.
    pub supplier: Vec<Option<usize>>,
}

/// Meets as many needs as it can, the earlier ones first.
pub(super) fn select(catalog: &Catalog) -> (Selection, Vec<Unmet>) {
    let unmet = |need: usize, cause| Unmet { need: catalog.capabilities[need].to_owned(), cause };
    let mut warnings = Vec::new();
    let mut needs = catalog.needs.clone();
    needs.retain(|&need| {
        catalog.obstacle(need).map(|cause| warnings.push(unmet(need, cause))).is_none()
    });

    let mut candidates = catalog.providers.clone();
    for skills in &mut candidates {
        skills.retain(|&skill| catalog.ready_at[skill].is_some());
    }
    let mut patience = PATIENCE;
    loop {
        let was_patient = patience > 0;
        match Search::new(catalog, &candidates, &needs).run(&mut patience) {
            Ok(selection) => return (selection, warnings),
            Err(_) if was_patient && patience == 0 => {
                // In this order the first candidate never leads into a cycle.
                for skills in &mut candidates {
                    skills.sort_by_key(|&skill| catalog.ready_at[skill]);
                }
            }
            Err(Failure { need, conflict }) => {
                let name = |skill: usize| catalog.skills[skill].name.clone();
                let cause = match conflict.filter(|_| was_patient) {
                    Some((one, other)) => Obstacle::Conflict(name(one), name(other)),
                    None => Obstacle::TooTangled,
                };
                warnings.push(unmet(needs.remove(need), cause));
            }
        }
    }
}

/// A place in a list of wanted capabilities: the requirements of a choice, or the needs.
#[derive(Clone, Copy, Default)]
struct Cursor {
    parent: Option<usize>,
    position: usize,
}

/// The pick of a provider for one capability.
struct Choice {
    at: Cursor,
    capability: usize,
    /// How many candidates were tried; the last of them is the pick.
    tried: usize,
    /// The earlier choices that ruled candidates out.
    culprits: BTreeSet<usize>,
    /// The length of the trail before the pick.
    mark: usize,
}

enum Change {
    Chose(usize),
    Toggled(usize),
    Supplied(usize),
}

/// The furthest need that the search came to, and the first conflict on the way to it.
#[derive(Clone, Copy, Default)]
struct Failure {
    need: usize,
    conflict: Option<(usize, usize)>,
}

struct Search<'a> {
    catalog: &'a Catalog<'a>,
    candidates: &'a [Vec<usize>],
    needs: &'a [usize],
    choices: Vec<Choice>,
    trail: Vec<Change>,
    chosen_by: Vec<Option<usize>>,
    /// Capabilities whose provider still waits for its own requirements.
    open: Vec<bool>,
    supplier: Vec<Option<usize>>,
    failure: Failure,
}

impl<'a> Search<'a> {
    fn new(catalog: &'a Catalog, candidates: &'a [Vec<usize>], needs: &'a [usize]) -> Self {
        Self {
            catalog,
            candidates,
            needs,
            choices: Vec::new(),
            trail: Vec::new(),
            chosen_by: vec![None; catalog.skills.len()],
            open: vec![false; candidates.len()],
            supplier: vec![None; candidates.len()],
            failure: Failure::default(),
        }
    }

    fn run(mut self, patience: &mut usize) -> Result<Selection, Failure> {
        let mut at = Cursor::default();
        loop {
            let wanted =
                at.parent.map_or(self.needs, |level| &self.catalog.requires[self.pick(level)]);
            match (wanted.get(at.position), at.parent) {
                (Some(&capability), _) if self.supplier[capability].is_some() => at.position += 1,
                (Some(&capability), parent) => {
                    if parent.is_none() && at.position > self.failure.need {
                        self.failure = Failure { need: at.position, conflict: None };
                    }
                    let (culprits, mark) = (parent.into_iter().collect(), self.trail.len());
                    self.choices.push(Choice { at, capability, tried: 0, culprits, mark });
                    while !self.try_next_candidate() {
                        self.jump_back(patience).ok_or(self.failure)?;
                    }
                    at = Cursor { parent: Some(self.choices.len() - 1), position: 0 };
                }
                (None, Some(level)) => at = self.close(level),
                (None, None) => break,
            }
        }
        let levels = self.choices.iter().enumerate();
        let chosen = levels.map(|(level, choice)| (self.pick(level), choice.capability)).collect();
        Ok(Selection { chosen, supplier: self.supplier })
    }

    fn pick(&self, level: usize) -> usize {
        let choice = &self.choices[level];
        self.candidates[choice.capability][choice.tried - 1]
    }

    fn try_next_candidate(&mut self) -> bool {
        let level = self.choices.len() - 1;
        let choice = &mut self.choices[level];
        if self.open[choice.capability] {
            return false;
        }
        for &skill in &self.candidates[choice.capability][choice.tried..] {
            choice.tried += 1;
            let rivals = self.catalog.conflicts[skill].iter().chain([&skill]);
            let chosen = rivals.filter_map(|&rival| Some((self.chosen_by[rival]?, rival)));
            let Some((culprit, rival)) = chosen.min() else {
                self.chosen_by[skill] = Some(level);
                self.open[choice.capability] = true;
                self.trail.extend([Change::Chose(skill), Change::Toggled(choice.capability)]);
                return true;
            };
            choice.culprits.insert(culprit);
            if rival != skill {
                self.failure.conflict.get_or_insert((skill, rival));
            }
        }
        false
    }

    /// The pick has all that it requires, so what it provides is there.
    fn close(&mut self, level: usize) -> Cursor {
        let Choice { at, capability, .. } = self.choices[level];
        let skill = self.pick(level);
        self.open[capability] = false;
        self.trail.push(Change::Toggled(capability));
        for &provided in &self.catalog.provides[skill] {
            if self.supplier[provided].is_none() {
                self.supplier[provided] = Some(skill);
                self.trail.push(Change::Supplied(provided));
            }
        }
        at
    }

    /// Gives up the latest choice and reopens the latest of its culprits.
    fn jump_back(&mut self, patience: &mut usize) -> Option<()> {
        let mut culprits = self.choices.pop()?.culprits;
        let level = culprits.pop_last()?;
        *patience = patience.saturating_sub(self.choices.len() - level);
        if *patience == 0 {
            return None;
        }
        self.choices.truncate(level + 1);
        let choice = &mut self.choices[level];
        choice.culprits.extend(culprits);
        for change in self.trail.drain(choice.mark..) {
            match change {
                Change::Chose(skill) => self.chosen_by[skill] = None,
                Change::Toggled(capability) => self.open[capability] ^= true,
                Change::Supplied(capability) => self.supplier[capability] = None,
            }
        }
        Some(())
    }
}
