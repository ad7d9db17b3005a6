use serde::{Deserialize, Serialize};

use super::{PathPattern, RunPattern, Scene, ToolPattern};
use crate::Intent;
use crate::effect::Effect;

/// Which effects a case applies to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Selector {
    /// Creating, changing or deleting a file that matches any of these.
    Write(Vec<PathPattern>),
    /// Reading a file that matches any of these.
    Read(Vec<PathPattern>),
    /// Running a command.
    Run(Box<RunPattern>),
    /// Any of these intents.
    Intent(Vec<Intent>),
    /// Calling a tool whose name matches any of these globs.
    Tool(Vec<String>),
    /// Calling a tool on a certain path or URL.
    ToolOn(Box<ToolPattern>),
    /// Shell text that does not tell what it would run.
    Unknown,
}

impl Selector {
    pub(crate) fn selects(&self, effect: &Effect, scene: Scene) -> bool {
        match (self, effect) {
            (Self::Write(patterns), Effect::Write(write)) => {
                patterns.iter().any(|pattern| match pattern {
                    PathPattern::Guarded(part) => part.covers(write, scene.facts.user()),
                    files => files.matches(&write.location, scene),
                })
            }
            (Self::Write(patterns), Effect::Tidy(location))
            | (Self::Read(patterns), Effect::Read(location)) => {
                patterns.iter().any(|pattern| pattern.matches(location, scene))
            }
            (Self::Run(pattern), Effect::Run(command)) => pattern.matches(command, scene.facts),
            (Self::Intent(intents), Effect::Intent(intent, _)) => intents.contains(intent),
            (Self::Tool(names), Effect::Tool(call)) => {
                names.iter().any(|name| fast_glob::glob_match(name, &call.tool))
            }
            (Self::ToolOn(pattern), Effect::Tool(call)) => pattern.matches(call, scene.facts),
            _ => false,
        }
    }
}
