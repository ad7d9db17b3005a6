//! Runs started by a route, ours or another router's.

use std::collections::BTreeMap;

use chainward_engine::{Mode, Refusal, Task, Workflow};
use serde::{Deserialize, Serialize};

use super::{Progress, Runs};
use crate::Error;

/// What a router decided about a prompt, in the form of `@4meta5/chain`.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct RouteDecision {
    /// A decision with the same id starts no second run.
    pub request_id: String,
    /// The prompt.
    pub query: String,
    /// Only [`Mode::Immediate`] starts a run.
    pub mode: Mode,
    /// The workflow; else it is the first candidate, or else the route of the query.
    pub selected_profile: Option<String>,
    /// The workflows that fit, the best first.
    #[serde(default)]
    pub candidates: Vec<Candidate>,
}

/// A workflow that a router thought of.
#[derive(Clone, Debug, Deserialize)]
pub struct Candidate {
    /// Its name.
    pub name: String,
}

/// What came of a [`RouteDecision`].
#[derive(Clone, Debug, Default, Serialize)]
pub struct Activation {
    /// The decision has a run.
    pub activated: bool,
    /// This call started it, or joined it to the decision.
    pub is_new: bool,
    /// An earlier call with the same request id did.
    pub idempotent: bool,
    /// The run's id, or empty.
    pub session_id: String,
    /// The workflow that was started or suggested.
    pub profile_id: Option<String>,
    /// Its steps.
    pub chain: Vec<String>,
    /// What its gates hold back at first, and why.
    pub blocked_intents: BTreeMap<String, String>,
    /// Where the run stands.
    #[serde(flatten)]
    pub progress: Option<Progress>,
}

impl Runs<'_> {
    /// Starts the workflow that a task calls for, even one that a prompt would only suggest.
    pub fn auto(&self, task: &str) -> Result<Progress, Error> {
        self.start_task(&Task::new(self.routed(task)?, task))
    }

    /// Carries out a router's decision, once for each request id.
    pub fn activate(&self, decision: &RouteDecision) -> Result<Activation, Error> {
        let RouteDecision { request_id, query, mode, selected_profile, candidates } = decision;
        if *mode == Mode::Chat {
            return Ok(Activation::default());
        }
        let named = selected_profile.as_ref().or(candidates.first().map(|best| &best.name));
        let workflow =
            named.map_or_else(|| self.routed(query), |name| self.project.workflow(name))?;
        if *mode == Mode::Suggestion {
            return Ok(Activation {
                profile_id: Some(workflow.name.clone()),
                ..Activation::default()
            });
        }
        let task = Task::new(workflow, query);
        let (id, is_new) = self.act(|engine| engine.start_once(request_id, &task))?.0?;
        let workflow = self.project.find_run(&id)?.workflow;
        Ok(Activation {
            activated: true,
            is_new,
            idempotent: !is_new,
            progress: self.status(Some(&id))?,
            session_id: id,
            chain: workflow.steps.iter().map(|step| step.id.clone()).collect(),
            blocked_intents: workflow.blocked_intents(),
            profile_id: Some(workflow.name),
        })
    }

    fn routed(&self, task: &str) -> Result<&Workflow, Error> {
        let name = self.project.route(task)?.workflow.ok_or_else(|| {
            Refusal("no workflow fits that task; pick one from `chainward list`, and `chainward start` it".to_owned())
        })?;
        self.project.workflow(&name)
    }
}
