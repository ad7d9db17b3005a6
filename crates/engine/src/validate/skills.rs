//! Capabilities that no chain of skills can provide, and skills that are not installed.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::{
    Evidence, Gate, Obstacle, Policy, Problem, Skill, TEST_CAPABILITIES, Workflow, resolve,
};

pub(super) fn check_catalog(policy: &Policy, skills: &[Skill], problems: &mut Vec<Problem>) {
    let names: BTreeSet<_> = skills.iter().map(|skill| skill.name.as_str()).collect();
    let provided = skills.iter().flat_map(|skill| &skill.provides).map(String::as_str);
    let provided: BTreeSet<_> = provided.chain(TEST_CAPABILITIES.map(|(name, _)| name)).collect();
    let unprovided = |source, capability: &str| {
        let problem = Problem::error(source, format!("no skill provides `{capability}`"));
        problem.help("add it to a skill's `provides`").suggest(capability, &provided)
    };
    for skill in skills {
        let lacking = skill.requires.iter().filter(|it| !provided.contains(it.as_str()));
        problems.extend(lacking.map(|capability| unprovided(&skill.source, capability)));
        for name in skill.conflicts.iter().filter(|it| !names.contains(it.as_str())) {
            let message =
                format!("`{}` conflicts with `{name}`, which is no skill here", skill.name);
            problems.push(Problem::warning(&skill.source, message).suggest(name, &names));
        }
    }
    for Workflow { resolution, source, .. } in &policy.workflows {
        for unmet in resolution.iter().flat_map(|resolution| &resolution.warnings) {
            problems.push(match &unmet.cause {
                Obstacle::NoProvider { capability, required_by: None } => {
                    unprovided(source, capability)
                }
                _ => Problem::error(source, unmet.to_string()),
            });
        }
    }
    check_cycles(skills, problems);
}

/// Finds cycles among skills that no workflow needs yet, too.
fn check_cycles(skills: &[Skill], problems: &mut Vec<Problem>) {
    let bare = |skill: &Skill| Skill { conflicts: Vec::new(), ..skill.clone() };
    let needs: Vec<_> = skills.iter().flat_map(|skill| skill.requires.clone()).collect();
    let chain = resolve(&needs, &skills.iter().map(bare).collect::<Vec<_>>());
    let sources: HashMap<_, _> = skills.iter().map(|skill| (&skill.name, &skill.source)).collect();
    let mut reported = HashSet::new();
    for unmet in &chain.resolution.warnings {
        if let Obstacle::Cycle(round) = &unmet.cause
            && let Some(first) = round.first().filter(|first| !reported.contains(first))
        {
            reported.extend(round);
            let message = format!("skills wait for each other: {} -> {first}", round.join(" -> "));
            problems.push(Problem::error(sources[first], message).help("drop one `requires`"));
        }
    }
}

/// Built-in steps carry instructions that stand in for their skills, so those are never missed.
pub(super) fn check_installed(
    policy: &Policy,
    is_installed: &dyn Fn(&str) -> bool,
    problems: &mut Vec<Problem>,
) {
    let of_gates = policy.gates.iter().flat_map(Gate::awaited);
    let evidence = of_gates.chain(policy.workflows.iter().flat_map(Workflow::all_evidence));
    let awaited = evidence.filter_map(|(source, evidence)| match evidence {
        Evidence::Skill(name) => Some((source, name)),
        _ => None,
    });
    let steps = policy.workflows.iter().flat_map(|workflow| &workflow.steps);
    let of_steps = steps.filter_map(|step| Some((&step.source, step.skill.as_ref()?)));
    let wanted: BTreeSet<_> = awaited.chain(of_steps).filter(|(it, _)| !it.is_built_in()).collect();
    for (source, name) in wanted.into_iter().filter(|(_, name)| !is_installed(name)) {
        let problem = Problem::warning(source, format!("the skill `{name}` is not installed"));
        problems.push(problem.help("until it is, nothing waits for it"));
    }
}
