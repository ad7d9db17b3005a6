use serde::{Deserialize, Serialize};

/// How long an approval of a call can be used, in seconds.
pub(crate) const APPROVAL_LIFE: u64 = 15 * 60;

/// Something that the agent needs from a person.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    /// What the person types after `chainward approve`.
    pub code: String,
    /// What they would approve, in words.
    pub what: String,
    /// What the approval does.
    pub grant: Grant,
    /// The run that it was made in.
    pub run: Option<String>,
    /// When it was approved.
    pub approved: Option<u64>,
}

/// What an approval allows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Grant {
    /// One call with this input, in this session.
    Call {
        /// The session.
        session: String,
        /// A digest of the call.
        digest: u64,
    },
    /// The tests with these ids, which were seen failing, count as they now stand.
    EditedTests(Vec<String>),
    /// The tests with these ids may fail, in this run and in later ones.
    Failures(Vec<String>),
    /// The stray changes to these absolute paths stay.
    Strays(Vec<String>),
    /// The evidence of approval with this text holds.
    Evidence(String),
}
