//! `workspace` and `scope:`. They can only tighten a verdict, so they form a gate of their own.

use chainward_engine::{Action, Criterion, Gate, PathUse, Problem, Selector, Side, ToolPattern};

use super::gates::{TOOLS, programs, run, tools};
use super::settings::Settings;
use super::{Rule, Ruling};
use crate::report::Report;

pub(super) const KEYS: [&str; 4] = ["inside", "outside", "outside-read", "outside-write"];

pub(super) fn gate(rules: &[Rule], settings: &Settings, report: &Report) -> Option<Gate> {
    let scoped = rules.iter().filter(|rule| !rule.blocks.scope.is_empty());
    let Some((workspace, source)) = &settings.workspace else {
        for (_, ruling) in scoped.map(|rule| &rule.blocks.scope[0]) {
            let problem = Problem::warning(&ruling.source, "`scope:` does nothing on its own");
            report.add_flaw(problem.help("set `workspace` under `settings`"));
        }
        return None;
    };
    let violation = Ruling {
        action: settings.scope_violation.as_ref().map_or(Action::Ask, |ruling| ruling.action),
        message: Some(format!("It reaches outside the workspace ({})", workspace.join(", "))),
        source: source.clone(),
    };
    let mut cases = Vec::new();
    let mut add = |rule: Option<&Rule>, side: Option<Side>, ruling: &Ruling| {
        let touch = side.map(|side| PathUse { workspace: workspace.clone(), side });
        let selectors = selectors(rule, touch).into_iter();
        cases.extend(selectors.map(|selector| settings.case(selector, ruling, rule)));
    };
    for side in [Side::OutsideRead, Side::OutsideWrite] {
        add(None, Some(side), &violation);
    }
    for rule in scoped {
        add(Some(rule), None, &Ruling { action: Action::Allow, ..rule.ruling.clone() });
        for (side, ruling) in clauses(rule, &violation) {
            add(Some(rule), Some(side), ruling);
        }
    }
    Some(Gate { cases, ..Gate::default() })
}

/// What a rule says of each side, the strictest last.
fn clauses<'a>(rule: &'a Rule, violation: &'a Ruling) -> Vec<(Side, &'a Ruling)> {
    let scope = &rule.blocks.scope;
    let clause = |wanted| scope.iter().rfind(|(key, _)| *key == wanted).map(|(_, ruling)| ruling);
    let speaks_of_outside = scope.iter().any(|(key, _)| *key != "inside");
    let outside = if speaks_of_outside { clause("outside") } else { Some(violation) };
    let all = [
        (Side::Inside, clause("inside")),
        (Side::OutsideRead, clause("outside-read").or(outside)),
        (Side::OutsideWrite, clause("outside-write").or(outside)),
    ];
    let mut given: Vec<_> = all.into_iter().filter_map(|(side, it)| Some((side, it?))).collect();
    given.sort_by_key(|(_, ruling)| ruling.action);
    given
}

/// The programs and tools of a rule, or with none all of them.
fn selectors(rule: Option<&Rule>, touch: Option<PathUse>) -> Vec<Selector> {
    let names = rule.map_or_else(|| TOOLS.map(String::from).into(), tools);
    let programs = rule.map(programs);
    let mut selectors = Vec::new();
    if programs.as_ref().is_none_or(|programs| !programs.is_empty()) {
        let criteria = programs.map(Criterion::Named).into_iter();
        selectors.push(run(criteria.chain(touch.clone().map(Criterion::Touches))));
    }
    if !names.is_empty() {
        let pattern = ToolPattern { names, subject: None, touches: touch };
        selectors.push(Selector::ToolOn(Box::new(pattern)));
    }
    selectors
}
