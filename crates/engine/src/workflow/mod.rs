mod intents;
mod preset;
mod step;

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

pub use self::preset::{Escalation, Preset};
pub use self::step::{Contract, Decision, Modes, Step, Transition};
use crate::{Evidence, Gate, PathPattern, Resolution, Source, TaskKind};

/// Steps, transitions and gates. Every kind of chain or state machine becomes this.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Workflow {
    /// What `start` takes.
    pub name: String,
    /// Other names for it.
    pub aliases: Vec<String>,
    /// One line on what it is for.
    pub description: String,
    /// What a prompt must say to start it. With none it starts only by command.
    pub triggers: Vec<Trigger>,
    /// Decides between workflows that match a prompt equally well.
    pub priority: f64,
    /// What its gates do.
    pub strictness: Strictness,
    /// The files that it is about; every file when empty.
    pub watch: Vec<PathPattern>,
    /// The gates in force during a run.
    pub gates: Vec<Gate>,
    /// The steps; a run starts at the first.
    pub steps: Vec<Step>,
    /// What must hold at the end, beyond the steps' own evidence.
    pub finish: Vec<Evidence>,
    /// Named evidence: capabilities, and checks that conditions use as variables.
    pub checks: BTreeMap<String, Vec<Evidence>>,
    /// How its steps follow from `needs`, where they do.
    pub resolution: Option<Resolution>,
    /// How often a loop may return to a step before a person takes over; 3 when absent.
    pub retries: Option<u32>,
    /// Shorter ways through it.
    pub presets: Vec<Preset>,
    /// When a shorter way must give way to a longer one.
    pub escalations: Vec<Escalation>,
    /// The model that its generated skill asks for.
    pub model: Option<String>,
    /// Whose state file it keeps, beside the journal.
    pub kind: WorkflowKind,
    /// Whether generating its skill also looks for installed skills to reuse; yes when absent.
    pub reuse_check: Option<bool>,
    /// Where it was written.
    pub source: Source,
}

impl Workflow {
    /// The position of the step with this id.
    pub fn position(&self, id: &str) -> Option<usize> {
        self.steps.iter().position(|step| step.id == id)
    }

    /// How often a loop may return to a step.
    pub fn retry_limit(&self) -> u32 {
        self.retries.unwrap_or(3)
    }

    /// All evidence that it names, each piece with the place of what asks for it.
    pub fn all_evidence(&self) -> impl Iterator<Item = (&Source, &Evidence)> {
        let of_steps =
            self.steps.iter().flat_map(|it| it.done.iter().map(|done| (&it.source, done)));
        let own = self.finish.iter().chain(self.checks.values().flatten());
        let of_gates = self.gates.iter().flat_map(Gate::awaited);
        of_gates.chain(of_steps).chain(own.map(|evidence| (&self.source, evidence)))
    }
}

/// Whose state file a workflow keeps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum WorkflowKind {
    /// None.
    #[default]
    #[serde(rename = "workflow-kernel")]
    Kernel,
    /// The `.comet.yaml` of the change in hand.
    #[serde(rename = "comet-five-phase-overlay")]
    CometOverlay,
}

/// Something in a prompt that speaks for a workflow.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    /// These whole words, in any inflection.
    Words(String),
    /// A match of this regular expression, ignoring case.
    Regex(String),
    /// A prompt that reads as this kind of task, whatever its words.
    Task(TaskKind),
}

/// What a workflow's gates do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Strictness {
    /// They block.
    #[default]
    Strict,
    /// They warn.
    Advisory,
    /// They only record.
    Permissive,
}

impl fmt::Display for Strictness {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}
