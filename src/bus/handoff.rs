use std::collections::BTreeSet;
use std::fmt::Write;

use chainward_engine::{Contract, Facts, Modes, Run, Step, StepState};
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::Entry;

/// All that is needed to take up a step with no memory of the run.
#[derive(Clone, Debug, Serialize)]
pub struct Handoff {
    /// The run's id.
    pub id: String,
    /// The workflow's name.
    pub workflow: String,
    /// The task's title.
    pub task: String,
    /// The step's id.
    pub step: String,
    /// Its skill.
    pub skill: Option<String>,
    /// What to do in it, uncut.
    pub instructions: Option<String>,
    /// What it promises.
    pub contract: Contract,
    /// How it is to be carried out.
    pub modes: Modes,
    /// The modes, the required skills and any decision, in words.
    #[serde(skip)]
    pub terms: Vec<String>,
    /// The evidence that ends it, in words.
    pub done: Vec<String>,
    /// Each gate of the run that is closed now, in words.
    pub closed: Vec<String>,
    /// Where it may lead.
    pub next: Vec<Sequel>,
    /// What the steps have left so far.
    pub inputs: Vec<Input>,
    /// Each file that the inputs name.
    pub files: Vec<HashedFile>,
}

/// A step that may follow.
#[derive(Clone, Debug, Serialize)]
pub struct Sequel {
    /// Its id.
    pub step: String,
    /// The condition that leads to it.
    pub when: Option<String>,
}

/// What one step hands over.
#[derive(Clone, Debug, Serialize)]
pub struct Input {
    /// The step's id.
    pub step: String,
    /// What the workflow says that it hands over.
    pub handoff: Option<String>,
    /// What it has left on the bus.
    #[serde(flatten)]
    pub entry: Entry,
}

/// A file as it is now.
#[derive(Clone, Debug, Serialize)]
pub struct HashedFile {
    /// Relative to the root.
    pub path: String,
    /// `None` unless it is a file in the project.
    pub sha256: Option<String>,
}

impl Handoff {
    pub(crate) fn new(run: &Run, step: &Step, closed: Vec<String>, facts: &dyn Facts) -> Self {
        let inputs: Vec<_> = (run.steps())
            .filter_map(|(from, progress)| {
                let is_promised = progress.state == StepState::Done;
                let handoff = from.contract.handoff.clone().filter(|_| is_promised);
                let entry = Entry::from(progress);
                let step = from.id.clone();
                (handoff.is_some() || !entry.is_empty()).then_some(Input { step, handoff, entry })
            })
            .collect();
        let paths: BTreeSet<_> = (inputs.iter())
            .flat_map(|it| it.entry.output_path.iter().chain(&it.entry.affected_files))
            .collect();
        let hashed = |path: &String| HashedFile { path: path.clone(), sha256: sha256(path, facts) };
        Self {
            id: run.id.clone(),
            workflow: run.workflow.name.clone(),
            task: run.task.clone(),
            step: step.id.clone(),
            skill: step.skill.clone(),
            instructions: step.instructions.clone(),
            contract: step.contract.clone(),
            modes: step.modes.clone(),
            terms: step.terms(),
            done: step.done.iter().map(ToString::to_string).collect(),
            closed,
            next: sequels(run, step),
            files: paths.into_iter().map(hashed).collect(),
            inputs,
        }
    }
}

fn sequels(run: &Run, step: &Step) -> Vec<Sequel> {
    if !step.next.is_empty() || step.end {
        let transitions = step.next.iter();
        return transitions
            .map(|it| Sequel { step: it.to.clone(), when: it.when.clone() })
            .collect();
    }
    let later = run.steps().skip_while(|(it, _)| it.id != step.id).skip(1);
    let taken = later.filter(|(_, progress)| progress.state != StepState::Skipped);
    taken.take(1).map(|(it, _)| Sequel { step: it.id.clone(), when: None }).collect()
}

/// The MCP server is outside the agent's sandbox, so it says nothing of files outside the project.
fn sha256(path: &str, facts: &dyn Facts) -> Option<String> {
    let is_inside = facts.locate(path).iter().all(|place| place.relative.is_some());
    let digest = Sha256::digest(is_inside.then(|| facts.bytes(path))??);
    Some(digest.iter().fold(String::new(), |mut hex, byte| {
        let _ = write!(hex, "{byte:02x}");
        hex
    }))
}
