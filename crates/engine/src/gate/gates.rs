use std::fmt;
use std::ops::Deref;
use std::sync::OnceLock;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::ByteBuf;

use super::{Case, Clue, Gate, Scene};
use crate::effect::Effect;
use crate::lazy::decode;

/// A list of gates, packed so that a call decodes only the cases that may concern it.
///
/// Each case is stored as a *part*: its gate with no other case. In JSON it is just the list.
#[derive(Clone, Default)]
pub struct Gates {
    /// Each with the index of its part, in the order of the parts.
    clues: Vec<(Clue, u32)>,
    parts: Vec<Part>,
    encoded: ByteBuf,
    /// Some gate has an `until`.
    pub(crate) any_waits: bool,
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
        self.any_waits |= !part.until.is_empty();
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

impl Serialize for Gates {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            return (**self).serialize(serializer);
        }
        (&self.clues, &self.parts, &self.encoded, self.any_waits).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Gates {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            return Vec::<Gate>::deserialize(deserializer).map(Self::from);
        }
        let (clues, parts, encoded, any_waits) = Deserialize::deserialize(deserializer)?;
        Ok(Self { clues, parts, encoded, any_waits, whole: OnceLock::new() })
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gate::Subject;
    use crate::{Action, Evidence, Selector, Source};

    #[test]
    fn a_cached_list_opens_only_what_is_asked_for_and_is_the_same_list() {
        let case = |selector| Case::new(selector, Action::Deny, Source::default());
        let tool = || case(Selector::Tool(vec!["a".into(), "b".into()]));
        let until = vec![Evidence::Skill("docs".into())];
        let whole = vec![
            Gate { name: Some("two".into()), cases: vec![case(Selector::Unknown), tool()], until },
            Gate::default(),
            Gate { cases: vec![tool()], ..Gate::default() },
        ];
        let gates: Gates = decode(&postcard::to_stdvec(&Gates::from(whole.clone())).unwrap());

        assert_eq!(gates.about(Subject::Tool.into()).count(), 2);
        let opened: Vec<_> = gates.parts.iter().map(|it| it.decoded.get().is_some()).collect();
        assert_eq!(opened, [false, true, false, true]);
        assert_eq!(*gates, whole);
    }
}
