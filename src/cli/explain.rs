use anyhow::Result;
use chainward_engine::{
    Evidence, Explanation, Gate, Step, StepScore, Strictness, Trigger, Workflow, plan,
};
use serde::Serialize;

use super::{Context, Exit, Tone};

/// Describe a workflow: its steps, why each was chosen, and its gates
#[derive(clap::Args)]
#[command(
    visible_alias = "info",
    after_help = "Example:\n  chainward explain feature-development \"add a cart and deploy it\""
)]
pub struct Args {
    /// The workflow's name
    workflow: String,
    /// A task, to see which steps would run for it
    task: Vec<String>,
}

#[derive(Serialize)]
struct Account<'a> {
    name: &'a str,
    description: &'a str,
    strictness: Strictness,
    source: String,
    #[serde(rename = "match")]
    triggers: Vec<String>,
    steps: Vec<StepAccount<'a>>,
    gates: Vec<String>,
    finish: Vec<String>,
    presets: Vec<String>,
    escalations: Vec<String>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct StepAccount<'a> {
    id: &'a str,
    name: Option<&'a str>,
    instructions: Option<&'a str>,
    skill: Option<&'a str>,
    installed: bool,
    /// Why the resolver chose its skill.
    reason: Option<String>,
    done: Vec<String>,
    next: Vec<String>,
    terms: Vec<String>,
    #[serde(flatten)]
    score: &'a StepScore,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let project = context.project();
        let workflow = project.workflow(&self.workflow)?;
        let plan = plan(project.policy()?, workflow, &self.task.join(" "));
        let steps = workflow.steps.iter().zip(&plan.scores).map(|(step, score)| StepAccount {
            installed: step.skill.as_ref().is_some_and(|it| project.skills().is_installed(it)),
            ..StepAccount::of(step, score, workflow)
        });
        let unmet = workflow.resolution.iter().flat_map(|resolution| &resolution.warnings);
        let account = Account {
            name: &workflow.name,
            description: &workflow.description,
            strictness: workflow.strictness,
            source: workflow.source.to_string(),
            triggers: workflow.triggers.iter().map(trigger).collect(),
            steps: steps.collect(),
            gates: workflow.gates.iter().flat_map(gate).collect(),
            finish: phrases(&workflow.finish),
            presets: phrases(&workflow.presets),
            escalations: phrases(&workflow.escalations),
            warnings: unmet.map(ToString::to_string).chain(plan.advisory.clone()).collect(),
        };
        context.show(&account, |account| account.text(!self.task.is_empty()))?;
        Ok(Exit::Success)
    }
}

impl Account<'_> {
    fn text(&self, has_task: bool) -> String {
        let facts = Tone::Faint.paint(format!("({}, {})", self.strictness, self.source));
        let mut lines = vec![format!("{} {facts}", Tone::Strong.paint(self.name))];
        lines.extend(self.description.lines().map(str::to_owned));
        let starts = match &self.triggers[..] {
            [] => "only by `chainward start`".to_owned(),
            triggers => format!("on {}", triggers.join(", ")),
        };
        lines.push(format!("Starts {starts}."));
        let steps: Vec<_> = self.steps.iter().flat_map(|step| step.lines(has_task)).collect();
        let sections = [
            ("Steps", &steps),
            ("Gates", &self.gates),
            ("To finish", &self.finish),
            ("Presets", &self.presets),
            ("Escalations", &self.escalations),
            ("Warnings", &self.warnings),
        ];
        for (title, items) in sections.iter().filter(|(_, items)| !items.is_empty()) {
            lines.push(format!("\n{}", Tone::Strong.paint(title)));
            lines.extend(items.iter().map(|item| format!("  {item}")));
        }
        lines.join("\n")
    }
}

impl<'a> StepAccount<'a> {
    fn of(step: &'a Step, score: &'a StepScore, workflow: &Workflow) -> Self {
        let mut links = workflow.resolution.iter().flat_map(|resolution| &resolution.chain);
        let next = step.next.iter().map(|way| match &way.when {
            Some(condition) => format!("{} if {condition}", way.to),
            None => way.to.clone(),
        });
        Self {
            id: &step.id,
            name: step.name.as_deref(),
            instructions: step.instructions.as_deref(),
            skill: step.skill.as_deref(),
            installed: false,
            reason: links.find(|link| link.skill == step.id).map(reason),
            done: phrases(&step.done),
            next: if step.end { vec!["the end".to_owned()] } else { next.collect() },
            terms: step.terms(),
            score,
        }
    }

    fn lines(&self, has_task: bool) -> Vec<String> {
        let StepScore { required, relevance, named, selected, .. } = *self.score;
        let need = if required { "required" } else { "optional" };
        let fate = match (required, named, selected) {
            (false, true, _) => ", kept because the task names it",
            (false, false, true) => ", kept",
            (false, false, false) => ", left out",
            (true, ..) => "",
        };
        let score = if has_task { format!(", relevance {relevance}{fate}") } else { String::new() };
        let name = self.name.map(|name| format!(": {name}")).unwrap_or_default();
        let heading = format!("{}{name} ({need}{score})", Tone::Strong.paint(self.id));

        let absence = if self.installed { "" } else { " (not installed)" };
        let details = (self.instructions.iter().flat_map(|text| text.lines()).map(str::to_owned))
            .chain(self.skill.map(|skill| format!("skill: {skill}{absence}")))
            .chain(self.reason.iter().map(|reason| format!("chosen: {reason}")))
            .chain(self.terms.iter().cloned())
            .chain(self.done.iter().map(|evidence| format!("done when: {evidence}")))
            .chain(self.next.iter().map(|way| format!("next: {way}")));
        [heading].into_iter().chain(details.map(|line| format!("  {line}"))).collect()
    }
}

fn reason(link: &Explanation) -> String {
    let mut parts = vec![format!("provides {}", link.capability)];
    if !link.requires.is_empty() {
        parts.push(format!("requires {}", link.requires.join(", ")));
    }
    if !link.passed_over.is_empty() {
        let (risk, cost, others) = (link.risk, link.cost, link.passed_over.join(", "));
        parts.push(format!("taken over {others}, at {risk} risk and {cost} cost"));
    }
    parts.join("; ")
}

fn trigger(trigger: &Trigger) -> String {
    match trigger {
        Trigger::Words(words) => format!("\"{words}\""),
        Trigger::Regex(pattern) => format!("/{pattern}/"),
        Trigger::Task(kind) => format!("any {kind} task"),
    }
}

fn gate(gate: &Gate) -> impl Iterator<Item = String> {
    let until: Vec<_> = gate.until.iter().map(Evidence::to_string).collect();
    let until =
        if until.is_empty() { String::new() } else { format!(" until {}", until.join(" and ")) };
    gate.cases.iter().map(move |case| {
        let reason = case.reason.as_ref().map(|it| format!(": {it}")).unwrap_or_default();
        format!("{} {}{until}{reason}", case.action, case.selector)
    })
}

fn phrases(items: &[impl ToString]) -> Vec<String> {
    items.iter().map(ToString::to_string).collect()
}
