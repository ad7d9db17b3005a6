use chainward_shell::{Command, Reach, Target, Word, path};
use serde::{Deserialize, Serialize};

use crate::Facts;

/// A way of using a path, inside or outside a set of folders.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PathUse {
    /// Absolute, or starting with `~`, or relative to the root.
    pub workspace: Vec<String>,
    /// Where the path lies, and what is done there.
    pub side: Side,
}

/// Where a path lies. A use that may be either counts as reading and as writing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// In the workspace.
    Inside,
    /// Outside, and read.
    OutsideRead,
    /// Outside, and written.
    OutsideWrite,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    Read,
    Write,
    Either,
}

impl PathUse {
    pub(super) fn by_command(&self, command: &Command, facts: &dyn Facts) -> bool {
        let reads = command.reads.iter().map(|read| (Target::Path(read.path.clone()), Use::Read));
        let writes = command.writes.iter().map(|write| (write.target.clone(), Use::Write));
        // What a program is known to write is listed, so its other paths are only read.
        let other = if command.reach == Reach::Opaque { Use::Either } else { Use::Read };
        let is_explained =
            command.reach != Reach::Opaque && command.reads.len() + command.writes.len() > 0;
        let named = path_arguments(command)
            .filter(|word| !(is_explained && word.literal))
            .flat_map(|word| word.targets(command.cwd.as_deref()))
            .map(|target| (target, other));
        !command.remote
            && reads.chain(writes).chain(named).any(|(target, how)| self.by(&target, how, facts))
    }

    pub(super) fn by(&self, target: &Target, how: Use, facts: &dyn Facts) -> bool {
        let is_inside = target.place().is_some_and(|place| self.holds(place, facts));
        match self.side {
            Side::Inside => is_inside,
            Side::OutsideRead => !is_inside && how != Use::Write,
            Side::OutsideWrite => !is_inside && how != Use::Read,
        }
    }

    /// A workspace that names no part of the project is taken to add to it.
    fn holds(&self, file: &str, facts: &dyn Facts) -> bool {
        let real = |path: &str| facts.locate(path).pop().map(|it| it.absolute).unwrap_or_default();
        let folder = |written: &String| match written.strip_prefix('~') {
            Some(rest) => real(&path::join(&facts.user().home, rest.trim_start_matches('/'))),
            None => real(&path::join(facts.root(), written)),
        };
        let (root, file) = (real(facts.root()), real(file));
        let mut folders: Vec<_> = self.workspace.iter().map(folder).collect();
        if folders.iter().all(|folder| path::below(&root, folder).is_none()) {
            folders.push(root);
        }
        folders.iter().any(|folder| path::below(folder, &file).is_some())
    }
}

/// The operands and flag values that look like paths.
fn path_arguments(command: &Command) -> impl Iterator<Item = &Word> {
    let operands = command.arguments.operands().iter().map(|operand| &operand.word);
    operands.chain(command.arguments.all_values()).filter(|word| {
        let text = word.text.as_str();
        !command.wrapper
            && (text.contains('/') || text == "..")
            && !text.contains("://")
            && !text.contains('\n')
            && !text.starts_with("/dev/")
    })
}
