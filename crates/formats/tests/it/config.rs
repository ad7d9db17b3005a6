//! Config files in, short text out.

use chainward_engine::{Evidence, Gate, Graph, PathPattern, Policy, Problem, Selector, Workflow};
use chainward_formats::{Inputs, compile, validate};

/// A project's config files, by name and text.
#[derive(Default)]
pub struct Config(Vec<(String, String)>);

pub fn native(text: &str) -> Config {
    file("chainward.yaml", text)
}

pub fn file(name: &str, text: &str) -> Config {
    Config::default().and(name, text)
}

impl Config {
    /// Adds a file, less a first line break and the indent that follows it.
    pub fn and(mut self, name: &str, text: &str) -> Self {
        let text = match text.strip_prefix('\n') {
            Some(text) => {
                let indent = &text[..text.len() - text.trim_start().len()];
                text.split_inclusive('\n').map(|it| it.strip_prefix(indent).unwrap_or(it)).collect()
            }
            None => text.to_owned(),
        };
        self.0.push((name.to_owned(), text));
        self
    }

    pub fn inputs(&self) -> Inputs {
        Inputs::from_texts(self.0.iter().map(|(name, text)| (&**name, &**text)))
    }

    /// The policy, which must compile with no remark.
    pub fn policy(&self) -> Policy {
        let compiled = compile(&self.inputs());
        assert_eq!(listed(&compiled.problems), "");
        compiled.policy
    }

    pub fn workflow(&self, name: &str) -> Workflow {
        self.policy().workflow(name).unwrap().clone()
    }

    /// A workflow's steps, then its gates.
    pub fn outline(&self, name: &str) -> String {
        let workflow = self.workflow(name);
        Graph::of_steps(&workflow, None).text() + &gates(&workflow.gates)
    }

    /// The project's own gates that are always on.
    pub fn gates(&self) -> String {
        let mut own = self.policy().gates.to_vec();
        own.retain(|gate| !gate.cases[0].source.is_built_in());
        gates(&own)
    }

    /// What `validate` finds where every skill is installed.
    pub fn problems(&self) -> String {
        listed(&validate(&self.inputs(), &|_| true))
    }
}

pub fn listed(problems: &[Problem]) -> String {
    let line = |problem: &Problem| {
        let help = problem.help.as_ref().map(|help| format!(" ({help})")).unwrap_or_default();
        format!("{}: {problem}{help}", if problem.is_error() { "error" } else { "warning" })
    };
    problems.iter().map(line).collect::<Vec<_>>().join("\n")
}

pub fn evidence(all: &[Evidence]) -> String {
    all.iter().map(Evidence::to_string).collect::<Vec<_>>().join(" and ")
}

fn gates(gates: &[Gate]) -> String {
    let line = |gate: &Gate| {
        let cases = gate.cases.iter().map(|it| format!("{} {}", it.action, selector(&it.selector)));
        let cases = cases.collect::<Vec<_>>().join(", ");
        let until = if gate.until.is_empty() { "" } else { " until " };
        format!("{}: {cases}{until}{}", gate.cases[0].source, evidence(&gate.until))
    };
    gates.iter().map(line).collect::<Vec<_>>().join("\n")
}

fn selector(selector: &Selector) -> String {
    let path = |pattern: &PathPattern| match pattern {
        PathPattern::Kind(kind) => format!("<{kind}>"),
        PathPattern::Glob(glob) => glob.clone(),
        other => format!("{other:?}"),
    };
    let paths = |patterns: &[PathPattern]| patterns.iter().map(path).collect::<Vec<_>>().join(" ");
    match selector {
        Selector::Write(patterns) => format!("write {}", paths(patterns)),
        Selector::Read(patterns) => format!("read {}", paths(patterns)),
        Selector::Tool(names) => format!("tool {}", names.join(" ")),
        Selector::Intent(intents) => format!("{intents:?}"),
        _ => "a command".to_owned(),
    }
}

/// The policy with no trace of where or how its rules were written.
pub fn without_places(policy: &Policy) -> serde_json::Value {
    fn strip(value: &mut serde_json::Value) {
        if let Some(map) = value.as_object_mut() {
            map.remove("source");
            map.values_mut().for_each(strip);
        } else if let Some(list) = value.as_array_mut() {
            list.iter_mut().for_each(strip);
        }
    }
    let mut value = serde_json::to_value(policy).unwrap();
    strip(&mut value);
    value
}
