//! The `settings` block.

use chainward_engine::{Action, Problem, Source};

use super::line::{Line, Token};
use super::{Ruling, action_named};
use crate::report::Report;

const KEYS: [&str; 10] = [
    "fallback", "max_context_depth", "max_rules_per_cmd", "workspace", "scope_violation",
    "unanalyzable_action", "ask_strategy", "ask_degrade_default", "strict_config_error", "log",
];

/// The settings that some file gives.
#[derive(Default)]
pub(super) struct Settings {
    pub fallback: Option<Ruling>,
    pub unanalyzable: Option<Ruling>,
    pub scope_violation: Option<Ruling>,
    pub depth: Option<(i64, Source)>,
    pub workspace: Option<(Vec<String>, Source)>,
    pub ask_strategy: Option<AskStrategy>,
    /// Whether an `ask` passes when nobody is there to answer, unless its rule says.
    pub passes_unattended: Option<bool>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AskStrategy {
    Degrade,
    Passthrough,
    DenyAll,
}

impl Settings {
    pub fn read(lines: &[Line], report: &Report) -> Self {
        let mut settings = Self::default();
        for line in lines {
            if let Err(problem) = settings.set(line, report) {
                report.add(problem);
            }
        }
        settings
    }

    /// Lays a later file's settings over these, key by key.
    pub fn lay(&mut self, later: Self) {
        *self = Self {
            fallback: later.fallback.or(self.fallback.take()),
            unanalyzable: later.unanalyzable.or(self.unanalyzable.take()),
            scope_violation: later.scope_violation.or(self.scope_violation.take()),
            depth: later.depth.or(self.depth.take()),
            workspace: later.workspace.or(self.workspace.take()),
            ask_strategy: later.ask_strategy.or(self.ask_strategy),
            passes_unattended: later.passes_unattended.or(self.passes_unattended),
        };
    }

    fn set(&mut self, line: &Line, report: &Report) -> Result<(), Problem> {
        let (value, source) = (line.value(), &line.source);
        let one_of = |words: &[&str]| {
            let position = words.iter().position(|word| *word == value);
            position.ok_or_else(|| Problem::unknown(source, "value", value, words))
        };
        let ruling = |words: &[&str]| {
            one_of(words)?;
            let action = action_named(value).unwrap_or(Action::Ask);
            Ok(Some(Ruling { action, message: None, source: source.clone() }))
        };
        let number = || {
            let expected = || format!("expected a whole number, found `{value}`");
            value.parse::<i64>().map_err(|_| Problem::error(source, expected()))
        };
        let inert = |message: &str| report.add_flaw(Problem::warning(source, message));
        match line.head() {
            "fallback" => self.fallback = ruling(&["allow", "hint", "warn", "ask", "deny"])?,
            "unanalyzable_action" => self.unanalyzable = ruling(&["ask", "deny"])?,
            "scope_violation" => self.scope_violation = ruling(&["ask", "deny"])?,
            "max_context_depth" => self.depth = Some((number()?, source.clone())),
            // It only shortens ccchain's own listing, and its presets all set it.
            "max_rules_per_cmd" => drop(number()?),
            "workspace" => {
                let folders = line.values().iter().filter(|token| **token != Token::Comma);
                let (all, _) = self.workspace.get_or_insert_with(|| (Vec::new(), source.clone()));
                all.extend(folders.map(|token| token.text().to_owned()));
            }
            "ask_strategy" => {
                let all = [AskStrategy::Degrade, AskStrategy::Passthrough, AskStrategy::DenyAll];
                self.ask_strategy = Some(all[one_of(&["degrade", "passthrough", "deny-all"])?]);
            }
            "ask_degrade_default" => {
                self.passes_unattended = Some(one_of(&["deny", "allow"])? == 1);
            }
            "strict_config_error" => {
                if one_of(&["true", "false"])? == 1 {
                    inert("this has no effect: a broken config never turns the rules off");
                }
            }
            "log" => inert("this has no effect: `chainward log` shows past verdicts"),
            _ => return Err(Problem::unknown(source, "setting", line.tokens[0].text(), &KEYS)),
        }
        Ok(())
    }
}
