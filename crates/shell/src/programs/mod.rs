//! What programs do with their arguments.
//!
//! `table` describes each program as a [`Program`]; a [`Call`] applies that description to one
//! command line. The other modules read the few argument languages that a table cannot.

mod call;
pub(crate) mod code;
mod copy;
mod effects;
pub(crate) mod find;
mod git;
mod output;
mod patch;
mod program;
mod table;
mod tokens;

pub(crate) use call::Call;
pub(crate) use program::{Language, Role, Wraps};

use crate::Word;
use crate::word::Shape;

/// The program that a command's first word names, if the text tells.
pub(crate) fn name(word: &Word) -> Option<String> {
    let base = word.text.rsplit(['/', '\\']).next().unwrap_or_default();
    let in_folder = base.len() < word.text.len();
    let known = match &word.shape {
        Shape::Exact => true,
        // `$VENV/bin/python`, or each of `checks/*.sh`.
        _ if in_folder => {
            let script = base.starts_with('*') && base.contains('.');
            !base.contains(['$', '`', ')', '}']) && (script || !base.contains(['*', '?', '[']))
        }
        _ => false,
    };
    known.then(|| base.strip_suffix(".exe").unwrap_or(base).to_owned())
}
