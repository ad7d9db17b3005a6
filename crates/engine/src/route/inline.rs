use super::Plan;
use crate::{Action, Evidence, Step, Strictness, Transition, Workflow};

/// Puts the steps of `inner` before the step `host`, which stays as their common way out.
pub(super) fn inline(outer: &mut Plan, host: &str, inner: Plan) {
    let Plan { workflow: mut inner, skipped, .. } = inner;
    let workflow = &mut outer.workflow;
    let Some(at) = workflow.position(host).filter(|_| !inner.steps.is_empty()) else { return };
    let prefixed = |id: &str| format!("{host}/{id}");
    rename(&mut inner, workflow, prefixed);

    let ids: Vec<_> = inner.steps.iter().map(|step| step.id.clone()).collect();
    let transitions = workflow.steps.iter_mut().flat_map(|step| &mut step.next);
    for transition in transitions.filter(|transition| transition.to == host) {
        transition.to.clone_from(&ids[0]);
    }
    for preset in workflow.presets.iter_mut().filter(|it| it.skip.iter().any(|id| id == host)) {
        preset.skip.extend_from_slice(&ids);
    }
    if outer.skipped.iter().any(|id| id == host) {
        outer.skipped.extend_from_slice(&ids);
    } else {
        outer.skipped.extend(skipped.iter().map(|id| prefixed(id)));
    }

    let exits = lead_out(&mut inner.steps, host);
    let step = &mut workflow.steps[at];
    step.workflow = None;
    step.done.append(&mut inner.finish);
    if let ([], [exit]) = (&step.done[..], &exits[..]) {
        step.done.push(Evidence::Step(exit.clone()));
    }

    if inner.strictness != Strictness::Permissive {
        let limit =
            if inner.strictness == Strictness::Strict { Action::Deny } else { Action::Warn };
        for case in inner.gates.iter_mut().flat_map(|gate| &mut gate.cases) {
            case.action = case.action.min(limit);
        }
        workflow.gates.append(&mut inner.gates);
    }
    workflow.checks.append(&mut inner.checks);
    workflow.steps.splice(at..at, inner.steps);
}

/// Prefixes every step id, and the name of each check that `outer` has too.
fn rename(inner: &mut Workflow, outer: &Workflow, prefixed: impl Fn(&str) -> String) {
    let clashes: Vec<_> =
        inner.checks.keys().filter(|name| outer.checks.contains_key(*name)).cloned().collect();
    for name in &clashes {
        let evidence = inner.checks.remove(name).unwrap_or_default();
        inner.checks.insert(prefixed(name), evidence);
    }
    for step in &mut inner.steps {
        step.id = prefixed(&step.id);
        for transition in &mut step.next {
            transition.to = prefixed(&transition.to);
        }
    }
    let lists = (inner.steps.iter_mut().map(|step| &mut step.done))
        .chain(inner.gates.iter_mut().map(|gate| &mut gate.until))
        .chain(inner.checks.values_mut())
        .chain([&mut inner.finish]);
    for evidence in lists.flatten() {
        match evidence {
            Evidence::Step(id) => *id = prefixed(id),
            Evidence::Capability(name) if clashes.contains(name) => *name = prefixed(name),
            _ => {}
        }
    }
}

/// Sends every step that ended the inner workflow on to `host`, and returns their ids.
fn lead_out(steps: &mut [Step], host: &str) -> Vec<String> {
    let last = steps.len() - 1;
    let mut exits = Vec::new();
    for (at, step) in steps.iter_mut().enumerate() {
        if std::mem::take(&mut step.end) || (at == last && step.next.is_empty()) {
            let source = step.source.clone();
            step.next = vec![Transition { when: None, to: host.to_owned(), source }];
            exits.push(step.id.clone());
        }
    }
    exits
}
