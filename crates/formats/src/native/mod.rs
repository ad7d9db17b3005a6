//! `chainward.yaml`.

mod evidence;
mod gate;
mod run_gate;
mod skill;
mod step;
mod workflow;

use chainward_engine::FileKind;

pub(crate) use self::gate::{GateEntry, INTENTS, lay_gates};
pub(crate) use self::skill::relations;
pub(crate) use self::step::{contract, decision, modes, transition};
pub(crate) use self::workflow::{escalations, generation, presets, strictness};
use crate::draft::Draft;
use crate::yaml::{Fields, Node};
use crate::{built_in, glob};

/// Lays one file over the draft.
pub(crate) fn read(root: &Node, draft: &mut Draft) {
    root.fields(|fields| {
        fields.read("version", version);
        fields.set("test", &mut draft.policy.test, Node::string);
        if let Some(paths) = fields.get("paths") {
            draft.policy.kinds.globs.splice(..0, paths.fields(kinds));
        }
        draft.policy.generators.extend(fields.list("generators", Node::string));
        fields.set("packs", &mut draft.packs, |packs| {
            Some(packs.each(|pack| pack.word("pack", &built_in::PACKS)))
        });
        draft.gates.extend(fields.get("gates").map(gate::entries).unwrap_or_default());
        for (name, key, body) in fields.get("workflows").into_iter().flat_map(Node::entries) {
            workflow::read(key, body, draft.workflow(name, key.source()));
        }
        for (name, key, body) in fields.get("skills").into_iter().flat_map(Node::entries) {
            skill::read(body, draft.skill(name, key.source()));
        }
        fields.set("default_workflow", &mut draft.default_workflow, |name| Some(name.clone()));
    });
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
