use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Source;

/// Something wrong in a config file. Shown as `file:line: message`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    /// How bad it is.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// Where.
    pub source: Source,
    /// What would mend it.
    pub help: Option<String>,
}

/// How bad a [`Problem`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// It cannot work as written.
    Error,
    /// It works, but perhaps not as meant.
    Warning,
}

impl Problem {
    /// Something that cannot work as written.
    pub fn error(source: &Source, message: impl Into<String>) -> Self {
        let (message, source) = (message.into(), source.clone());
        Self { severity: Severity::Error, message, source, help: None }
    }

    /// Something that works, but perhaps not as meant.
    pub fn warning(source: &Source, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(source, message) }
    }

    /// An error about a name that is none of the `known` ones; `what` says what it should name.
    pub fn unknown(source: &Source, what: &str, name: &str, known: &[&str]) -> Self {
        let problem = Self::error(source, format!("unknown {what} `{name}`"));
        match known.len() {
            1..=MOST_LISTED_NAMES => problem.help(format!("expected one of: {}", known.join(", "))),
            _ => problem,
        }
        .suggest(name, known)
    }

    /// Sorts problems by place. One that was met on several ways counts once.
    pub fn in_order(mut problems: Vec<Self>) -> Vec<Self> {
        problems.sort_by(|a, b| (&a.source, &a.message).cmp(&(&b.source, &b.message)));
        problems.dedup_by(|a, b| (&a.source, &a.message) == (&b.source, &b.message));
        problems
    }

    /// Says what would mend it.
    #[must_use]
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Offers the known name that `name` is a slip for, if any, in place of other help.
    #[must_use]
    pub fn suggest(self, name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let name = name.to_lowercase();
        let tolerance = (name.len() / 3).clamp(1, 4);
        let nearest = known
            .into_iter()
            .filter(|known| known.as_ref().len().abs_diff(name.len()) <= tolerance)
            .filter(|known| known.as_ref().len() <= LONGEST_COMPARED_NAME)
            .map(|known| (strsim::osa_distance(&name, &known.as_ref().to_lowercase()), known))
            .min_by_key(|(distance, _)| *distance);
        match nearest {
            Some((distance, known)) if distance <= tolerance => {
                self.help(format!("did you mean `{}`?", known.as_ref()))
            }
            _ => self,
        }
    }

    /// Whether its severity is [`Severity::Error`].
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

const MOST_LISTED_NAMES: usize = 24;

/// Comparing two names takes time in proportion to the product of their lengths.
const LONGEST_COMPARED_NAME: usize = 100;

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}: {}", self.source, self.message)
    }
}
