//! Which gates stand in the way of which evidence. Every workflow asks this of the project's gates.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::need::Need;
use crate::{Evidence, Gate, Policy};

/// Gates, grouped so that a thousand alike cost no more than one.
pub(super) struct Barriers<'a> {
    policy: &'a Policy,
    /// Those whose opening may depend on something else, each with the number of its way.
    pub(super) waiting: Vec<(&'a Gate, usize)>,
    /// One gate for each set of effects that gates deny.
    pub(super) ways: Vec<&'a Gate>,
    known: RefCell<HashMap<(&'a Evidence, bool), Denials<'a>>>,
}

type Denials<'a> = Vec<Rc<Denied<'a>>>;

/// A need that gates deny.
pub(super) struct Denied<'a> {
    pub(super) need: Need<'a>,
    /// The first of them that never opens.
    pub(super) for_good: Option<&'a Gate>,
    /// The ways of those that do.
    pub(super) ways: Vec<usize>,
}

impl<'a> Barriers<'a> {
    pub(super) fn of(gates: &'a [Gate], policy: &'a Policy) -> Self {
        let (mut waiting, mut ways, mut numbers) = (Vec::new(), Vec::new(), HashMap::new());
        for gate in gates.iter().filter(|gate| !opens_freely(gate)) {
            let cases: Vec<_> = gate.cases.iter().map(|it| (&it.selector, it.action)).collect();
            let key = (format!("{cases:?}"), gate.until.is_empty());
            let way = *numbers.entry(key).or_insert(ways.len());
            ways.extend((way == ways.len()).then_some(gate));
            waiting.extend((!gate.until.is_empty()).then_some((gate, way)));
        }
        Self { policy, waiting, ways, known: RefCell::default() }
    }

    /// What the evidence calls for and these gates deny.
    pub(super) fn against(&self, evidence: &'a Evidence, after_red: bool) -> Denials<'a> {
        if self.ways.is_empty() {
            return Vec::new();
        }
        let find = || {
            let needs = Need::of(evidence, after_red, self.policy).into_iter();
            needs.filter_map(|need| self.denying(need)).map(Rc::new).collect()
        };
        self.known.borrow_mut().entry((evidence, after_red)).or_insert_with(find).clone()
    }

    fn denying(&self, need: Need<'a>) -> Option<Denied<'a>> {
        let denying =
            (0..self.ways.len()).filter(|&way| need.is_denied_by(self.ways[way], self.policy));
        let (shut, ways): (Vec<_>, Vec<_>) =
            denying.partition(|&way| self.ways[way].until.is_empty());
        let for_good = shut.first().map(|&way| self.ways[way]);
        (for_good.is_some() || !ways.is_empty()).then_some(Denied { need, for_good, ways })
    }
}

/// No gate can keep an agent from loading a skill, or a person from approving.
fn opens_freely(gate: &Gate) -> bool {
    let is_free = |it: &Evidence| matches!(it, Evidence::Skill(_) | Evidence::Approval(_));
    !gate.until.is_empty() && gate.until.iter().all(is_free)
}
