use chainward_engine::{Gate, Policy, Skill, Source, Workflow, resolve};

use crate::contract;
use crate::named::Named;
use crate::native::{GateEntry, lay_gates};
use crate::yaml::Node;

/// A policy while its files are laid over each other.
#[derive(Default)]
pub(crate) struct Draft {
    pub(crate) policy: Policy,
    /// The packs that were chosen; all of them when absent.
    pub(crate) packs: Option<Vec<String>>,
    /// The gates of every layer. They are laid last, since any layer may choose the packs below.
    pub(crate) gates: Vec<GateEntry>,
    pub(crate) default_workflow: Option<Node>,
    workflows: Named<WorkflowDraft>,
    skills: Named<Skill>,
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

    /// The skill of this name so far, or a new one that is written at `source`.
    pub(crate) fn skill(&mut self, name: &str, source: Source) -> &mut Skill {
        self.skills.get_or_insert(name, || Skill { name: name.into(), source, ..Skill::default() })
    }

    pub(crate) fn finish(self, configured: bool) -> Policy {
        let gates = lay_gates(pack_gates(self.packs.as_deref()), self.gates);
        let gates = if configured { gates } else { Vec::new() };
        let drafts = self.workflows.values.into_iter();
        let mut workflows: Vec<_> = drafts.map(|it| it.finish(&self.skills.values)).collect();
        workflows.sort_by_key(|workflow| workflow.source.is_built_in());
        let default_workflow = self.default_workflow.as_ref().and_then(Node::string);
        Policy { configured, gates, workflows, default_workflow, ..self.policy }
    }
}

impl WorkflowDraft {
    fn finish(mut self, skills: &[Skill]) -> Workflow {
        if let Some(needs) = &self.needs {
            resolve(needs, skills).apply_to(&mut self.workflow);
        }
        contract::enforce(&mut self.workflow);
        self.workflow
    }
}

/// The gates of the chosen packs.
fn pack_gates(_chosen: Option<&[String]>) -> Vec<Gate> {
    Vec::new()
}
