use std::cmp::Reverse;

use serde::Serialize;

use super::clause::Form;
use super::cues::Cues;
use super::inline::inline;
use super::prompt::Prompt;
use super::word::{self, Word};
use crate::{Policy, Step, Workflow};

/// Agents follow two or three steps well, and more of them worse.
const ACTIVE_STEPS: usize = 3;

/// Sub-workflows are inlined no deeper than this, and only while there is room.
const MAX_DEPTH: usize = 16;
const MAX_STEPS: usize = 2000;

/// Words that say nothing about which step a task needs.
pub(super) const COMMON: Cues = Cues(
    "the|and|for|with|that|this|from|into|then|when|what|each|every|all|any|are|not|you|your|our,
     its|has|have|will|should|before|after|new|add|make|use|run|write|code|change|file|step~",
);

/// What stands before a verb that the task gives as an order.
const BEFORE_ORDER: Cues = Cues("and|then|also|please|finally");
const NEGATIONS: Cues = Cues("no|not|dont|without|never|skip");

/// A workflow as it runs for one task.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// The workflow with all of its steps. Those of a sub-workflow stand before the step that names
    /// it, as `step/substep`.
    pub workflow: Workflow,
    /// The ids of the optional steps that the task does not call for.
    pub skipped: Vec<String>,
    /// How each of the workflow's own steps fared.
    pub scores: Vec<StepScore>,
    /// A note for the author of a workflow with too many required steps.
    pub advisory: Option<String>,
}

/// How well a step fits a task.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct StepScore {
    /// The step's id.
    pub step: String,
    /// It runs for every task.
    pub required: bool,
    /// How many of its words the task shares.
    pub relevance: usize,
    /// The task asks for it outright.
    pub named: bool,
    /// It runs for this task.
    pub selected: bool,
}

/// Selects the steps for a task and puts sub-workflows in place.
///
/// Required steps always run, and so does an optional one that the task names. Other optional steps
/// fill up to three places in all, the most relevant first, if they are relevant at all.
pub fn plan(policy: &Policy, workflow: &Workflow, task: &str) -> Plan {
    let mut planner =
        Planner { policy, task: Prompt::read(task), path: Vec::new(), room: MAX_STEPS };
    planner.plan(workflow)
}

struct Planner<'a> {
    policy: &'a Policy,
    task: Prompt,
    /// The workflows that are being inlined, so that none is put inside itself.
    path: Vec<&'a str>,
    room: usize,
}

impl<'a> Planner<'a> {
    fn plan(&mut self, workflow: &'a Workflow) -> Plan {
        let scores = select(&workflow.steps, &self.task);
        let required = scores.iter().filter(|score| score.required).count();
        let advisory = (required > ACTIVE_STEPS).then(|| {
            format!(
                "{} has {required} required steps. All of them run, but agents follow \
                 {ACTIVE_STEPS} or fewer best.",
                workflow.name
            )
        });
        let skipped = scores.iter().filter(|it| !it.selected).map(|it| it.step.clone()).collect();
        let mut plan = Plan { workflow: workflow.clone(), skipped, scores, advisory };

        self.path.push(&workflow.name);
        for step in &workflow.steps {
            let inner = step.workflow.as_ref().and_then(|name| self.policy.workflow(name));
            if let Some(inner) = inner
                && !self.path.contains(&inner.name.as_str())
                && self.path.len() < MAX_DEPTH
                && let Some(room) = self.room.checked_sub(inner.steps.len().max(1))
            {
                self.room = room;
                inline(&mut plan, &step.id, self.plan(inner));
            }
        }
        self.path.pop();
        plan
    }
}

fn select(steps: &[Step], task: &Prompt) -> Vec<StepScore> {
    let mut scores: Vec<_> = steps.iter().map(|step| score(step, task)).collect();
    let free = ACTIVE_STEPS.saturating_sub(scores.iter().filter(|it| it.selected).count());
    let mut others: Vec<_> =
        scores.iter_mut().filter(|it| !it.selected && it.relevance > 0).collect();
    others.sort_by_key(|score| Reverse(score.relevance));
    for score in others.into_iter().take(free) {
        score.selected = true;
    }
    scores
}

fn score(step: &Step, task: &Prompt) -> StepScore {
    let titles = [Some(&step.id), step.name.as_ref(), step.skill.as_ref()];
    let titles: Vec<_> =
        titles.into_iter().flatten().map(|it| Word::split(&it.replace('_', " "))).collect();
    let keywords: Vec<_> = step.keywords.iter().map(|keyword| Word::split(keyword)).collect();
    let described = step.instructions.as_deref().filter(|_| keywords.is_empty()).map(Word::split);
    let name_words: Vec<_> = titles.iter().flatten().map(std::slice::from_ref).collect();

    let mut phrases: Vec<&[Word]> = keywords.iter().map(Vec::as_slice).collect();
    let is_telling = |word: &&[Word]| word[0].text.len() >= 3 && !COMMON.occur_in(word);
    let own_words = name_words.into_iter().filter(is_telling);
    phrases.extend(own_words.filter(|_| keywords.is_empty()));
    let is_ordered = phrases
        .iter()
        .flat_map(|phrase| mentions(task, phrase))
        .any(|(words, at)| at == 0 || BEFORE_ORDER.lead(&words[at - 1..]).is_some());
    let named = is_ordered || titles.iter().any(|name| mentions(task, name).next().is_some());

    phrases.extend(described.iter().flatten().map(std::slice::from_ref).filter(is_telling));
    let mut shared: Vec<_> = (phrases.iter().filter_map(|phrase| mentions(task, phrase).next()))
        .map(|(words, at)| &words[at].text)
        .collect();
    shared.sort_unstable();
    shared.dedup();
    let required = !step.optional;
    StepScore {
        step: step.id.clone(),
        required,
        relevance: shared.len().max(named.into()),
        named,
        selected: required || named,
    }
}

/// Each clause that has the phrase and does not rule it out, with the phrase's place in it.
pub(super) fn mentions<'a>(
    task: &'a Prompt,
    phrase: &'a [Word],
) -> impl Iterator<Item = (&'a [Word], usize)> {
    task.clauses.iter().filter(|clause| clause.form != Form::Aside).filter_map(|clause| {
        let at = word::position(&clause.words, phrase)?;
        let is_ruled_out = NEGATIONS.occur_in(&clause.words[at.saturating_sub(3)..at]);
        (!is_ruled_out).then_some((&clause.words[..], at))
    })
}
