use std::fmt;
use std::ops::Deref;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::{Case, Clue, Gate, Scene};
use crate::effect::Effect;
use crate::lazy::decode;

/// A list of gates, packed so that a call decodes only the cases that may concern it.
///
/// Each case is stored as a *part*: its gate with no other case.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Gates {
    /// Each with the index of its part, in the order of the parts.
    clues: Vec<(Clue, u32)>,
    parts: Vec<Part>,
    encoded: ByteBuf,
    #[serde(skip)]
    whole: OnceLock<Vec<Gate>>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Part {
    /// The index of its gate.
    gate: u32,
    /// Where its encoding begins.
    start: u32,
    #[serde(skip)]
    decoded: OnceLock<Box<Gate>>,
}

impl Gates {
    /// The parts that may be about something, in order.
    pub(crate) fn about(&self, clue: Clue) -> impl Iterator<Item = &Gate> {
        self.fitting(clue).map(|part| self.open(part))
    }

    /// For each gate that selects an effect, the part with the last word and its case.
    pub(crate) fn deciding(&self, effect: &Effect, scene: Scene) -> Vec<(&Gate, &Case)> {
        let decide = |part| {
            let gate = self.open(part);
            Some((gate, gate.deciding_case(effect, scene)?))
        };
        let parts: Vec<_> = self.fitting(effect.into()).collect();
        let gates = parts.chunk_by(|one, next| one.gate == next.gate);
        gates.filter_map(|parts| parts.iter().rev().copied().find_map(decide)).collect()
    }

    fn fitting(&self, wanted: Clue) -> impl Iterator<Item = &Part> {
        let mut last = None;
        (self.clues.iter())
            .filter(move |(clue, part)| clue.fits(wanted) && last.replace(*part) != Some(*part))
            .map(|(_, part)| &self.parts[*part as usize])
    }

    fn open<'a>(&'a self, part: &'a Part) -> &'a Gate {
        part.decoded.get_or_init(|| decode(&self.encoded[part.start as usize..]))
    }

    fn push(&mut self, gate: u32, part: &Gate) {
        let number = |count| u32::try_from(count).expect("config files are limited in size");
        let selecting = part.cases.iter().flat_map(|case| Clue::of_selector(&case.selector));
        let clues = selecting.chain(part.until.iter().filter_map(Clue::of_evidence));
        self.clues.extend(clues.map(|clue| (clue, number(self.parts.len()))));
        self.parts.push(Part { gate, start: number(self.encoded.len()), decoded: OnceLock::new() });
        postcard::to_io(part, &mut *self.encoded).expect("a gate can be encoded");
    }
}

impl From<Vec<Gate>> for Gates {
    fn from(whole: Vec<Gate>) -> Self {
        let mut gates = Self::default();
        for (index, Gate { name, cases, until }) in (0..).zip(&whole) {
            for cases in cases.chunks(1).chain(cases.is_empty().then_some(&[][..])) {
                let (name, until) = (name.clone(), until.clone());
                gates.push(index, &Gate { name, cases: cases.to_vec(), until });
            }
        }
        Self { whole: whole.into(), ..gates }
    }
}

impl Deref for Gates {
    type Target = Vec<Gate>;

    /// Decodes them all.
    fn deref(&self) -> &Vec<Gate> {
        let join = |parts: &[Part]| Gate {
            cases: parts.iter().flat_map(|part| self.open(part).cases.clone()).collect(),
            ..self.open(&parts[0]).clone()
        };
        let gates = self.parts.chunk_by(|one, next| one.gate == next.gate);
        self.whole.get_or_init(|| gates.map(join).collect())
    }
}

impl<'a> IntoIterator for &'a Gates {
    type Item = &'a Gate;
    type IntoIter = std::slice::Iter<'a, Gate>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl PartialEq for Gates {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl fmt::Debug for Gates {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        (**self).fmt(formatter)
    }
}
