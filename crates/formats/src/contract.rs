//! Turns what a step promises into evidence and gates, whichever format it came from.

use chainward_engine::{
    Action, Case, Evidence, FileKind, Gate, Intent, Isolation, PathPattern, Selector, Source, Step,
    TestGoal, Workflow,
};

pub(crate) fn enforce(workflow: &mut Workflow) {
    for step in &mut workflow.steps {
        let promised: Vec<_> = promises(step).filter(|item| !step.done.contains(item)).collect();
        step.done.extend(promised);
    }
    let Some(step) = workflow.steps.iter().find(|step| is_test_first(step)) else { return };
    let source_files = Selector::Write(vec![PathPattern::Kind(FileKind::Impl)]);
    let commits = Selector::Intent(vec![Intent::Commit]);
    for (selector, goal) in [(source_files, TestGoal::Fail), (commits, TestGoal::Pass)] {
        workflow.gates.push(test_gate(selector, goal, &step.source));
    }
}

fn promises(step: &Step) -> impl Iterator<Item = Evidence> {
    let contract = &step.contract;
    let skills = contract.required_skills.iter().map(|(skill, _)| Evidence::Skill(skill.clone()));
    let isolation = step.modes.isolation.filter(|isolation| *isolation != Isolation::Current);
    let tests = is_test_first(step).then_some([TestGoal::Fail, TestGoal::Pass]);
    let claims = contract.outputs.iter().chain(&contract.guardrail).cloned();
    skills
        .chain(isolation.map(Evidence::Isolation))
        .chain(tests.into_iter().flatten().map(Evidence::Tests))
        .chain(claims.map(Evidence::Claim))
}

fn is_test_first(step: &Step) -> bool {
    step.modes.tdd.as_deref() == Some("tdd")
}

fn test_gate(selector: Selector, goal: TestGoal, source: &Source) -> Gate {
    let case = Case::new(selector, Action::Deny, source.clone());
    Gate { name: None, cases: vec![case], until: vec![Evidence::Tests(goal)] }
}
