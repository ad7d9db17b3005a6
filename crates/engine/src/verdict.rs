use crate::{Action, Source};

/// The answer to one event.
///
/// Before a tool, `Deny` stops the call. At a stop it sends the agent back to work. After a tool it
/// cannot undo anything, and only makes sure that the message is heard.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    /// `Ask` is given only to a client that can put the question to a person.
    pub action: Action,
    /// For the agent: the reason for a refusal, or context to go on with.
    pub message: Option<String>,
    /// For the person.
    pub notice: Option<String>,
    /// The rule behind the action.
    pub source: Option<Source>,
}

impl Verdict {
    /// A refusal that no single rule stands behind.
    pub fn deny(message: impl Into<String>) -> Self {
        Self { action: Action::Deny, message: Some(message.into()), ..Self::default() }
    }

    /// Adds a line for the agent.
    pub fn tell_agent(&mut self, text: impl AsRef<str>) {
        push_line(&mut self.message, text.as_ref());
    }

    /// Adds a line for the person.
    pub fn tell_person(&mut self, text: impl AsRef<str>) {
        push_line(&mut self.notice, text.as_ref());
    }
}

fn push_line(slot: &mut Option<String>, line: &str) {
    match slot {
        Some(text) => text.extend(["\n", line]),
        None => *slot = Some(line.to_owned()),
    }
}
