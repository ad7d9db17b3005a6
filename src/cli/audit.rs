use anyhow::Result;
use chainward_engine::{Action, Case, Gate};
use serde::Serialize;

use super::{Context, Exit, Tone};

/// Show the rules that are always on, expanded, each with its file and line
///
/// Between gates the strictest verdict wins. Inside one, the last rule that matches decides.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chainward audit terraform")]
pub struct Args {
    /// Show only the rules that mention this text
    text: Option<String>,
    /// Leave out the built-in packs
    #[arg(long)]
    own: bool,
}

#[derive(Serialize)]
struct Rule<'a> {
    /// The gate's place among all, counted from 1.
    gate: usize,
    name: Option<&'a str>,
    action: Action,
    what: String,
    until: Vec<String>,
    reason: Option<&'a str>,
    source: String,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let project = context.project();
        let policy = project.policy()?;
        let is_wanted = |case: &&Case| !(self.own && case.source.is_built_in());
        let mut rules = Vec::new();
        for (number, gate) in (1..).zip(&policy.gates) {
            rules.extend(gate.cases.iter().filter(is_wanted).map(|it| Rule::of(number, gate, it)));
        }
        if let Some(text) = &self.text {
            rules.retain(|rule| {
                rule.what.contains(text) || rule.name.is_some_and(|it| it.contains(text))
            });
        }
        context.show(&rules, |rules| match (rules.is_empty(), policy.configured) {
            (true, false) => "No rule is in force: this project has no config.".to_owned(),
            (true, true) => "No such rule is in force.".to_owned(),
            _ => rules
                .chunk_by(|a, b| a.gate == b.gate)
                .map(gate_text)
                .collect::<Vec<_>>()
                .join("\n"),
        })?;
        Ok(Exit::Success)
    }
}

impl<'a> Rule<'a> {
    fn of(number: usize, gate: &'a Gate, case: &'a Case) -> Self {
        let is_exception = gate.name.is_some() && case.action == Action::Allow;
        Self {
            gate: number,
            name: gate.name.as_deref(),
            action: case.action,
            what: case.selector.to_string(),
            until: gate.until.iter().map(ToString::to_string).collect(),
            reason: case.reason.as_deref().filter(|_| !is_exception),
            source: case.source.to_string(),
        }
    }
}

fn gate_text(rules: &[Rule]) -> String {
    let first = &rules[0];
    let title = first.name.map_or_else(|| format!("gate at {}", first.source), str::to_owned);
    let mut lines = vec![Tone::Strong.paint(title).to_string()];
    for Rule { action, what, reason, source, .. } in rules {
        lines.push(format!(
            "  {:<5} {what} {}",
            action.to_string(),
            Tone::Faint.paint(format!("({source})"))
        ));
        lines.extend(reason.iter().flat_map(|it| it.lines()).map(|line| format!("        {line}")));
    }
    lines.extend(first.until.iter().map(|evidence| format!("  until {evidence}")));
    lines.join("\n") + "\n"
}
