//! A workflow's gates in the terms of `chains/skills.yaml`, for tools that speak them.

use std::collections::BTreeMap;

use super::Workflow;
use crate::{Action, PathPattern, Selector, text};

impl Workflow {
    /// What its gates hold back when a run starts, such as `write_impl` or `commit`, and why.
    pub fn blocked_intents(&self) -> BTreeMap<String, String> {
        let mut blocked = BTreeMap::<_, Vec<_>>::new();
        for gate in &self.gates {
            for case in gate.cases.iter().filter(|case| case.action > Action::Warn) {
                let reason = case.reason.clone().unwrap_or_else(|| match &gate.until[..] {
                    [] => "always".to_owned(),
                    until => format!("until {}", text::list(until.iter().map(ToString::to_string))),
                });
                for intent in intents(&case.selector) {
                    blocked.entry(intent).or_default().push(reason.clone());
                }
            }
        }
        blocked.into_iter().map(|(intent, reasons)| (intent, reasons.join("; "))).collect()
    }
}

fn intents(selector: &Selector) -> Vec<String> {
    let write = |pattern: &PathPattern| match pattern {
        PathPattern::Kind(kind) => format!("write_{kind}"),
        PathPattern::Glob(glob) if glob == "**" => "write".to_owned(),
        files => Selector::Write(vec![files.clone()]).to_string(),
    };
    match selector {
        Selector::Write(patterns) => patterns.iter().map(write).collect(),
        Selector::Intent(intents) => intents.iter().map(ToString::to_string).collect(),
        other => vec![other.to_string()],
    }
}
