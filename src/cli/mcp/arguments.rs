//! What each tool takes. A field's comment is its description in the tool's schema.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
// Some model APIs refuse an object schema that has no `properties`.
#[schemars(extend("properties" = {}))]
pub struct Nothing {}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Suggest {
    /// The task, in the user's words
    pub task: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Start {
    /// The workflow's name
    pub workflow: String,
    /// What is to be done
    #[serde(default)]
    pub task: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OnRun {
    /// The start of a run's id; by default your own run
    pub run: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Advance {
    /// What was done, for the steps that follow
    pub summary: Option<String>,
    /// The main file that the step produced
    pub output_path: Option<String>,
    /// The promises of the step that you have kept
    #[serde(default)]
    pub claims: Vec<String>,
    /// The start of a run's id; by default your own run
    pub run: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Reason {
    /// The reason, which the user sees
    pub why: String,
    /// The start of a run's id; by default your own run
    pub run: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Set {
    /// The variable's name
    pub name: String,
    /// `true`, `false` and whole numbers are read as such
    pub value: String,
    /// The start of a run's id; by default your own run
    pub run: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Handoff {
    /// By default the step that is due
    pub step: Option<String>,
    /// The start of a run's id; by default your own run
    pub run: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BusWrite {
    /// The step, by its id or its skill
    #[serde(alias = "step")]
    pub skill: String,
    /// What was done
    pub summary: Option<String>,
    /// The main file that the step produced
    pub output_path: Option<String>,
    /// Not needed, as changes are observed. Kept as `claimed_files` in the metadata
    #[serde(default)]
    pub affected_files: Vec<String>,
    /// Anything else for later steps
    #[serde(default)]
    pub metadata: BTreeMap<String, Value>,
    /// The state of things that the steps share, such as an index
    #[serde(default)]
    pub resource_state: BTreeMap<String, String>,
    /// The start of a run's id; by default your own run
    pub run: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Resolve {
    #[schemars(description = "cm://pipeline/current, cm://memory/working or cm://skills/NAME")]
    pub uri: String,
}
