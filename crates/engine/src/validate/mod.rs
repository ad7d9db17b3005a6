//! Finds what is wrong with a policy that reads well: names, conditions, flow and dead ends.

mod barriers;
mod conditions;
mod dead_ends;
mod dependencies;
mod flow;
mod names;
mod need;
mod skills;

use std::collections::BTreeSet;

use self::barriers::Barriers;
use crate::{Policy, Problem, Severity, Skill, Workflow, plan};

/// Every problem of the policy and of the skills that its workflows choose from, in order of place.
pub fn validate(
    policy: &Policy,
    skills: &[Skill],
    is_installed: &dyn Fn(&str) -> bool,
) -> Vec<Problem> {
    let mut problems = Vec::new();
    let planned: Vec<_> = policy.workflows.iter().map(|it| plan(policy, it, "").workflow).collect();

    names::check_policy(policy, &planned, &mut problems);
    conditions::check_gates(&policy.gates, &mut problems);
    skills::check_catalog(policy, skills, &mut problems);
    for (workflow, planned) in policy.workflows.iter().zip(&planned) {
        names::check_workflow(policy, workflow, planned, &mut problems);
        conditions::check_workflow(workflow, &mut problems);
        flow::check(workflow, &mut problems);
    }
    check_dead_ends(policy, &planned, &mut problems);

    skills::check_installed(policy, is_installed, &mut problems);
    Problem::in_order(problems)
}

/// A gate that several workflows share is reported for the first of them only.
fn check_dead_ends(policy: &Policy, planned: &[Workflow], problems: &mut Vec<Problem>) {
    let mut reported = BTreeSet::new();
    let no_workflow = Workflow::default();
    let shared = Barriers::of(&policy.gates, policy);
    for workflow in [&no_workflow].into_iter().chain(planned) {
        // A project may shut files that a built-in workflow needs, and never use that workflow.
        let severity =
            if workflow.source.is_built_in() { Severity::Warning } else { Severity::Error };
        let found = dead_ends::find(policy, &shared, workflow).into_iter();
        let new = found.filter(|problem| reported.insert(problem.source.clone()));
        problems.extend(new.map(|problem| Problem { severity, ..problem }));
    }
}
