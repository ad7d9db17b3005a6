//! `chains/skills.yaml`.

use chainward_engine::{
    Action, Case, Evidence, FileKind, Gate, PathPattern, Problem, Selector, Skill,
};

use super::requirement;
use crate::draft::Draft;
use crate::native::{INTENTS, relations};
use crate::yaml::{Fields, Node};

/// How firmly a skill's gates hold.
#[derive(Clone, Copy, PartialEq)]
enum Tier {
    Hard,
    /// Only the gates on source files and on commands block; the others warn.
    Soft,
    None,
}

const TIERS: [(&str, Tier); 3] = [("hard", Tier::Hard), ("soft", Tier::Soft), ("none", Tier::None)];

const WRITES: [(&str, FileKind); 8] = [
    ("write_impl", FileKind::Impl),
    ("write_test", FileKind::Test),
    ("write_docs", FileKind::Docs),
    ("write_config", FileKind::Config),
    ("edit_impl", FileKind::Impl),
    ("edit_test", FileKind::Test),
    ("edit_docs", FileKind::Docs),
    ("edit_config", FileKind::Config),
];

pub(crate) fn read(root: &Node, draft: &mut Draft) {
    root.fields(|fields| {
        fields.accept(&["version"]);
        for skill in fields.list("skills", |node| node.fields(|fields| skill(node, fields))) {
            draft.import_skill(skill);
        }
    });
}

fn skill(node: &Node, fields: &mut Fields) -> Option<Skill> {
    let name = fields.require("name").and_then(Node::string);
    fields.accept(&["skill_path"]);
    let mut skill = Skill {
        instructions: fields.read("description", Node::prose),
        done: fields.list("artifacts", requirement::read),
        source: node.source(),
        ..Skill::default()
    };
    relations(fields, &mut skill);
    let tier = fields.read("tier", |node| node.one_of("tier", &TIERS)).unwrap_or(Tier::Hard);
    let rules = fields.read("tool_policy", |policy| policy.fields(|it| it.get("deny_until")));
    let rules = rules.into_iter().flat_map(Node::entries);
    skill.gates = rules.filter_map(|(intent, key, rule)| gate(intent, key, rule, tier)).collect();
    Some(Skill { name: name?, ..skill })
}

fn gate(intent: &str, key: &Node, rule: &Node, tier: Tier) -> Option<Gate> {
    let (until, reason) = rule.fields(|fields| {
        (fields.require("until").map(Node::strings), fields.read("reason", Node::prose))
    });
    let selector = selector(intent, key)?;
    let source_files = Selector::Write(vec![PathPattern::Kind(FileKind::Impl)]);
    let action = match tier {
        Tier::None => return None,
        Tier::Soft if matches!(selector, Selector::Write(_)) && selector != source_files => {
            Action::Warn
        }
        Tier::Soft | Tier::Hard => Action::Deny,
    };
    Some(Gate {
        name: None,
        cases: vec![Case { reason, ..Case::new(selector, action, key.source()) }],
        until: until?.into_iter().map(Evidence::Capability).collect(),
    })
}

fn selector(intent: &str, key: &Node) -> Option<Selector> {
    let everything = ("write", Selector::Write(vec![PathPattern::Glob("**".to_owned())]));
    let writes = WRITES.map(|(name, kind)| (name, Selector::Write(vec![PathPattern::Kind(kind)])));
    let commands = INTENTS.map(|(name, intent)| (name, Selector::Intent(vec![intent])));
    let all: Vec<_> = [everything].into_iter().chain(writes).chain(commands).collect();
    let found = all.iter().find(|(name, _)| *name == intent);
    if found.is_none() {
        let names: Vec<_> = all.iter().map(|(name, _)| *name).collect();
        key.flaw(Problem::unknown(&key.source(), "intent", intent, &names));
    }
    found.map(|(_, selector)| selector.clone())
}
