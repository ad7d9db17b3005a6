//! What programs do with their arguments.
//!
//! `table` describes each program as a [`Program`]; a [`Call`] applies that description to one
//! command line. The other modules read the few argument languages that a table cannot.

mod call;
pub(crate) mod code;
pub(crate) mod conventions;
mod copy;
mod effects;
pub(crate) mod find;
pub(crate) mod git;
mod output;
mod patch;
mod program;
mod table;

pub(crate) use call::Call;
pub(crate) use output::printf;
pub(crate) use program::{Language, Role, Wraps};
pub(crate) use table::installed_tool;

use crate::Word;
use crate::word::Shape;

/// The program that a command's first word names, if the text tells.
pub(crate) fn name(word: &Word) -> Option<String> {
    // Any of the files that a search finds, unless it could be any installed program.
    if let Shape::Paths(paths) = &word.shape
        && let [found] = &paths[..]
        && let Some(file) = found.place()
        && !is_among_installed(file)
    {
        return Some(word.text.clone());
    }
    let base = word.text.rsplit(['/', '\\']).next().unwrap_or_default();
    let in_folder = base.len() < word.text.len();
    let known = match &word.shape {
        Shape::Exact => true,
        // `$VENV/bin/python`, or each of `checks/*.sh`.
        _ if in_folder => {
            let is_any_installed = base.contains(['*', '?', '[']) && is_among_installed(&word.text);
            !is_any_installed && !base.contains(['$', '`', ')', '}'])
        }
        _ => false,
    };
    known.then(|| base.strip_suffix(".exe").unwrap_or(base).to_owned())
}

fn is_among_installed(path: &str) -> bool {
    let top = path.strip_prefix('/').map(|rest| rest.split('/').next().unwrap_or_default());
    top.is_some_and(|top| {
        matches!(top, "" | "bin" | "sbin" | "usr") || top.contains(['*', '?', '['])
    })
}
