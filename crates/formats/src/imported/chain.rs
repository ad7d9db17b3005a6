//! `chain.yaml` and `chains/*.chain.yaml`: state machines, with the fields of Comet.

use std::collections::{HashMap, HashSet};

use chainward_engine::{Contract, Decision, Preset, Problem, Step, Transition, Workflow};

use crate::draft::{Draft, WorkflowDraft};
use crate::native::{
    contract, decision, escalations, evidence, generation, modes, presets, transition,
};
use crate::yaml::{Fields, Node};

/// Comet names some nodes otherwise than the phase that they belong to.
const PHASES_OF_NODES: [(&str, &str); 4] =
    [("execute", "build"), ("subagent-execute", "build"), ("plan", "build"), ("review", "verify")];

/// Whether the document is a chain. Other tools use the name `chain.yaml` too.
pub(crate) fn is_chain(root: &Node) -> bool {
    let is_ours = |(name, _, value): (&str, &Node, &Node)| {
        name == "states" || (name == "chain" && value.is_map())
    };
    root.is_map() && root.entries().any(is_ours)
}

pub(crate) fn read(root: &Node, draft: &mut Draft) {
    if is_chain(root) {
        let workflow = root.fields(|fields| {
            fields.flatten("chain");
            workflow(root, fields)
        });
        draft.import_workflow(WorkflowDraft { workflow, needs: None });
    } else if !root.is_null() {
        let message = "this file has no `chain` and no `states`, so it is ignored";
        root.report(Problem::warning(&root.source(), message));
    }
}

fn workflow(root: &Node, fields: &mut Fields) -> Workflow {
    fields.accept(&["version"]);
    let source = fields.get("name").unwrap_or(root).source();
    let mut workflow = Workflow {
        name: fields.read("name", Node::string).unwrap_or_else(|| stem(&source.file).to_owned()),
        description: fields.read("description", Node::prose).unwrap_or_default(),
        steps: fields.list("states", state),
        presets: fields
            .read("presets", |it| Some(presets(it, "skip_states", "conditions")))
            .unwrap_or_default(),
        source,
        ..Workflow::default()
    };
    generation(fields, &mut workflow);
    fields.set("preset_escalation", &mut workflow.escalations, |it| escalations(it, "condition"));
    for node in fields.items("preset_detection") {
        node.fields(|fields| detect(node, fields, &mut workflow.presets));
    }
    let mut states = States::new(&mut workflow.steps);
    for node in fields.items("decision_points") {
        node.fields(|fields| states.add_decision(fields));
    }
    for (id, key, body) in fields.get("nodes").into_iter().flat_map(Node::entries) {
        let promised = body.fields(|it| contract(it, "required_skill_calls", "output_schema"));
        states.add_contract(id, key, promised);
    }
    workflow.steps.iter_mut().for_each(settle_choice);
    workflow
}

fn stem(file: &str) -> &str {
    let name = file.rsplit(['/', '\\']).next().unwrap_or(file);
    let name = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    name.strip_suffix(".chain").unwrap_or(name)
}

fn state(node: &Node) -> Option<Step> {
    node.fields(|fields| {
        let id = fields.require("id").and_then(Node::string);
        let step = Step {
            name: fields.read("name", Node::prose),
            skill: fields.read("skill", Node::string),
            instructions: fields.read("description", Node::prose),
            done: fields.get("done").map(evidence).unwrap_or_default(),
            next: transitions(fields),
            end: fields.read("end", Node::flag).unwrap_or(false),
            decision: fields.read("decision_point", |node| node.fields(decision)),
            workflow: fields.read("workflow", Node::string),
            modes: modes(fields),
            source: node.source(),
            ..Step::default()
        };
        Some(Step { id: id?, ..step })
    })
}

/// `conditions` come first. A list under `next` repeats their targets; the rest are ways out too.
fn transitions(fields: &mut Fields) -> Vec<Transition> {
    let conditional = fields.list("conditions", |node| transition(node, "if", "then"));
    let mut listed = fields.list("next", |node| transition(node, "condition", "state"));
    if listed.len() > 1 {
        let guarded: HashSet<_> = conditional.iter().map(|way| &way.to).collect();
        listed.retain(|way| way.when.is_some() || !guarded.contains(&way.to));
    }
    [conditional, listed].concat()
}

/// Where a state lists several ways out and no condition picks one, a person's answer does.
fn settle_choice(step: &mut Step) {
    let mut open: Vec<_> = step.next.iter_mut().filter(|way| way.when.is_none()).collect();
    if open.len() < 2 {
        return;
    }
    let decision = step.decision.get_or_insert_with(|| Decision {
        question: format!("What follows {}?", step.id),
        options: open.iter().map(|way| way.to.clone()).collect(),
    });
    if decision.options.len() == open.len() {
        for (way, option) in open.iter_mut().zip(&decision.options) {
            way.when = Some(format!("answer == {}", serde_json::Value::from(option.as_str())));
        }
    }
}

/// `then` names a variant: a preset of this chain, with or without `-chain`, or another chain.
fn detect(node: &Node, fields: &mut Fields, presets: &mut Vec<Preset>) -> Option<()> {
    let (when, variant) = (fields.require("if"), fields.require("then"));
    let (when, variant) = (when?.condition()?, variant?.string()?);
    let name = variant.strip_suffix("-chain").unwrap_or(&variant).to_owned();
    match presets.iter_mut().find(|preset| preset.name == variant || preset.name == name) {
        Some(preset) => preset.when.push(when),
        None => presets.push(Preset {
            name,
            skip: Vec::new(),
            when: vec![when],
            workflow: Some(variant),
            source: node.source(),
        }),
    }
    Some(())
}

/// The states by id, for the sections that add to them.
struct States<'a> {
    steps: &'a mut [Step],
    positions: HashMap<String, usize>,
}

impl<'a> States<'a> {
    fn new(steps: &'a mut [Step]) -> Self {
        let positions = steps.iter().map(|step| step.id.clone()).zip(0..).collect();
        Self { steps, positions }
    }

    fn add_decision(&mut self, fields: &mut Fields) -> Option<()> {
        let (at, decision) = (fields.require("at"), decision(fields));
        let at = at?;
        let step = self.find(&at.string()?, at)?;
        if step.decision.is_some() && step.decision != decision {
            let message = format!("the state `{}` has a decision point already", step.id);
            at.flaw(Problem::error(&at.source(), message).help("keep one of the two"));
        } else {
            step.decision = decision;
        }
        Some(())
    }

    fn add_contract(&mut self, id: &str, key: &Node, promised: Contract) {
        let is_state = |id| self.positions.contains_key(id);
        let phase = PHASES_OF_NODES.iter().find(|(node, phase)| *node == id && is_state(*phase));
        let id = phase.filter(|_| !is_state(id)).map_or(id, |(_, phase)| phase);
        let Some(Step { contract, .. }) = self.find(id, key) else { return };
        let join =
            |old: Option<String>, new| old.into_iter().chain(new).reduce(|a, b| a + "; " + &b);
        contract.required_skills.extend(promised.required_skills);
        contract.outputs.extend(promised.outputs);
        contract.guardrail = join(contract.guardrail.take(), promised.guardrail);
        contract.handoff = join(contract.handoff.take(), promised.handoff);
    }

    fn find(&mut self, id: &str, node: &Node) -> Option<&mut Step> {
        let position = self.positions.get(id);
        if position.is_none() {
            let ids: Vec<_> = self.steps.iter().map(|step| step.id.as_str()).collect();
            node.flaw(Problem::unknown(&node.source(), "state", id, &ids));
        }
        self.steps.get_mut(*position?)
    }
}
