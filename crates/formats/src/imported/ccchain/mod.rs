//! `.ccchain.conf`, with its local and global files.
//!
//! `line` splits the text into tokens, `parser` reads those into [`Rules`], and `gates` writes the
//! rules out as ordered cases, so that the engine needs no evaluator of its own for them.

mod gates;
mod line;
mod parser;
mod scope;
mod settings;
mod templates;

use chainward_engine::{Action, Gate, Problem, Source};

use self::settings::Settings;
use self::templates::Templates;
use crate::report::Report;

/// The rules of all files that have been read.
#[derive(Default)]
pub(crate) struct Rules {
    /// Those under `preToolUse`, which any top-level rule beats.
    in_sections: Vec<Rule>,
    top_level: Vec<Rule>,
    templates: Templates,
    settings: Settings,
    /// The start of the first file, for the defaults that no line sets.
    first_file: Option<Source>,
}

/// An action with its message, and where they are written.
#[derive(Clone)]
struct Ruling {
    action: Action,
    message: Option<String>,
    source: Source,
}

#[derive(Clone)]
struct Rule {
    names: Vec<String>,
    ruling: Ruling,
    /// Its `unattended:` line: whether an `ask` passes when nobody is there to answer.
    passes_unattended: Option<bool>,
    blocks: Blocks,
}

/// What is indented under a rule or a template.
#[derive(Clone, Default)]
struct Blocks {
    pipe: Vec<Rule>,
    exec: Vec<Rule>,
    args: Vec<(String, Ruling)>,
    scope: Vec<(&'static str, Ruling)>,
    next: Option<Reference>,
    extends: Option<Reference>,
}

/// The name of a template, where it is used.
#[derive(Clone)]
struct Reference {
    name: String,
    source: Source,
}

impl Rules {
    /// Adds one file. Of two rules for a program, the one that is read later wins.
    pub(crate) fn read(&mut self, file: &str, text: &str, report: &Report) {
        self.first_file.get_or_insert_with(|| Source::new(file, 1));
        parser::parse(&line::split(file, text, report), self, report);
    }

    /// The gates that do what the rules say.
    pub(crate) fn into_gates(self, report: &Report) -> Vec<Gate> {
        let Some(start) = self.first_file else { return Vec::new() };
        let mut rules = self.in_sections;
        rules.extend(self.top_level);
        self.templates.check(rules.iter().filter_map(|rule| rule.blocks.next.as_ref()), report);
        keep_last_of_each_name(&mut rules, report);
        let mut gates = vec![gates::of_rules(&rules, &self.templates, &self.settings, &start)];
        gates.extend(scope::gate(&rules, &self.settings, report));
        gates.push(gates::of_depth(&self.settings, &start));
        gates
    }
}

/// A later rule for a program takes the place of an earlier one, with all its blocks.
fn keep_last_of_each_name(rules: &mut Vec<Rule>, report: &Report) {
    let mut winners = std::collections::HashMap::new();
    for rule in rules.iter_mut().rev() {
        let source = &rule.ruling.source;
        rule.names.retain(|name| {
            let winner = winners.entry(name.clone()).or_insert_with(|| source.clone());
            // Overriding is what the local and global files are for.
            if winner != source && winner.file == source.file {
                let message = format!("this rule for `{name}` does nothing");
                let help = format!("the one on line {} takes its place", winner.line);
                report.add_flaw(Problem::warning(source, message).help(help));
            }
            winner == source
        });
    }
    rules.retain(|rule| !rule.names.is_empty());
}

fn action_named(word: &str) -> Option<Action> {
    Some(match word {
        "allow" => Action::Allow,
        "hint" | "warn" => Action::Warn,
        "ask" => Action::Ask,
        "deny" => Action::Deny,
        _ => return None,
    })
}
