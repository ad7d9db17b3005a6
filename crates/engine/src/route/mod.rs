//! From a prompt to the workflow that it calls for, and to the steps that its task needs.

mod clause;
mod cues;
mod grammar;
mod inline;
mod plan;
mod prompt;
mod relevance;
mod tally;
mod task_kind;
#[cfg(test)]
mod tests;
mod topics;
mod word;

use std::fmt;

use regex_lite::RegexBuilder;
use serde::{Deserialize, Serialize};

use self::clause::{Clause, Form};
use self::grammar::{HANDS_OFF, Verb};
pub use self::plan::{Plan, StepScore, plan};
use self::prompt::Prompt;
pub use self::relevance::shared_words;
use self::tally::{CUE, Votes};
pub use self::task_kind::TaskKind;
use self::word::Word;
use crate::{Policy, Trigger, Workflow};

/// Where a prompt leads.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Route {
    /// The workflow's name; `None` exactly in [`Mode::Chat`].
    pub workflow: Option<String>,
    /// What to do about it.
    pub mode: Mode,
    /// One for each word of a workflow's `match`, or the weight of the cues for a kind of task.
    pub score: f64,
    /// What in the prompt spoke for it.
    pub matched: Vec<String>,
}

/// How sure a route is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// A run starts.
    Immediate,
    /// The agent is told of the workflow.
    Suggestion,
    /// Nothing happens.
    #[default]
    Chat,
}

impl fmt::Display for Mode {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// Finds the workflow for a prompt: by the words that workflows name, then by the kind of task,
/// then the default one. Questions, follow-ups and chores lead nowhere.
pub fn route(policy: &Policy, prompt: &str) -> Route {
    let prompt = Prompt::read(prompt);
    by_words(policy, &prompt).or_else(|| by_kind(policy, &prompt)).unwrap_or_default()
}

/// Whether a task has these words, in any inflection.
pub(crate) fn mentions(task: &str, words: &str) -> bool {
    plan::mentions(&Prompt::read(task), &Word::split(words)).next().is_some()
}

pub(crate) fn reports_fault(task: &str) -> bool {
    tally::classify(&Prompt::read(task))
        .is_some_and(|it| it.kind == TaskKind::Bug && it.score >= CUE)
}

fn by_words(policy: &Policy, prompt: &Prompt) -> Option<Route> {
    let hits = policy.workflows.iter().map(|workflow| {
        let hits = workflow.triggers.iter().filter_map(|trigger| hit(trigger, prompt));
        (workflow, hits.collect::<Vec<_>>())
    });
    let (workflow, matched) = (hits.filter(|(_, matched)| !matched.is_empty()).rev())
        .max_by(|a, b| a.1.len().cmp(&b.1.len()).then(a.0.priority.total_cmp(&b.0.priority)))?;
    // "The deploy is broken. Why?" names the topic, but only asks.
    let only_asks = !prompt.clauses.iter().any(sets_work)
        && (prompt.clauses.iter())
            .any(|clause| clause.form == Form::Question || HANDS_OFF.occur_in(&clause.words));
    Some(Route {
        workflow: Some(workflow.name.clone()),
        mode: if only_asks { Mode::Suggestion } else { Mode::Immediate },
        score: matched.iter().map(|_| CUE).sum(),
        matched,
    })
}

fn hit(trigger: &Trigger, prompt: &Prompt) -> Option<String> {
    let is_about_work = |clause: &Clause| sets_work(clause) || clause.form == Form::Statement;
    // "Commit the fix" is no bug fix, but "deploy it" does call for a workflow that names `deploy`.
    let is_order = |clause: &Clause| matches!(clause.form, Form::Order(_));
    let mut clauses = prompt.clauses.iter();
    match trigger {
        Trigger::Words(text) => {
            let phrase = Word::split(text);
            let is_hit = clauses.any(|clause| {
                word::position(&clause.words, &phrase)
                    .is_some_and(|at| is_about_work(clause) || (at == 0 && is_order(clause)))
            });
            is_hit.then(|| text.clone())
        }
        Trigger::Regex(pattern) => {
            let regex = RegexBuilder::new(pattern).case_insensitive(true).build().ok()?;
            let found = regex.find(&prompt.text)?;
            let is_hit = clauses.any(|clause| {
                let leads = || found.as_str().to_lowercase().starts_with(&clause.words[0].text);
                is_about_work(clause) || (is_order(clause) && leads())
            });
            is_hit.then(|| pattern.clone())
        }
        Trigger::Task(_) => None,
    }
}

fn sets_work(clause: &Clause) -> bool {
    match clause.form {
        Form::Order(verb) => !matches!(verb, Verb::Tell | Verb::Chore),
        form => form == Form::Wish,
    }
}

fn by_kind(policy: &Policy, prompt: &Prompt) -> Option<Route> {
    let votes = tally::classify(prompt);
    let default = policy.default_workflow.as_ref().and_then(|name| policy.workflow(name));
    let route = |workflow: &Workflow, score, matched| Route {
        workflow: Some(workflow.name.clone()),
        mode: if score >= CUE { Mode::Immediate } else { Mode::Suggestion },
        score,
        matched,
    };
    let is_task = prompt.clauses.iter().any(|clause| {
        sets_work(clause) && clause.form != Form::Order(Verb::Look) && clause.words.len() > 2
    });
    let Some(Votes { kind, score, matched }) = votes else {
        return default.filter(|_| is_task).map(|default| route(default, CUE, Vec::new()));
    };
    let takers = policy.workflows.iter().filter(|it| it.triggers.contains(&Trigger::Task(kind)));
    let taker = takers.rev().max_by(|a, b| {
        let is_own = |workflow: &Workflow| !workflow.source.is_built_in();
        is_own(a).cmp(&is_own(b)).then(a.priority.total_cmp(&b.priority))
    });
    match taker {
        Some(workflow) => Some(route(workflow, score, matched)),
        None => Some(route(default?, if is_task { CUE } else { score }, Vec::new())),
    }
}
