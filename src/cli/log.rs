use anyhow::Result;
use chainward_engine::{Action, Judgement};
use jiff::Timestamp;
use serde::Serialize;

use super::{Context, Exit, Tone};

/// Show past warnings, questions and refusals, the latest last
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chainward log --action deny -n 5")]
pub struct Args {
    /// Show at most this many
    #[arg(short = 'n', long, default_value_t = 50)]
    limit: usize,
    /// Show only this verdict
    #[arg(long, value_parser = ["warn", "ask", "deny"])]
    action: Option<String>,
}

#[derive(Serialize)]
struct Entry {
    /// In UTC.
    at: String,
    #[serde(flatten)]
    judgement: Judgement,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let mut all = context.project().judgements()?;
        all.retain(|(_, it)| {
            self.action.as_ref().is_none_or(|only| it.action.to_string() == *only)
        });
        let entry = |(seconds, judgement): (u64, _)| {
            Ok(Entry { at: Timestamp::from_second(seconds.try_into()?)?.to_string(), judgement })
        };
        let latest = all.split_off(all.len().saturating_sub(self.limit));
        let entries = latest.into_iter().map(entry).collect::<Result<Vec<_>>>()?;
        context.show(&entries, |entries| match entries.as_slice() {
            [] => "No such verdict is in the log. Calls that pass are not kept.".to_owned(),
            all => all.iter().map(Entry::text).collect::<Vec<_>>().join("\n"),
        })?;
        Ok(Exit::Success)
    }
}

impl Entry {
    fn text(&self) -> String {
        let Judgement { action, tool, subject, source, .. } = &self.judgement;
        let tone = if *action == Action::Deny { Tone::Bad } else { Tone::Caution };
        let (at, source) = (Tone::Faint.paint(&self.at), Tone::Faint.paint(format!("({source})")));
        let call = if subject.is_empty() { tool.clone() } else { format!("{tool}: {subject}") };
        format!("{at} {:<5} {call} {source}", tone.paint(action.to_string()))
    }
}
