use chainward_engine::{Level, Skill};

use super::{evidence, gate};
use crate::yaml::{Fields, Node};

pub(crate) const LEVELS: [(&str, Level); 4] = [
    ("low", Level::Low),
    ("medium", Level::Medium),
    ("high", Level::High),
    ("critical", Level::Critical),
];

/// Overrides the keys that `body` gives, and keeps the others.
pub(super) fn read(body: &Node, skill: &mut Skill) {
    body.fields(|fields| {
        relations(fields, skill);
        fields.set("done", &mut skill.done, evidence::read);
        fields.set("gates", &mut skill.gates, gate::list);
        fields.set("instructions", &mut skill.instructions, Node::prose);
    });
}

/// The keys that decide whether and when a skill is chosen.
pub(crate) fn relations(fields: &mut Fields, skill: &mut Skill) {
    fields.set("provides", &mut skill.provides, Node::strings);
    fields.set("requires", &mut skill.requires, Node::strings);
    fields.set("conflicts", &mut skill.conflicts, Node::strings);
    fields.set("risk", &mut skill.risk, level);
    fields.set("cost", &mut skill.cost, level);
}

fn level(node: &Node) -> Level {
    node.one_of("level", &LEVELS).unwrap_or_default()
}
