use anyhow::Result;
use chainward::{Activation, RouteDecision};
use chainward_engine::Mode;

use super::progress_view::briefing;
use super::{Context, Exit};

/// Carry out the decision of another router
///
/// A request id that was seen before gives the same run again.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  chainward activate-route --query \"fix the login\" --mode immediate\n  \
    chainward activate-route --decision '{\"request_id\": \"r-17\", \"query\": \"fix it\", \"mode\": \"immediate\"}'"
)]
pub struct Args {
    /// The decision, with `request_id`, `query` and `mode`, and perhaps `selected_profile` or `candidates`
    #[arg(long, value_name = "JSON", value_parser = decision, conflicts_with_all = ["query", "mode", "profile", "request_id"])]
    decision: Option<RouteDecision>,
    /// The prompt, in place of a whole decision
    #[arg(long, required_unless_present = "decision")]
    query: Option<String>,
    /// `immediate` starts a run, `suggestion` names its workflow, `chat` does nothing
    #[arg(long, value_parser = mode, default_value = "immediate")]
    mode: Mode,
    /// The workflow [default: the query's route]
    #[arg(long, value_name = "WORKFLOW")]
    profile: Option<String>,
    /// Start no second run for this id
    #[arg(long, value_name = "ID")]
    request_id: Option<String>,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let decision = self.decision.unwrap_or(RouteDecision {
            request_id: self.request_id.unwrap_or_default(),
            query: self.query.unwrap_or_default(),
            mode: self.mode,
            selected_profile: self.profile,
            candidates: Vec::new(),
        });
        context.show(&context.project().runs(context.actor()).activate(&decision)?, text)?;
        Ok(Exit::Success)
    }
}

fn text(activation: &Activation) -> String {
    match (&activation.progress, &activation.profile_id) {
        (Some(progress), _) => briefing(progress),
        (None, Some(name)) => {
            format!("This may be a task for {name}: `chainward start {name} \"TASK\"`.")
        }
        (None, None) => "Nothing was started.".to_owned(),
    }
}

fn decision(json: &str) -> serde_json::Result<RouteDecision> {
    serde_json::from_str(json)
}

fn mode(word: &str) -> serde_json::Result<Mode> {
    serde_json::from_value(word.into())
}
