//! Rules as cases, in the order that makes the last match the one that ccchain would pick.

use std::collections::HashSet;

use chainward_engine::{Action, Case, Criterion, Gate, RunPattern, Selector, Source, ToolPattern};

use super::settings::{AskStrategy, Settings};
use super::templates::Templates;
use super::{Blocks, Rule, Ruling};

/// Longer arguments get the strictest action of their `args:` block, and at least `ask`.
const LONGEST_ARGS: usize = 4096;
const DEFAULT_DEPTH: usize = 2;
/// The tools, other than the shell, that fall to `fallback`.
pub(super) const TOOLS: [&str; 5] = ["Read", "Edit", "Write", "WebFetch", "mcp__*"];

pub(super) fn of_rules(
    rules: &[Rule],
    templates: &Templates,
    settings: &Settings,
    start: &Source,
) -> Gate {
    let setting = |given: &Option<Ruling>, action, message: Option<&str>| Ruling {
        message: message.map(str::to_owned),
        ..given.clone().unwrap_or(Ruling { action, message: None, source: start.clone() })
    };
    let fallback = setting(&settings.fallback, Action::Ask, Some("No rule covers this"));
    let unknown = setting(&settings.unanalyzable, Action::Deny, None);
    let mut cases = vec![
        settings.case(run([Criterion::DoesWork]), &fallback, None),
        settings.case(Selector::Unknown, &unknown, None),
    ];
    // Most people hook ccchain to the shell alone, and never meant the fallback for every read.
    if rules.iter().any(|rule| !tools(rule).is_empty()) {
        cases.push(settings.case(tool(TOOLS.map(String::from).into(), None), &fallback, None));
    }
    cases.extend(rules.iter().flat_map(|rule| own_cases(rule, settings)));
    let inner = |block, context| inner_cases(rules, templates, settings, block, context);
    cases.extend(inner(|blocks| &blocks.pipe, Criterion::PipelineOf));
    cases.extend(inner(|blocks| &blocks.exec, Criterion::RunBy));
    Gate { cases, ..Gate::default() }
}

pub(super) fn of_depth(settings: &Settings, start: &Source) -> Gate {
    let (depth, source) = settings.depth.clone().unwrap_or((0, start.clone()));
    let depth = usize::try_from(depth).ok().filter(|depth| *depth > 0).unwrap_or(DEFAULT_DEPTH);
    let message = format!("It nests more than {depth} wrappers. Run the inner command directly");
    let ruling = Ruling { action: Action::Deny, message: Some(message), source };
    let cases = vec![settings.case(run([Criterion::NestedOver(depth)]), &ruling, None)];
    Gate { cases, ..Gate::default() }
}

fn own_cases(rule: &Rule, settings: &Settings) -> Vec<Case> {
    let mut cases = Vec::new();
    let mut add =
        |selector, ruling: &Ruling| cases.push(settings.case(selector, ruling, Some(rule)));
    let (programs, tools) = (programs(rule), tools(rule));
    let patterns = rule.blocks.args.iter().map(|(pattern, ruling)| (Some(pattern.clone()), ruling));
    for (pattern, ruling) in [(None, &rule.ruling)].into_iter().chain(patterns) {
        if !programs.is_empty() {
            let args = pattern.clone().map(Criterion::Args);
            add(run([Criterion::Named(programs.clone())].into_iter().chain(args)), ruling);
        }
        if !tools.is_empty() {
            add(tool(tools.clone(), pattern), ruling);
        }
    }
    let strictest = rule.blocks.args.iter().map(|(_, ruling)| ruling.action).max();
    if let Some(strictest) = strictest.filter(|_| !programs.is_empty()) {
        let ruling = Ruling {
            action: strictest.max(rule.ruling.action).max(Action::Ask),
            message: Some(
                "Its arguments are too long to check. Pass the text in a file".to_owned(),
            ),
            source: rule.ruling.source.clone(),
        };
        add(run([Criterion::Named(programs), Criterion::ArgsOver(LONGEST_ARGS)]), &ruling);
    }
    cases
}

/// The cases of every pipe block, or of every exec block. Where several wrappers have a rule for
/// one command, the strictest comes last.
fn inner_cases(
    rules: &[Rule],
    templates: &Templates,
    settings: &Settings,
    block: fn(&Blocks) -> &Vec<Rule>,
    context: fn(Vec<String>) -> Criterion,
) -> Vec<Case> {
    let mut cases = Vec::new();
    for outer in rules {
        let mut decided = HashSet::new();
        for inner in templates.rules(outer, block).into_iter().rev() {
            let names: Vec<_> =
                inner.names.iter().filter(|it| decided.insert(*it)).cloned().collect();
            if !names.is_empty() {
                let selector = run([Criterion::Named(names), context(outer.names.clone())]);
                cases.push(settings.case(selector, &inner.ruling, Some(inner)));
            }
        }
    }
    cases.sort_by_key(|case| case.action);
    cases
}

/// The names of a rule that may be programs.
pub(super) fn programs(rule: &Rule) -> Vec<String> {
    let is_tool = |name: &str| TOOLS.contains(&name) || name.starts_with("mcp__");
    rule.names.iter().filter(|name| !is_tool(name)).cloned().collect()
}

/// The names of a rule that may be tools.
pub(super) fn tools(rule: &Rule) -> Vec<String> {
    let may_be_tool = |name: &&String| {
        name.starts_with(char::is_uppercase) || name.starts_with("mcp__") || name.contains('*')
    };
    rule.names.iter().filter(may_be_tool).cloned().collect()
}

pub(super) fn run(criteria: impl IntoIterator<Item = Criterion>) -> Selector {
    Selector::Run(Box::new(RunPattern(criteria.into_iter().collect())))
}

fn tool(names: Vec<String>, subject: Option<String>) -> Selector {
    Selector::ToolOn(Box::new(ToolPattern { names, subject, touches: None }))
}

impl Settings {
    /// A case for `ruling`, with its `ask` turned into what the settings and its rule want.
    pub(super) fn case(&self, selector: Selector, ruling: &Ruling, rule: Option<&Rule>) -> Case {
        let passes = rule.and_then(|rule| rule.passes_unattended).or(self.passes_unattended);
        let strategy = self.ask_strategy.unwrap_or(AskStrategy::Degrade);
        let denies = ruling.action == Action::Ask && strategy == AskStrategy::DenyAll;
        Case {
            selector,
            action: if denies { Action::Deny } else { ruling.action },
            warns_unattended: strategy == AskStrategy::Degrade && passes == Some(true),
            reason: ruling.message.clone(),
            source: ruling.source.clone(),
        }
    }
}
