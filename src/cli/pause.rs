use anyhow::Result;
use jiff::{Span, SpanRelativeTo};
use serde_json::json;

use super::{Context, Exit};

const LONGEST: u64 = 7 * 24 * 60 * 60;

/// Turn the gates off for a while
///
/// The pause ends by itself. Evidence is still gathered, and the state stays protected.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chainward pause 10m")]
pub struct Args {
    /// Such as 90s, 10m or 2h, up to a week; a bare number is minutes
    #[arg(default_value = "30m", value_parser = duration)]
    duration: (String, u64),
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let (text, seconds) = self.duration;
        context.project().runs(context.actor()).pause(seconds)?;
        context.show(&json!({"paused": true, "seconds": seconds, "basis": "approved"}), |_| {
            format!("The gates are paused for {text}. `chainward unpause` ends that sooner.")
        })?;
        Ok(Exit::Success)
    }
}

fn duration(text: &str) -> Result<(String, u64), &'static str> {
    let text = if text.bytes().all(|byte| byte.is_ascii_digit()) {
        format!("{text}m")
    } else {
        text.to_owned()
    };
    let span = text.parse::<Span>().ok();
    let seconds = span.and_then(|span| span.to_duration(SpanRelativeTo::days_are_24_hours()).ok());
    let seconds = seconds
        .and_then(|it| u64::try_from(it.as_secs()).ok())
        .filter(|it| (1..=LONGEST).contains(it));
    Ok((text, seconds.ok_or("give a time between a second and a week, such as 10m or 2h")?))
}
