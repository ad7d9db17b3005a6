use chainward_engine::{Escalation, Preset, Strictness, TaskKind, Trigger, Workflow, WorkflowKind};

use super::{evidence, gate, step};
use crate::draft::WorkflowDraft;
use crate::glob;
use crate::yaml::{Fields, Node};

pub(crate) const STRICTNESSES: [(&str, Strictness); 3] = [
    ("strict", Strictness::Strict),
    ("advisory", Strictness::Advisory),
    ("permissive", Strictness::Permissive),
];

pub(crate) const KINDS: [(&str, WorkflowKind); 2] = [
    ("workflow-kernel", WorkflowKind::Kernel),
    ("comet-five-phase-overlay", WorkflowKind::CometOverlay),
];

pub(crate) const TASKS: [(&str, TaskKind); 6] = [
    ("bug", TaskKind::Bug),
    ("feature", TaskKind::Feature),
    ("refactor", TaskKind::Refactor),
    ("review", TaskKind::Review),
    ("content", TaskKind::Content),
    ("new-project", TaskKind::NewProject),
];

/// Overrides the keys that `body` gives, and keeps the others.
pub(super) fn read(key: &Node, body: &Node, draft: &mut WorkflowDraft) {
    let workflow = &mut draft.workflow;
    body.fields(|fields| {
        fields.set("description", &mut workflow.description, |n| n.prose().unwrap_or_default());
        fields.set("aliases", &mut workflow.aliases, Node::strings);
        fields.set("match", &mut workflow.triggers, |list| list.each(trigger));
        fields.set("priority", &mut workflow.priority, |n| n.number().unwrap_or_default());
        fields.set("strictness", &mut workflow.strictness, |n| strictness(n).unwrap_or_default());
        fields.set("watch", &mut workflow.watch, |list| {
            list.each(|node| Some(glob::patterns(node, &node.string()?))).concat()
        });
        fields.set("gates", &mut workflow.gates, gate::list);
        let (steps, needs) = (fields.get("steps"), fields.get("needs"));
        if let (Some(_), Some(needs)) = (steps, needs) {
            needs.error("give either `steps` or `needs`, not both");
        }
        if steps.or(needs).is_some() {
            workflow.steps = fields.list("steps", step::read);
            workflow.source = key.source();
            draft.needs = needs.map(Node::strings);
        }
        fields.set("finish", &mut workflow.finish, evidence::read);
        fields.set("checks", &mut workflow.checks, |checks| {
            checks.entries().map(|(name, _, all)| (name.to_owned(), evidence::read(all))).collect()
        });
        fields.set("retries", &mut workflow.retries, Node::integer);
        fields.set("presets", &mut workflow.presets, |map| presets(map, "skip", "if"));
        fields.set("escalations", &mut workflow.escalations, |list| escalations(list, "if"));
        generation(fields, workflow);
    });
}

/// The keys that shape a workflow's generated skill and its state file.
pub(crate) fn generation(fields: &mut Fields, workflow: &mut Workflow) {
    fields.set("model", &mut workflow.model, Node::string);
    fields.set("kind", &mut workflow.kind, |node| node.one_of("kind", &KINDS).unwrap_or_default());
    fields.set("reuse_check", &mut workflow.reuse_check, Node::flag);
}

fn trigger(node: &Node) -> Option<Trigger> {
    if node.is_map() {
        let kind = node.fields(|fields| fields.require("task"))?;
        return kind.one_of("task", &TASKS).map(Trigger::Task);
    }
    let text = node.string()?;
    match text.strip_prefix('/').and_then(|rest| rest.strip_suffix('/')) {
        Some(pattern) => node.checked_regex(pattern).map(Trigger::Regex),
        None => Some(Trigger::Words(text)),
    }
}

pub(crate) fn strictness(node: &Node) -> Option<Strictness> {
    node.one_of("strictness", &STRICTNESSES)
}

/// Presets by name, whose skipped steps and conditions stand under the given keys.
pub(crate) fn presets(map: &Node, skip: &'static str, when: &'static str) -> Vec<Preset> {
    let preset = |(name, key, body): (&str, &Node, &Node)| {
        body.fields(|fields| Preset {
            name: name.to_owned(),
            skip: fields.list(skip, Node::string),
            when: fields.list(when, Node::condition),
            workflow: fields.read("workflow", Node::string),
            source: key.source(),
        })
    };
    map.entries().map(preset).collect()
}

/// Escalations whose condition stands under the given key.
pub(crate) fn escalations(list: &Node, when: &'static str) -> Vec<Escalation> {
    list.each(|node| {
        node.fields(|fields| {
            let from = fields.require("from").and_then(Node::string);
            let to = fields.read("to", Node::string).unwrap_or_else(|| "full".to_owned());
            let signal = fields.require("signal").and_then(Node::string);
            let when = fields.read(when, Node::condition);
            Some(Escalation { from: from?, to, signal: signal?, when, source: node.source() })
        })
    })
}
