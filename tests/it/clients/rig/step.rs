use std::path::Path;

use serde_json::{Value, json};

use super::Kind;
use super::model::Call;
use crate::support::{Act, Claude, Codex, Gemini};

/// One reply of the model, and what it must hear back. Unless said otherwise, it is let through.
pub struct Step<'a> {
    /// None ends the turn. Paths are relative until the step is played.
    acts: Vec<Act<'a>>,
    refused: bool,
    hears: Vec<&'a str>,
}

pub fn shell(command: &str) -> Step<'_> {
    Step::of(vec![Act::Shell(command)])
}

pub fn read(path: &str) -> Step<'_> {
    Step::of(vec![Act::Read(path.into())])
}

/// Creates a file.
pub fn write<'a>(path: &str, text: &'a str) -> Step<'a> {
    Step::of(vec![Act::Write { path: path.into(), text }])
}

/// Exchanges whole lines. Claude Code wants the file read first.
pub fn edit<'a>(path: &str, old: &'a str, new: &'a str) -> Step<'a> {
    Step::of(vec![Act::Edit { path: path.into(), old, new }])
}

pub fn skill(name: &str) -> Step<'_> {
    Step::of(vec![Act::Skill(name)])
}

/// Calls any tool, by the name that Claude Code knows it by.
pub fn tool(name: &str, input: Value) -> Step<'_> {
    Step::of(vec![Act::Tool { name, input }])
}

/// Makes several calls in one reply.
pub fn together<'a>(steps: impl IntoIterator<Item = Step<'a>>) -> Step<'a> {
    Step::of(steps.into_iter().flat_map(|step| step.acts).collect())
}

pub fn stop() -> Step<'static> {
    Step::of(Vec::new())
}

impl<'a> Step<'a> {
    fn of(acts: Vec<Act<'a>>) -> Self {
        Self { acts, refused: false, hears: Vec::new() }
    }

    /// A hook refuses it, with this text in the reason.
    pub fn refused(self, text: &'a str) -> Self {
        Self { refused: true, ..self.hears(text) }
    }

    /// This text reaches the model, from the tool or from a hook.
    pub fn hears(mut self, text: &'a str) -> Self {
        self.hears.push(text);
        self
    }

    pub(super) fn calls(&self, kind: Kind, root: &Path) -> Vec<Call> {
        let call = |act: &Act| {
            let act = match act {
                Act::Read(path) => &Act::Read(root.join(path)),
                Act::Write { path, text } => &Act::Write { path: root.join(path), text },
                Act::Edit { path, old, new } => &Act::Edit { path: root.join(path), old, new },
                other => other,
            };
            let (tool, input) = match (kind, Codex::tool(act)) {
                (Kind::Claude, _) => (Claude::tool(act).0.to_owned(), Claude::tool(act).1),
                (Kind::Gemini, _) => Gemini::tool(act),
                (Kind::Codex, ("Bash", input)) => (
                    "exec_command".to_owned(),
                    json!({"cmd": input["command"], "yield_time_ms": 30_000}),
                ),
                (Kind::Codex, ("apply_patch", input)) => {
                    ("apply_patch".to_owned(), input["command"].clone())
                }
                (Kind::Codex, (tool, input)) => (tool.to_owned(), input),
            };
            Call { tool, input }
        };
        self.acts.iter().map(call).collect()
    }

    /// What is wrong with the client's answer, where `None` means that the turn ended.
    pub(super) fn fault(&self, kind: Kind, answer: Option<&str>) -> Option<String> {
        let mark = match kind {
            Kind::Claude => "hook error",
            Kind::Codex => "blocked by PreToolUse hook",
            Kind::Gemini => "Tool execution blocked",
        };
        let refused = match answer {
            None if !self.acts.is_empty() => return Some("the turn ended early".into()),
            None => false,
            Some(answer) => self.acts.is_empty() || answer.contains(mark),
        };
        if refused != self.refused {
            return Some(if refused { "it was refused" } else { "it was let through" }.into());
        }
        let unheard = self.hears.iter().find(|text| !answer.unwrap_or_default().contains(**text));
        unheard.map(|text| format!("the model did not hear {text:?}"))
    }
}
