//! Conditions that do not parse, or that are unlikely to mean what they say.

use cel::{Context, ExecutionError, Program, Value};

use crate::{Evidence, Gate, Problem, Source, Step, Workflow};

/// The variables that are measured in every workflow.
const MEASURED: [&str; 3] = ["file_count", "tests_pass", "cross_module_change"];

pub(super) fn check_gates(gates: &[Gate], problems: &mut Vec<Problem>) {
    let conditions = gates.iter().flat_map(Gate::awaited).filter_map(condition_of);
    problems.extend(conditions.filter_map(|(source, text)| check(source, text, &|_| false)));
}

pub(super) fn check_workflow(workflow: &Workflow, problems: &mut Vec<Problem>) {
    let is_check = |name: &str| workflow.checks.contains_key(name);
    let conditions: Vec<_> = conditions_of(workflow).collect();
    problems.extend(conditions.iter().filter_map(|(source, text)| check(source, text, &is_check)));
    let is_answer_used = conditions.iter().any(|(_, text)| text.contains("answer"));
    for (at, step) in workflow.steps.iter().enumerate() {
        check_answers(step, problems);
        let is_last = step.end || (step.next.is_empty() && at + 1 == workflow.steps.len());
        let options = step.decision.as_ref().map_or(&[][..], |decision| &decision.options);
        let may_stay = options.iter().any(|option| step.stays_on(option));
        if options.len() > 1 && !may_stay && !is_last && !is_answer_used {
            let message = format!("every answer at `{}` leads the same way", step.id);
            let help = "give `next` a condition for each, such as `answer == 'yes'`";
            problems.push(Problem::warning(&step.source, message).help(help));
        }
    }
    for name in workflow.checks.keys().filter(|name| name.contains('-')) {
        for (source, _) in conditions.iter().filter(|(_, text)| has_unquoted(text, name)) {
            let problem =
                Problem::error(source, format!("a condition reads `{name}` as a subtraction"));
            problems.push(problem.help(format!("name the check `{}`", name.replace('-', "_"))));
        }
    }
}

fn conditions_of(workflow: &Workflow) -> impl Iterator<Item = (&Source, &String)> {
    let transitions = workflow.steps.iter().flat_map(|step| &step.next);
    (workflow.all_evidence().filter_map(condition_of))
        .chain(transitions.filter_map(|it| Some((&it.source, it.when.as_ref()?))))
        .chain(workflow.presets.iter().flat_map(|it| it.when.iter().map(|when| (&it.source, when))))
        .chain(workflow.escalations.iter().filter_map(|it| Some((&it.source, it.when.as_ref()?))))
}

fn has_unquoted(condition: &str, name: &str) -> bool {
    condition.split(['\'', '"']).step_by(2).any(|part| part.contains(name))
}

fn condition_of<'a>(
    (source, evidence): (&'a Source, &'a Evidence),
) -> Option<(&'a Source, &'a String)> {
    if let Evidence::If(text) = evidence { Some((source, text)) } else { None }
}

fn check(source: &Source, text: &str, is_check: &dyn Fn(&str) -> bool) -> Option<Problem> {
    let invalid = |why: &str| Problem::error(source, format!("invalid condition `{text}`: {why}"));
    let program = match Program::compile(text) {
        Ok(program) => program,
        Err(errors) => {
            let why = errors.errors.first().map_or("", |error| &error.msg);
            let why = why.trim_start_matches("Syntax error: ").split(" expecting").next();
            let help = "conditions are CEL: `==`, `!=`, `<`, `&&`, `||`, `!`, and text in quotes";
            return Some(invalid(why.unwrap_or_default()).help(help));
        }
    };
    let references = program.references();
    let mut names = references.variables();
    names.sort_unstable();

    // The types of the measured variables are known, so a trial shows a mismatch.
    let mut context = Context::default();
    for name in &names {
        if *name == MEASURED[0] {
            context.add_variable_from_value(*name, 1);
        } else if MEASURED.contains(name) || is_check(name) {
            context.add_variable_from_value(*name, true);
        }
    }
    match program.execute(&context) {
        Ok(Value::Bool(_)) => {}
        Ok(_) => return Some(invalid("it is neither true nor false")),
        Err(ExecutionError::UndeclaredReference(name)) if names.contains(&name.as_str()) => {}
        Err(error) => return Some(invalid(&error.to_string())),
    }

    let claimed = names.into_iter().filter(|name| !MEASURED.contains(name) && !is_check(name));
    claimed
        .map(|name| {
            let message = format!("`{name}` is not measured, so the agent sets it as it likes");
            Problem::warning(source, message).suggest(name, MEASURED)
        })
        .find(|problem| problem.help.is_some())
}

/// Tries each option of a decision on the transitions that depend on nothing but the answer.
fn check_answers(step: &Step, problems: &mut Vec<Problem>) {
    let Some(decision) = &step.decision else { return };
    let mut leads_on = vec![step.next.is_empty() || step.end; decision.options.len()];
    for transition in &step.next {
        let program = transition.when.as_ref().and_then(|text| Program::compile(text).ok());
        let Some(program) = program.filter(|it| it.references().variables() == ["answer"]) else {
            leads_on.fill(true);
            continue;
        };
        let mut is_taken = false;
        for (option, leads_on) in decision.options.iter().zip(&mut leads_on) {
            let may_apply = may_apply(&program, option);
            *leads_on |= may_apply;
            is_taken |= may_apply;
        }
        if !is_taken {
            let problem = Problem::error(&transition.source, "no answer meets this condition");
            problems
                .push(problem.help(format!("the options are: {}", decision.options.join(", "))));
        }
    }
    for (option, _) in decision.options.iter().zip(leads_on).filter(|(_, leads_on)| !leads_on) {
        let message = format!("the answer `{option}` leads nowhere from `{}`", step.id);
        let help = "add a transition for it, or a last one with no condition";
        problems.push(Problem::warning(&step.source, message).help(help));
    }
}

/// An answer such as `2` or `true` may be compared as text or as what it spells.
fn may_apply(program: &Program, option: &str) -> bool {
    let spelled = [option.parse().ok().map(Value::Int), option.parse().ok().map(Value::Bool)];
    spelled.into_iter().flatten().chain([Value::from(option)]).any(|answer| {
        let mut context = Context::default();
        context.add_variable_from_value("answer", answer);
        program.execute(&context) == Ok(Value::Bool(true))
    })
}
