use std::collections::HashMap;

use chainward_engine::{
    Evidence, Policy, Problem, Skill, Source, TEST_CAPABILITIES, Trigger, Workflow, resolve,
};

use crate::contract;
use crate::imported::ccchain;
use crate::named::Named;
use crate::native::{GateEntry, lay_gates, pack_gates};
use crate::report::Report;
use crate::yaml::Node;

/// A policy while its files are laid over each other.
#[derive(Default)]
pub(crate) struct Draft {
    pub(crate) policy: Policy,
    pub(crate) report: Report,
    /// The packs that were chosen; all of them when absent.
    pub(crate) packs: Option<Vec<String>>,
    /// The gates of every layer. They are laid last, since any layer may choose the packs below.
    pub(crate) gates: Vec<GateEntry>,
    pub(crate) ccchain: ccchain::Rules,
    pub(crate) default_workflow: Option<Node>,
    workflows: Named<WorkflowDraft>,
    skills: Named<Skill>,
    /// Where each workflow and skill of another tool was first written.
    imported: HashMap<(&'static str, String), Source>,
}

#[derive(Default)]
pub(crate) struct WorkflowDraft {
    pub(crate) workflow: Workflow,
    /// The capabilities from which its steps are resolved, once every skill is known.
    pub(crate) needs: Option<Vec<String>>,
}

impl Draft {
    /// The workflow of this name so far, or a new one that is written at `source`.
    pub(crate) fn workflow(&mut self, name: &str, source: Source) -> &mut WorkflowDraft {
        self.workflows.get_or_insert(name, || WorkflowDraft {
            workflow: Workflow { name: name.to_owned(), source, ..Workflow::default() },
            needs: None,
        })
    }

    /// The name of the earlier workflow that `name` is an alias of, or else `name`.
    pub(crate) fn unaliased(&self, name: &str) -> String {
        let mut workflows = self.workflows.values.iter().map(|draft| &draft.workflow);
        let owner = workflows.find(|workflow| workflow.aliases.iter().any(|alias| alias == name));
        owner.map_or(name, |workflow| &workflow.name).to_owned()
    }

    /// The skill of this name so far, or a new one that is written at `source`.
    pub(crate) fn skill(&mut self, name: &str, source: Source) -> &mut Skill {
        self.skills.get_or_insert(name, || Skill { name: name.into(), source, ..Skill::default() })
    }

    /// Puts another tool's workflow in the place of a built-in one of its name. If prompts can start
    /// it at all, it also takes over that one's kind of task.
    pub(crate) fn import_workflow(&mut self, mut imported: WorkflowDraft) {
        let Workflow { name, source, .. } = &imported.workflow;
        if self.is_first_import("workflow", name, source) {
            let slot = self.workflow(name, source.clone());
            if !imported.workflow.triggers.is_empty() {
                let kinds =
                    slot.workflow.triggers.iter().filter(|it| matches!(it, Trigger::Task(_)));
                imported.workflow.triggers.extend(kinds.cloned());
            }
            *slot = imported;
        }
    }

    pub(crate) fn import_skill(&mut self, skill: Skill) {
        if self.is_first_import("skill", &skill.name, &skill.source) {
            let slot = self.skill(&skill.name, skill.source.clone());
            *slot = skill;
        }
    }

    fn is_first_import(&mut self, what: &'static str, name: &str, source: &Source) -> bool {
        let first = self.imported.entry((what, name.to_owned())).or_insert_with(|| source.clone());
        if first != source {
            let problem = Problem::error(source, format!("a second {what} named `{name}`"));
            self.report.add_flaw(problem.help(format!("rename it; the one at {first} is in use")));
        }
        first == source
    }

    /// The policy, and the skills that its workflows could choose from.
    pub(crate) fn finish(self, configured: bool) -> (Policy, Vec<Skill>) {
        let mut gates = lay_gates(pack_gates(self.packs.as_deref(), &self.report), self.gates);
        gates.extend(self.ccchain.into_gates(&self.report));
        let gates = if configured { gates } else { Vec::new() };
        let drafts = self.workflows.values.into_iter();
        let mut workflows: Vec<_> = drafts.map(|it| it.finish(&self.skills.values)).collect();
        workflows.sort_by_key(|workflow| workflow.source.is_built_in());
        let (gates, workflows) = (gates.into(), workflows.into());
        let mut policy = Policy { configured, gates, workflows, ..self.policy };
        policy.default_workflow = self.default_workflow.and_then(|it| known_workflow(&it, &policy));
        (policy, self.skills.values)
    }
}

impl WorkflowDraft {
    fn finish(mut self, skills: &[Skill]) -> Workflow {
        if let Some(needs) = &self.needs {
            resolve(needs, skills).apply_to(&mut self.workflow);
        }
        contract::enforce(&mut self.workflow);
        for (name, goal) in TEST_CAPABILITIES {
            let awaited = Evidence::Capability(name.to_owned());
            if self.workflow.all_evidence().any(|(_, evidence)| *evidence == awaited) {
                self.workflow.checks.entry(name.to_owned()).or_insert(vec![Evidence::Tests(goal)]);
            }
        }
        self.workflow
    }
}

fn known_workflow(node: &Node, policy: &Policy) -> Option<String> {
    let name = node.string()?;
    let workflow = policy.workflow(&name);
    if workflow.is_none() {
        let names: Vec<_> = policy.workflows.iter().map(|it| it.name.as_str()).collect();
        node.flaw(Problem::unknown(&node.source(), "workflow", &name, &names));
    }
    workflow.map(|workflow| workflow.name.clone())
}
