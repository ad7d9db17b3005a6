use chainward_engine::{Contract, Decision, Modes, Step, Transition};

use super::evidence;
use crate::yaml::{Fields, Node};

pub(crate) const BUILD_MODES: [&str; 3] =
    ["subagent-driven-development", "executing-plans", "direct"];
pub(crate) const TDD_MODES: [&str; 2] = ["tdd", "direct"];
pub(crate) const REVIEW_MODES: [&str; 3] = ["off", "standard", "thorough"];

pub(super) fn read(node: &Node) -> Option<Step> {
    node.fields(|fields| {
        let id = fields.require("id").and_then(Node::string);
        let step = Step {
            name: fields.read("name", Node::prose),
            skill: fields.read("skill", Node::string),
            instructions: fields.read("instructions", Node::prose),
            done: fields.get("done").map(evidence::read).unwrap_or_default(),
            next: fields.list("next", |node| transition(node, "if", "to")),
            end: fields.read("end", Node::flag).unwrap_or(false),
            optional: fields.read("optional", Node::flag).unwrap_or(false),
            keywords: fields.list("keywords", Node::string),
            decision: fields.read("decision", |node| node.fields(decision)),
            workflow: fields.read("workflow", Node::string),
            contract: contract(fields, "required_skills", "outputs"),
            modes: modes(fields),
            source: node.source(),
            ..Step::default()
        };
        Some(Step { id: id?, ..step })
    })
}

/// A step's id, or a map with a condition and an id under the given keys.
pub(crate) fn transition(node: &Node, when: &'static str, to: &'static str) -> Option<Transition> {
    let (when, to) = if node.is_map() {
        node.fields(|fields| (fields.read(when, Node::condition), fields.require(to)))
    } else {
        (None, Some(node))
    };
    Some(Transition { when, to: to?.string()?, source: node.source() })
}

pub(crate) fn decision(fields: &mut Fields) -> Option<Decision> {
    let question = fields.require("question").and_then(Node::string);
    let options =
        fields.get("options").map_or_else(|| vec!["yes".into(), "no".into()], Node::strings);
    Some(Decision { question: question?, options })
}

/// A contract whose skills and outputs stand under the given keys.
pub(crate) fn contract(
    fields: &mut Fields,
    skills: &'static str,
    outputs: &'static str,
) -> Contract {
    Contract {
        required_skills: fields.list(skills, required_skill),
        outputs: fields.list(outputs, Node::string),
        guardrail: fields.read("guardrail", Node::prose),
        handoff: fields.read("handoff", Node::prose),
    }
}

fn required_skill(node: &Node) -> Option<(String, String)> {
    let (skill, reason) = if node.is_map() {
        node.fields(|fields| (fields.require("skill"), fields.read("reason", Node::prose)))
    } else {
        (Some(node), None)
    };
    Some((skill?.string()?, reason.unwrap_or_default()))
}

pub(crate) fn modes(fields: &mut Fields) -> Modes {
    let model = fields.read("model", Node::string);
    let mut mode = |key, words| fields.read(key, |node| node.word(key, words));
    Modes {
        model,
        build: mode("build_mode", &BUILD_MODES),
        tdd: mode("tdd_mode", &TDD_MODES),
        review: mode("review_mode", &REVIEW_MODES),
        isolation: fields.read("isolation", evidence::isolation),
    }
}
