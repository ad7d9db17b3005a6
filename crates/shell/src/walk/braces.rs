//! Brace expansion: `a{b,c}` and `{1..3}`.

use crate::syntax::{Part, Parts};

const MAX_WORDS: usize = 1024;
const MAX_LENGTH: usize = 2048;
/// A longer sequence is read as `*`.
const MAX_SEQUENCE: u64 = 64;

#[derive(Clone, Copy)]
enum Atom<'a> {
    Char(char),
    Part(&'a Part),
}

pub(super) fn has_braces(word: &Parts) -> bool {
    let has = |text| word.iter().any(|part| matches!(part, Part::Bare(b) if b.contains(text)));
    has("{") && (has(",") || has(".."))
}

/// The words that `word` stands for, or `None` if they are too many.
pub(super) fn expand(word: &Parts) -> Option<Vec<Parts>> {
    let mut atoms = Vec::new();
    for part in word {
        match part {
            Part::Bare(text) => atoms.extend(text.chars().map(Atom::Char)),
            other => atoms.push(Atom::Part(other)),
        }
    }
    if atoms.len() > MAX_LENGTH {
        return None;
    }
    let (mut pending, mut words) = (vec![atoms], Vec::new());
    while let Some(atoms) = pending.pop() {
        if pending.len() + words.len() > MAX_WORDS {
            return None;
        }
        match first_group(&atoms) {
            Some((open, close, choices)) => pending.extend(
                choices.iter().rev().map(|c| [&atoms[..open], c, &atoms[close + 1..]].concat()),
            ),
            None => words.push(assemble(&atoms)),
        }
    }
    Some(words)
}

/// The leftmost pair of braces that expands, and its choices.
fn first_group<'a>(atoms: &[Atom<'a>]) -> Option<(usize, usize, Vec<Vec<Atom<'a>>>)> {
    let mut open: Vec<Vec<usize>> = Vec::new();
    let mut first = None;
    for (at, atom) in atoms.iter().enumerate() {
        match (atom, open.last_mut()) {
            (Atom::Char('{'), _) => open.push(vec![at]),
            (Atom::Char(','), Some(marks)) => marks.push(at),
            (Atom::Char('}'), Some(marks)) => {
                let start = marks[0];
                marks.push(at);
                if first.as_ref().is_none_or(|(earlier, _, _)| start < *earlier) {
                    let choices = if marks.len() > 2 {
                        Some(marks.windows(2).map(|m| atoms[m[0] + 1..m[1]].to_vec()).collect())
                    } else {
                        sequence(&atoms[start + 1..at])
                    };
                    first = choices.map(|choices| (start, at, choices)).or(first);
                }
                open.pop();
            }
            _ => {}
        }
    }
    first
}

fn sequence<'a>(atoms: &[Atom]) -> Option<Vec<Vec<Atom<'a>>>> {
    let char_of = |atom: &Atom| if let Atom::Char(c) = atom { Some(*c) } else { None };
    let text: String = atoms.iter().take(48).map(char_of).collect::<Option<_>>()?;
    let (from, to) = text.split_once("..")?;
    let plain = !from.starts_with('0') || from == "0";
    let items: Vec<String> = match (from.parse::<i64>(), to.parse::<i64>(), text.as_bytes()) {
        (Ok(from), Ok(to), _) if plain && from <= to && from.abs_diff(to) < MAX_SEQUENCE => {
            (from..=to).map(|number| number.to_string()).collect()
        }
        (Ok(_), ..) => vec!["*".to_owned()],
        (.., &[from, b'.', b'.', to]) if from.is_ascii_alphabetic() && to.is_ascii_alphabetic() => {
            (from.min(to)..=from.max(to)).map(|letter| char::from(letter).into()).collect()
        }
        _ => return None,
    };
    Some(items.iter().map(|item| item.chars().map(Atom::Char).collect()).collect())
}

fn assemble(atoms: &[Atom]) -> Parts {
    let mut word = Vec::new();
    for atom in atoms {
        match (atom, word.last_mut()) {
            (Atom::Char(c), Some(Part::Bare(text))) => text.push(*c),
            (Atom::Char(c), _) => word.push(Part::Bare(c.to_string())),
            (Atom::Part(part), _) => word.push((*part).clone()),
        }
    }
    word
}
