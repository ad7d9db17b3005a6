//! What a call does, in the terms that gates select by.

mod file_write;
mod shell;

use chainward_shell::{Command, Script, path};

pub(crate) use self::file_write::{Content, FileWrite};
use crate::{Call, Facts, Intent, Location, Operation};

/// One thing that a call does. An edit tool, a patch and `sed -i` all give the same `Write`.
pub(crate) enum Effect<'a> {
    Write(FileWrite<'a>),
    /// A change that is nobody's new work, such as formatting. Only a gate that never opens minds.
    Tidy(Location),
    Read(Location),
    Run(&'a Command),
    Intent(Intent, &'a Command),
    Tool(&'a Call),
}

/// The effects of a call, in the order in which they would happen. `script` is its shell text.
pub(crate) fn effects<'a>(
    call: &'a Call,
    script: &'a Script,
    facts: &'a dyn Facts,
) -> Vec<Effect<'a>> {
    let mut effects = vec![Effect::Tool(call)];
    match &call.operation {
        Operation::Shell { .. } => {
            effects.extend(script.commands.iter().flat_map(|it| shell::effects(it, facts)));
        }
        Operation::Edit(edits) => {
            let writes = edits.iter().flat_map(|it| writes(&it.path, &(&it.edit).into(), facts));
            effects.extend(writes);
        }
        Operation::Read(path) => effects.extend(facts.locate(path).into_iter().map(Effect::Read)),
        Operation::Opaque => {
            let file = call.subject.iter().filter(|_| writes_a_file(&call.tool));
            effects.extend(file.flat_map(|path| writes(path, &Content::Unknown, facts)));
        }
        Operation::LoadSkill(_) | Operation::Inert => {}
    }
    effects
}

/// Whether an MCP tool has a name that file servers give to their writes. Others are caught after.
fn writes_a_file(tool: &str) -> bool {
    ["_write_file", "_edit_file"].iter().any(|name| tool.ends_with(name))
}

/// A write through a symlink meets the gates of both names. Removing the link spares its target.
fn writes<'a>(path: &str, content: &Content<'a>, facts: &'a dyn Facts) -> Vec<Effect<'a>> {
    let write = |location| Effect::Write(FileWrite::new(location, content.clone(), facts));
    let mut locations = facts.locate(path);
    if matches!(content, Content::Gone) {
        locations.truncate(own_names(path, &locations, facts));
    }
    locations.into_iter().map(write).collect()
}

/// How many of a path's locations come before the one that it points to, if it is itself a link.
fn own_names(path: &str, locations: &[Location], facts: &dyn Facts) -> usize {
    if locations.len() < 2 {
        return locations.len();
    }
    let (folders, name) = (facts.locate(&path::join(path, "..")), path::base_name(path));
    let is_own = |location: &&Location| {
        let mut names = folders.iter().map(|folder| path::join(&folder.absolute, name));
        names.any(|it| it.eq_ignore_ascii_case(&location.absolute))
    };
    locations.iter().take_while(is_own).count().max(1)
}
