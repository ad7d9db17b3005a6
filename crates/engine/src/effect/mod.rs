//! What a call does, in the terms that gates select by.

mod file_write;
mod shell;

use chainward_shell::{Command, Script};

pub(crate) use self::file_write::{Content, FileWrite};
use crate::{Call, Facts, Intent, Location, Operation};

/// One thing that a call does. An edit tool, a patch and `sed -i` all give the same `Write`.
pub(crate) enum Effect<'a> {
    Write(FileWrite<'a>),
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
        Operation::LoadSkill(_) | Operation::Inert | Operation::Opaque => {}
    }
    effects
}

/// A write through a symlink meets the gates of both names.
fn writes<'a>(path: &str, content: &Content<'a>, facts: &'a dyn Facts) -> Vec<Effect<'a>> {
    let write = |location| Effect::Write(FileWrite::new(location, content.clone(), facts));
    facts.locate(path).into_iter().map(write).collect()
}
