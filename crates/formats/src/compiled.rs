use chainward_engine::{Policy, Problem};

use crate::draft::Draft;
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
pub fn compile(inputs: &Inputs) -> Compiled {
    let report = Report::default();
    let mut draft = Draft::default();
    let (name, text) = built_in::WORKFLOWS;
    if let Some(root) = yaml::parse(name, text, &report) {
        native::read(&root, &mut draft);
    }
    for file in inputs.files() {
        read(file, &mut draft, &report);
    }
    let policy = draft.finish(inputs.configure_a_project());
    Compiled { policy, problems: report.into_problems() }
}

fn read(file: &Input, draft: &mut Draft, report: &Report) {
    let Some(text) = file.text(report) else { return };
    let read = match file.role {
        Role::User | Role::Project | Role::Local => native::read,
        Role::SkillGate | Role::Skills | Role::Profiles | Role::Chain => return,
        Role::UserCcchain | Role::Ccchain | Role::LocalCcchain => return,
    };
    if let Some(root) = yaml::parse(&file.name, text, report) {
        read(&root, draft);
    }
}
