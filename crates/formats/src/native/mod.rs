//! `chainward.yaml`.

mod evidence;
mod gate;
mod run_gate;
mod skill;
mod step;
mod workflow;

use chainward_engine::{FileKind, Gate, Problem};

pub(crate) use self::evidence::{GOALS, ISOLATIONS, read as evidence};
pub(crate) use self::gate::{ACTIONS, GateEntry, INTENTS, lay_gates};
pub(crate) use self::skill::{LEVELS, relations};
pub(crate) use self::step::{
    BUILD_MODES, REVIEW_MODES, TDD_MODES, contract, decision, modes, transition,
};
pub(crate) use self::workflow::{
    KINDS, STRICTNESSES, TASKS, escalations, generation, presets, strictness,
};
use crate::draft::Draft;
use crate::report::Report;
use crate::yaml::{self, Fields, Node};
use crate::{built_in, glob};

/// Lays one file over the draft.
pub(crate) fn read(root: &Node, draft: &mut Draft) {
    root.fields(|fields| {
        fields.set("test", &mut draft.policy.test, Node::string);
        if let Some(paths) = fields.get("paths") {
            draft.policy.kinds.globs.splice(..0, paths.fields(kinds));
        }
        draft.policy.generators.extend(fields.list("generators", Node::string));
        fields.set("packs", &mut draft.packs, |packs| {
            Some(packs.each(|pack| pack.word("pack", &built_in::PACKS.map(|(name, ..)| name))))
        });
        draft.gates.extend(fields.get("gates").map(gate::entries).unwrap_or_default());
        definitions(fields, draft);
        fields.set("default_workflow", &mut draft.default_workflow, |name| Some(name.clone()));
    });
}

/// Whether the document defines workflows in this format.
pub(crate) fn has_workflows(root: &Node) -> bool {
    root.is_map() && root.entries().any(|(name, ..)| name == "workflows")
}

/// Takes the workflows and skills of a file that is no layer, and so has no say in anything else.
pub(crate) fn read_definitions(root: &Node, draft: &mut Draft) {
    root.fields(|fields| {
        definitions(fields, draft);
        for key in ["test", "paths", "generators", "packs", "gates", "default_workflow"] {
            if let Some(node) = fields.get(key) {
                let problem = Problem::warning(&node.source(), format!("`{key}` is ignored here"));
                node.report(problem.help("move it to chainward.yaml"));
            }
        }
    });
}

fn definitions(fields: &mut Fields, draft: &mut Draft) {
    fields.accept(&["$schema"]);
    fields.read("version", version);
    for (name, key, body) in fields.get("workflows").into_iter().flat_map(Node::entries) {
        let name = draft.unaliased(name);
        workflow::read(key, body, draft.workflow(&name, key.source()));
    }
    for (name, key, body) in fields.get("skills").into_iter().flat_map(Node::entries) {
        skill::read(body, draft.skill(name, key.source()));
    }
}

/// The gates of the chosen packs, or of all.
pub(crate) fn pack_gates(chosen: Option<&[String]>, report: &Report) -> Vec<Gate> {
    let is_chosen = |name: &str| chosen.is_none_or(|chosen| chosen.iter().any(|it| it == name));
    let packs = built_in::PACKS.into_iter().filter(|(name, ..)| is_chosen(name));
    let roots = packs.filter_map(|(_, file, text)| yaml::parse(file, text, report));
    roots.filter_map(|root| root.fields(|it| it.get("gates").map(gate::list))).flatten().collect()
}

fn version(node: &Node) -> Option<()> {
    let version = node.text()?;
    if version.split('.').next() != Some("1") {
        node.error_with_help(
            format!("version {version} of the format is not known"),
            "this chainward reads version 1; upgrade it",
        );
    }
    Some(())
}

fn kinds(fields: &mut Fields) -> Vec<(FileKind, String)> {
    let keys = ["ignore", "test", "config", "docs", "asset", "impl"];
    let mut kinds = Vec::new();
    for (key, kind) in keys.into_iter().zip(FileKind::ALL) {
        let globs = fields.list(key, |node| Some(glob::covering(node, &node.string()?)));
        kinds.extend(globs.into_iter().flatten().map(|glob| (kind, glob)));
    }
    kinds
}
