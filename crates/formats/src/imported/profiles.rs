//! `chains/profiles.yaml`.

use chainward_engine::{Problem, Strictness, Trigger, Workflow};

use super::requirement;
use crate::draft::{Draft, WorkflowDraft};
use crate::native::strictness;
use crate::yaml::{Fields, Node};

pub(crate) fn read(root: &Node, draft: &mut Draft) {
    root.fields(|fields| {
        fields.accept(&["version"]);
        fields.set("default_profile", &mut draft.default_workflow, |name| Some(name.clone()));
        for profile in fields.list("profiles", |node| node.fields(|it| profile(node, it))) {
            draft.import_workflow(profile);
        }
    });
}

fn profile(node: &Node, fields: &mut Fields) -> Option<WorkflowDraft> {
    let name = fields.require("name").and_then(Node::string);
    let needs = Some(fields.list("capabilities_required", Node::string));
    let mut workflow = Workflow {
        description: fields.read("description", Node::prose).unwrap_or_default(),
        triggers: fields.list("match", trigger),
        priority: fields.read("priority", Node::number).unwrap_or_default(),
        strictness: fields.read("strictness", strictness).unwrap_or(Strictness::Advisory),
        finish: fields.list("completion_requirements", requirement::read),
        source: node.source(),
        ..Workflow::default()
    };
    workflow.name = name?;
    // The format reserves this name for the profile that no prompt picks.
    if workflow.name == "permissive" {
        workflow.triggers.clear();
    }
    Some(WorkflowDraft { workflow, needs })
}

/// Every entry is a regular expression there. Plain ones become words, so `fix` leaves `prefix` be.
fn trigger(node: &Node) -> Option<Trigger> {
    let text = node.string()?;
    if regex_lite::escape(&text).replace("\\-", "-") == text {
        return Some(Trigger::Words(text));
    }
    let Err(error) = regex_lite::Regex::new(&text) else { return Some(Trigger::Regex(text)) };
    let message = format!("invalid regular expression, so it is read as plain text: {error}");
    node.report(Problem::warning(&node.source(), message));
    Some(Trigger::Regex(regex_lite::escape(&text)))
}
