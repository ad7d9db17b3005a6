use chainward_engine::{Policy, Problem, Skill};

use crate::draft::Draft;
use crate::imported::{chain, profiles, skill_gate, skills};
use crate::inputs::{Input, Inputs, Role};
use crate::report::Report;
use crate::{built_in, native, yaml};

/// A policy, and what was wrong with the files that it came from.
#[derive(Clone, Debug)]
pub struct Compiled {
    /// All that could be read. After an error it lacks rules, and must not be enforced as it is.
    pub policy: Policy,
    /// In the order of their places.
    pub problems: Vec<Problem>,
}

impl Compiled {
    /// The first problem that makes the policy unusable.
    pub fn error(&self) -> Option<&Problem> {
        self.problems.iter().find(|problem| problem.is_error())
    }
}

/// Lays the files over the built-in rules and over each other.
///
/// Only what makes the whole policy unusable is an error here; [`validate`] finds the rest.
pub fn compile(inputs: &Inputs) -> Compiled {
    let (policy, _, report) = lay(inputs);
    Compiled { policy, problems: report.take_problems() }
}

/// Every problem of the files, in the order of their places, dead ends and the like included.
pub fn validate(inputs: &Inputs, is_installed: &dyn Fn(&str) -> bool) -> Vec<Problem> {
    let (policy, skills, report) = lay(inputs);
    let mut problems = report.take_problems();
    problems.extend(report.take_flaws());
    problems.extend(chainward_engine::validate(&policy, &skills, is_installed));
    Problem::in_order(problems)
}

fn lay(inputs: &Inputs) -> (Policy, Vec<Skill>, Report) {
    let mut draft = Draft::default();
    let report = draft.report.clone();
    let (name, text) = built_in::WORKFLOWS;
    if let Some(root) = yaml::parse(name, text, &report) {
        native::read(&root, &mut draft);
    }
    for file in inputs.files() {
        read(file, &mut draft, &report);
    }
    let (policy, skills) = draft.finish(inputs.configure_a_project());
    (policy, skills, report)
}

fn read(file: &Input, draft: &mut Draft, report: &Report) -> Option<()> {
    let (name, text) = (&file.name, file.text(report)?);
    let foreign = || yaml::parse_foreign(name, text, report);
    let looks_like = |shape: fn(&yaml::Node) -> bool| {
        yaml::parse(name, text, &Report::default()).is_some_and(|root| shape(&root))
    };
    match file.role {
        Role::Loose if looks_like(chain::is_chain) => chain::read(&foreign()?, draft),
        Role::Chain if looks_like(native::has_workflows) => {
            native::read_definitions(&yaml::parse(name, text, report)?, draft);
        }
        Role::User | Role::Project | Role::Local | Role::Loose => {
            native::read(&yaml::parse(name, text, report)?, draft);
        }
        Role::SkillGate => skill_gate::read(&skill_gate::parse(name, text, report)?, draft),
        Role::Skills => skills::read(&foreign()?, draft),
        Role::Profiles => profiles::read(&foreign()?, draft),
        Role::Chain => chain::read(&foreign()?, draft),
        Role::UserCcchain | Role::Ccchain | Role::LocalCcchain => {
            draft.ccchain.read(name, text, report);
        }
    }
    Some(())
}
