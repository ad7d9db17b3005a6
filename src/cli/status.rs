use anyhow::Result;
use jiff::Timestamp;
use serde_json::{Value, json};

use super::run_choice::RunArgument;
use super::{Context, Exit};

pub const NO_RUN: &str = "No run is active. A prompt starts one, or `chainward start WORKFLOW`.";

/// Show where a run stands
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chainward status --json")]
pub struct Args {
    #[command(flatten)]
    run: RunArgument,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let project = context.project();
        let runs = project.runs(context.actor());
        match runs.status(self.run.id())? {
            Some(progress) => context.show(&progress, super::progress_view::overview)?,
            None => context.show(&no_run(), |_| NO_RUN)?,
        }
        if let Some(until) = project
            .state()?
            .paused_until()
            .and_then(|it| Timestamp::from_second(it.try_into().ok()?).ok())
            .filter(|it| *it > Timestamp::now())
        {
            context.warn(format_args!("the gates are paused until {until}"));
        }
        Ok(Exit::Success)
    }
}

/// The status where there has never been a run.
pub fn no_run() -> Value {
    json!({"active": false, "id": null, "workflow": null, "state": null, "step": null, "steps": []})
}
