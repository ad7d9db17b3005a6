use serde::{Deserialize, Serialize};

use crate::{Evidence, Isolation, Source};

/// With no condition to tell, these answers mean that the step is not over.
const NOT_YET: [&str; 24] = [
    "abort", "cancel", "decline", "deny", "fail", "hold", "later", "no", "redesign", "redo",
    "reject", "revise", "rework", "rewrite", "stop", "wait", "否", "取消", "失败", "拒绝", "重做",
    "重新设计", "修改", "需要修改",
];

/// One stage of a workflow.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Step {
    /// Unique in its workflow.
    pub id: String,
    /// A title for people.
    pub name: Option<String>,
    /// Must be loaded before the step ends, if it is installed.
    pub skill: Option<String>,
    /// What to do; stands in for a skill that is not installed.
    pub instructions: Option<String>,
    /// The step ends when all of this holds. With none it ends on `advance`, or when a later step's
    /// evidence arrives.
    pub done: Vec<Evidence>,
    /// The first transition that applies is taken. With none, the step after this one follows.
    pub next: Vec<Transition>,
    /// The run ends here, whatever steps are listed below.
    pub end: bool,
    /// It runs only for a task that calls for it, and the agent may skip it.
    pub optional: bool,
    /// Words in a task that call for an optional step.
    pub keywords: Vec<String>,
    /// A question that a person must answer before it ends.
    pub decision: Option<Decision>,
    /// Another workflow, whose steps take this one's place when a run starts.
    pub workflow: Option<String>,
    /// What it promises to the steps after it.
    pub contract: Contract,
    /// How the work is to be done.
    pub modes: Modes,
    /// Where it was written.
    pub source: Source,
}

impl Step {
    /// Whether this answer to its decision keeps a run in the step.
    pub(crate) fn stays_on(&self, answer: &str) -> bool {
        self.next.iter().all(|way| way.when.is_none())
            && NOT_YET.contains(&answer.to_lowercase().as_str())
    }

    /// What it asks beyond its instructions and its evidence, a line for each.
    pub fn terms(&self) -> Vec<String> {
        let Modes { model, build, tdd, review, .. } = &self.modes;
        let decision =
            self.decision.as_ref().map(|it| format!("{} ({})", it.question, it.options.join(", ")));
        let terms = [
            ("runs", &self.workflow),
            ("model", model),
            ("build mode", build),
            ("TDD mode", tdd),
            ("review mode", review),
            ("hands over", &self.contract.handoff),
            ("a person decides", &decision),
        ];
        let given = terms.iter().filter_map(|(name, it)| Some(format!("{name}: {}", it.as_ref()?)));
        let skills = self.contract.required_skills.iter().filter(|(_, why)| !why.is_empty());
        given.chain(skills.map(|(skill, why)| format!("calls {skill}: {why}"))).collect()
    }
}

/// A way out of a step.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Transition {
    /// A CEL condition; with none the transition always applies.
    pub when: Option<String>,
    /// The id of the step that it leads to.
    pub to: String,
    /// Where it was written.
    pub source: Source,
}

/// A question for a person. Conditions see the reply as `answer`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Decision {
    /// The question.
    pub question: String,
    /// The possible replies.
    pub options: Vec<String>,
}

/// A step's promises, for display. What can be enforced of them also stands in [`Step::done`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Contract {
    /// Skills that must be called, each with the reason.
    pub required_skills: Vec<(String, String)>,
    /// What the step produces, in prose.
    pub outputs: Vec<String>,
    /// What must not happen, in prose.
    pub guardrail: Option<String>,
    /// What the next step is given.
    pub handoff: Option<String>,
}

/// How a step is to be carried out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Modes {
    /// The model to use.
    pub model: Option<String>,
    /// `subagent-driven-development`, `executing-plans` or `direct`.
    pub build: Option<String>,
    /// `tdd` or `direct`.
    pub tdd: Option<String>,
    /// `off`, `standard` or `thorough`.
    pub review: Option<String>,
    /// Where the work must happen.
    pub isolation: Option<Isolation>,
}
