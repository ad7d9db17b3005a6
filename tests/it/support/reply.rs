use std::fmt;

use serde_json::Value;

use super::{Output, Ran, Repo};

/// What the agent does with a reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Action {
    Pass,
    Ask,
    Deny,
}

/// All that the hooks said about one act. It displays in a stable form, for snapshots.
#[derive(Clone)]
pub struct Reply {
    repo: Repo,
    pub action: Action,
    /// What the agent is told.
    pub message: String,
    /// What the person is shown.
    pub notice: String,
    /// What came of the tool call, if it was carried out.
    pub ran: Option<Ran>,
}

impl Reply {
    pub(super) fn silence(repo: &Repo) -> Self {
        let (message, notice) = Default::default();
        Self { repo: repo.clone(), action: Action::Pass, message, notice, ran: None }
    }

    /// Adds a hook's answer, in the words of any of the agents.
    pub(super) fn add(&mut self, hook: Output) {
        let hook = hook.succeeds();
        if hook.stdout.trim().is_empty() {
            return;
        }
        let json = hook.json();
        let specific = &json["hookSpecificOutput"];
        let action = match specific["permissionDecision"].as_str().or(json["decision"].as_str()) {
            None => Action::Pass,
            Some("ask") => Action::Ask,
            Some("deny" | "block") => Action::Deny,
            Some(other) => panic!("a hook must never answer {other:?}"),
        };
        self.action = self.action.max(action);
        append(&mut self.message, &specific["permissionDecisionReason"]);
        append(&mut self.message, &json["reason"]);
        append(&mut self.message, &specific["additionalContext"]);
        append(&mut self.notice, &json["systemMessage"]);
    }

    #[track_caller]
    pub fn passes(self) -> Self {
        self.expect(|reply| reply.action == Action::Pass, "a pass")
    }

    /// Asserts a pass with nothing said to anyone.
    #[track_caller]
    pub fn silent(self) -> Self {
        self.passes().expect(|it| it.message.is_empty() && it.notice.is_empty(), "silence")
    }

    #[track_caller]
    pub fn refused(self, text: &str) -> Self {
        self.expect(|reply| reply.action == Action::Deny, "a refusal").says(text)
    }

    #[track_caller]
    pub fn asks(self, text: &str) -> Self {
        self.expect(|reply| reply.action == Action::Ask, "a question").says(text)
    }

    /// Asserts this text in what the agent is told.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        self.expect(|reply| reply.message.contains(text), &format!("{text:?} in the message"))
    }

    /// Asserts this text in what the person is shown.
    #[track_caller]
    pub fn notifies(self, text: &str) -> Self {
        self.expect(|reply| reply.notice.contains(text), &format!("{text:?} in the notice"))
    }

    /// Asserts that the command ran and ended with this code.
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        self.expect(
            |it| it.ran.as_ref().is_some_and(|ran| ran.code == code),
            &format!("exit {code}"),
        )
    }

    /// Asserts that the command passed the hooks, ran and exited 0.
    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.passes().exits(0)
    }

    /// Asserts this text in the command's output.
    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        self.expect(|reply| reply.output().contains(text), &format!("{text:?} in the output"))
    }

    /// The command's output; empty if it did not run.
    pub fn output(&self) -> &str {
        self.ran.as_ref().map_or("", |ran| &ran.output)
    }

    /// The code in the `chainward approve CODE` that the reply names.
    #[track_caller]
    pub fn approval_code(&self) -> String {
        let said = format!("{}\n{}\n{}", self.message, self.notice, self.output());
        let Some((_, rest)) = said.split_once("chainward approve ") else {
            panic!("expected an approval code, got:\n{self}");
        };
        rest.chars().take_while(char::is_ascii_alphanumeric).collect()
    }

    #[track_caller]
    fn expect(self, holds: impl Fn(&Self) -> bool, what: &str) -> Self {
        assert!(holds(&self), "expected {what}, got:\n{self}\n--- output\n{}", self.output());
        self
    }
}

fn append(text: &mut String, more: &Value) {
    if let Some(more) = more.as_str() {
        text.extend([if text.is_empty() { "" } else { "\n" }, more]);
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:?}", self.action)?;
        if !self.message.is_empty() {
            write!(formatter, "\n{}", self.repo.stable(&self.message))?;
        }
        if !self.notice.is_empty() {
            write!(formatter, "\n--- notice\n{}", self.repo.stable(&self.notice))?;
        }
        Ok(())
    }
}
