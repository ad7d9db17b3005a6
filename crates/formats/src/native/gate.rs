use std::collections::{BTreeMap, HashSet};

use chainward_engine::{Action, Case, Gate, Intent, PathPattern, Problem, Selector};

use super::{evidence, run_gate};
use crate::glob;
use crate::yaml::{Fields, Node};

const SELECTORS: [&str; 5] = ["write", "read", "run", "tool", "intent"];

pub(crate) const ACTIONS: [(&str, Option<Action>); 4] = [
    ("deny", Some(Action::Deny)),
    ("ask", Some(Action::Ask)),
    ("warn", Some(Action::Warn)),
    ("off", None),
];

pub(crate) const INTENTS: [(&str, Intent); 4] = [
    ("commit", Intent::Commit),
    ("push", Intent::Push),
    ("deploy", Intent::Deploy),
    ("delete", Intent::Delete),
];

/// One item under `gates`.
pub(crate) enum GateEntry {
    /// A gate, which replaces an earlier one of its name.
    Define(Gate),
    /// Another action for the earlier gate of this name; none turns it off.
    Amend { name: String, action: Option<Action>, node: Node },
}

/// Lays entries over the gates of the layers below.
pub(crate) fn lay_gates(below: Vec<Gate>, entries: Vec<GateEntry>) -> Vec<Gate> {
    let mut gates = Vec::new();
    let mut positions = BTreeMap::new();
    for entry in below.into_iter().map(GateEntry::Define).chain(entries) {
        match entry {
            GateEntry::Define(gate) => {
                let name = gate.name.clone();
                if let Some(earlier) = name.and_then(|name| positions.insert(name, gates.len())) {
                    gates[earlier] = None;
                }
                gates.push(Some(gate));
            }
            GateEntry::Amend { name, action, node } => {
                if let Some(&at) = positions.get(&name) {
                    gates[at] = gates[at].take().zip(action).map(with_action);
                } else {
                    let message = format!("there is no earlier gate named `{name}`");
                    let problem = Problem::warning(&node.source(), message);
                    node.report(problem.suggest(&name, positions.keys()));
                }
            }
        }
    }
    gates.into_iter().flatten().filter(|gate| !gate.cases.is_empty()).collect()
}

fn with_action((mut gate, action): (Gate, Action)) -> Gate {
    for case in gate.cases.iter_mut().filter(|case| case.action != Action::Allow) {
        case.action = action;
    }
    gate
}

/// The gates of a workflow or a skill, which have no layer below them.
pub(super) fn list(list: &Node) -> Vec<Gate> {
    lay_gates(Vec::new(), entries(list))
}

pub(super) fn entries(list: &Node) -> Vec<GateEntry> {
    let mut names = HashSet::new();
    list.each(|node| node.fields(|fields| entry(node, fields, &mut names)))
}

fn entry(node: &Node, fields: &mut Fields, names: &mut HashSet<String>) -> Option<GateEntry> {
    let name = fields.read("name", Node::string);
    if let Some(name) = name.as_ref().filter(|name| !names.insert((*name).clone())) {
        node.error(format!("two gates in this list are named `{name}`"));
    }
    let (selected, excepted) = selectors(fields);
    let until = fields.get("until").map(evidence::read).unwrap_or_default();
    let chosen = fields.read("action", |action| action.one_of("action", &ACTIONS));
    let reason = fields.read("reason", Node::prose);

    fields.accept(&["stops", "passes"]);

    let selects = SELECTORS.iter().any(|key| fields.get(key).is_some());
    match (name, chosen) {
        (name, Some(None)) if selects => {
            // It stays in the file for later, whether or not there is an earlier one to replace.
            Some(GateEntry::Define(Gate { name, ..Gate::default() }))
        }
        (Some(name), Some(action)) if !selects && until.is_empty() => {
            Some(GateEntry::Amend { name, action, node: node.clone() })
        }
        (name, _) if selects => {
            let action = chosen.flatten().unwrap_or(Action::Deny);
            let case = |action, selector| Case {
                reason: reason.clone(),
                ..Case::new(selector, action, node.source())
            };
            let selected = selected.into_iter().map(|selector| case(action, selector));
            let excepted = excepted.into_iter().map(|selector| case(Action::Allow, selector));
            let gate = Gate { name, cases: selected.chain(excepted).collect(), until };
            run_gate::check_examples(&gate, fields);
            Some(GateEntry::Define(gate))
        }
        _ => {
            if fields.all_known() && node.is_map() {
                let help = format!("add one of: {}", SELECTORS.join(", "));
                node.error_with_help("this gate selects nothing", help);
            }
            None
        }
    }
}

/// What the gate selects, and what it excepts from that.
fn selectors(fields: &mut Fields) -> (Vec<Selector>, Vec<Selector>) {
    let (mut selected, mut excepted) = (Vec::new(), Vec::new());
    for (key, selector) in [("write", Selector::Write as fn(_) -> _), ("read", Selector::Read)] {
        let (covered, exceptions) = fields.get(key).map(paths).unwrap_or_default();
        selected.extend(unless_empty(covered).map(selector));
        excepted.extend(unless_empty(exceptions).map(selector));
    }
    let (commands, exceptions) = run_gate::selectors(fields);
    selected.extend(commands);
    excepted.extend(exceptions);
    let tools = fields.list("tool", |node| glob::checked(node, node.string()?));
    selected.extend(unless_empty(tools).map(Selector::Tool));
    let intents = fields.list("intent", |node| node.one_of("intent", &INTENTS));
    selected.extend(unless_empty(intents).map(Selector::Intent));
    (selected, excepted)
}

/// The patterns of a list, and those that it excepts with `!`.
fn paths(list: &Node) -> (Vec<PathPattern>, Vec<PathPattern>) {
    let (mut covered, mut exceptions) = (Vec::new(), Vec::new());
    for node in list.items() {
        let Some(text) = node.string() else { continue };
        match text.strip_prefix('!') {
            Some(text) => exceptions.extend(glob::patterns(node, text)),
            None => covered.extend(glob::patterns(node, &text)),
        }
    }
    if covered.is_empty() && !exceptions.is_empty() {
        covered.push(PathPattern::Glob("**".to_owned()));
    }
    (covered, exceptions)
}

pub(super) fn unless_empty<T>(items: Vec<T>) -> Option<Vec<T>> {
    (!items.is_empty()).then_some(items)
}
