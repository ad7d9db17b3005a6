//! Names that are given twice, or that name nothing.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::{Decision, Evidence, Gate, Policy, Problem, Severity, Source, Workflow};

/// The name of the preset that skips nothing.
const FULL: &str = "full";

pub(super) fn check_policy(policy: &Policy, planned: &[Workflow], problems: &mut Vec<Problem>) {
    let mut owners: HashMap<_, _> =
        policy.workflows.iter().map(|it| (&it.name, &it.name)).collect();
    for workflow in policy.workflows.iter().filter(|it| !it.source.is_built_in()) {
        for alias in &workflow.aliases {
            let owner = *owners.entry(alias).or_insert(&workflow.name);
            if *owner != workflow.name {
                let message = format!("the alias `{alias}` already stands for `{owner}`");
                problems.push(Problem::error(&workflow.source, message));
            }
        }
    }
    let produced = Produced::by(planned);
    let awaited = policy.gates.iter().flat_map(Gate::awaited);
    problems.extend(awaited.filter_map(|(source, it)| produced.lack(source, it, "any workflow")));
}

/// `planned` is the workflow with those that its steps run put in place.
pub(super) fn check_workflow(
    policy: &Policy,
    workflow: &Workflow,
    planned: &Workflow,
    problems: &mut Vec<Problem>,
) {
    let workflows = || policy.workflows.iter().map(|it| it.name.as_str());
    if workflow.steps.is_empty() && workflow.resolution.is_none() {
        let problem = Problem::error(&workflow.source, format!("`{}` has no steps", workflow.name));
        let others = workflows().filter(|name| *name != workflow.name);
        problems.push(problem.help("add `steps` or `needs`").suggest(&workflow.name, others));
    }
    check_steps(workflow, problems);
    check_presets(policy, workflow, problems);

    let produced = Produced::by(std::slice::from_ref(planned));
    let owner = format!("`{}`", workflow.name);
    let evidence = workflow.all_evidence();
    problems.extend(evidence.filter_map(|(source, it)| produced.lack(source, it, &owner)));

    for step in &planned.steps {
        let Some(name) = &step.workflow else { continue };
        problems.push(match policy.workflow(name) {
            None => {
                Problem::unknown(&step.source, "workflow", name, &workflows().collect::<Vec<_>>())
            }
            Some(inner) if inner.steps.is_empty() => {
                Problem::warning(&step.source, format!("`{name}` has no steps to run here"))
            }
            Some(_) => {
                Problem::error(&step.source, format!("`{name}` runs itself, or nests too deep"))
            }
        });
    }
}

fn check_steps(workflow: &Workflow, problems: &mut Vec<Problem>) {
    let mut firsts = HashMap::new();
    for step in &workflow.steps {
        if let Some(first) = firsts.insert(step.id.as_str(), &step.source) {
            let problem =
                Problem::error(&step.source, format!("a second step named `{}`", step.id));
            problems.push(problem.help(format!("rename it, or the one at {first}")));
        }
        let Some(Decision { options, .. }) = &step.decision else { continue };
        if options.is_empty() {
            problems.push(Problem::error(&step.source, "this decision has no options"));
        }
        let mut offered = HashSet::new();
        for option in options.iter().filter(|option| !offered.insert(*option)) {
            problems.push(Problem::error(&step.source, format!("a second option `{option}`")));
        }
    }
    let ids: Vec<_> = workflow.steps.iter().map(|step| step.id.as_str()).collect();
    let targets = workflow.steps.iter().flat_map(|it| &it.next).map(|it| (&it.source, &it.to));
    let skipped = workflow.presets.iter().flat_map(|it| it.skip.iter().map(|id| (&it.source, id)));
    for (source, id) in targets.chain(skipped).filter(|(_, id)| !firsts.contains_key(id.as_str())) {
        problems.push(Problem::unknown(source, "step", id, &ids));
    }
}

/// A preset that cannot be found leaves the full workflow, which is safe, so these only warn.
fn check_presets(policy: &Policy, workflow: &Workflow, problems: &mut Vec<Problem>) {
    let mut warn = |source, what, name, known: &[&str]| {
        let problem = Problem::unknown(source, what, name, known);
        problems.push(Problem { severity: Severity::Warning, ..problem });
    };
    for preset in &workflow.presets {
        if let Some(name) = preset.workflow.as_ref().filter(|it| policy.workflow(it).is_none()) {
            let workflows: Vec<_> = policy.workflows.iter().map(|it| it.name.as_str()).collect();
            warn(&preset.source, "workflow", name, &workflows);
        }
    }
    let presets: Vec<_> = workflow.presets.iter().map(|it| &*it.name).chain([FULL]).collect();
    let known: HashSet<_> = presets.iter().copied().collect();
    for escalation in &workflow.escalations {
        for name in [&escalation.from, &escalation.to] {
            if !known.contains(name.as_str()) {
                warn(&escalation.source, "preset", name, &presets);
            }
        }
    }
}

/// The steps and capabilities that evidence may name.
struct Produced<'a> {
    steps: BTreeSet<&'a str>,
    capabilities: BTreeSet<&'a str>,
}

impl<'a> Produced<'a> {
    fn by(workflows: &'a [Workflow]) -> Self {
        Self {
            steps: workflows.iter().flat_map(|it| &it.steps).map(|step| &*step.id).collect(),
            capabilities: workflows
                .iter()
                .flat_map(|it| it.checks.keys())
                .map(|it| &**it)
                .collect(),
        }
    }

    fn lack(&self, source: &Source, evidence: &Evidence, owner: &str) -> Option<Problem> {
        let (what, name, known, help) = match evidence {
            Evidence::Step(id) => ("step", id, &self.steps, "add the step, or wait for another"),
            Evidence::Capability(name) => (
                "capability",
                name,
                &self.capabilities,
                "add it to what the workflow needs or checks, or wait for another",
            ),
            _ => return None,
        };
        (!known.contains(name.as_str())).then(|| {
            let message =
                format!("dead end: this waits for `{name}`, which is no {what} of {owner}");
            Problem::error(source, message).help(help).suggest(name, known)
        })
    }
}
