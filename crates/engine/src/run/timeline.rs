use serde::{Deserialize, Serialize};

/// A run's story stays this short: the middle gives way, the beginning and the end stay.
pub(super) const MOST_ENTRIES: usize = 120;

/// One line in the story of a run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Happening {
    /// Seconds since the Unix epoch.
    pub at: u64,
    /// What sort of thing happened.
    pub topic: Topic,
    /// In words.
    pub text: String,
    /// The rule behind a refusal or a warning, as `file:line`.
    pub rule: Option<String>,
    /// How often in a row.
    pub count: u32,
}

/// What a [`Happening`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    /// The run as a whole.
    Run,
    /// A step.
    Step,
    /// A check that failed.
    Failed,
    /// A check that passed.
    Passed,
    /// A refusal or a question.
    Refusal,
    /// A warning.
    Warning,
    /// Something that a person allowed or answered.
    Approval,
}

pub(super) fn add(timeline: &mut Vec<Happening>, new: Happening) {
    match timeline.last_mut() {
        Some(last) if last.topic == new.topic && last.text == new.text => last.count += new.count,
        _ => timeline.push(new),
    }
    if timeline.len() > MOST_ENTRIES {
        let is_minor = |entry: &Happening| !matches!(entry.topic, Topic::Run | Topic::Approval);
        let middle = MOST_ENTRIES / 2;
        timeline.remove(middle + timeline[middle..].iter().position(is_minor).unwrap_or_default());
    }
}
