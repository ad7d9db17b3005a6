use std::cell::LazyCell;
use std::path::Path;

use chainward_engine::{Policy, Problem, Source, Workflow, plan};
use chainward_formats::{Inputs, compile, render_all, validate};

use super::{Artifact, Error, escape};

/// Workflows that are valid, with the steps of those that they run put in place.
#[derive(Debug)]
pub struct Selection {
    /// At least one.
    pub workflows: Vec<Workflow>,
    /// What makes them startable, where they come from outside the config.
    pub adoption: Option<Adoption>,
}

/// A copy of an outside file in `chains/`, where the config is read from.
#[derive(Debug)]
pub struct Adoption {
    /// The copy.
    pub copy: Artifact,
    /// A workflow from elsewhere in the config that it would change.
    pub displaces: Option<String>,
    /// It leaves every workflow as it is, and no prompt starts a new one.
    pub only_adds: bool,
}

impl Selection {
    /// The workflow with this name or alias.
    pub fn named(inputs: &Inputs, name: &str) -> Result<Self, Error> {
        let policy = compile(inputs).policy;
        let wanted = policy.workflow(name).map(|workflow| workflow.name.clone());
        let workflows =
            checked(inputs, &policy, |workflow| Some(&workflow.name) == wanted.as_ref())?;
        if workflows.is_empty() {
            let names: Vec<_> = policy.workflows.iter().map(|it| it.name.as_str()).collect();
            let unknown = Problem::unknown(&Source::default(), "workflow or file", name, &names);
            let help = unknown.help.map(|help| format!("; {help}")).unwrap_or_default();
            return Err(Error::NoWorkflow(match wanted {
                Some(name) => format!("`{name}` has no steps"),
                None => unknown.message + &help,
            }));
        }
        Ok(Self { workflows, adoption: None })
    }

    /// The workflow that the skill in `folder` was generated from.
    pub fn behind(inputs: &Inputs, folder: &Path) -> Result<Workflow, Error> {
        let is_behind = |workflow: &Workflow| folder.ends_with(escape::skill_name(&workflow.name));
        checked(inputs, &compile(inputs).policy, is_behind)?.pop().ok_or_else(|| {
            let remedy = "remove it, or name its workflow and its folder";
            Error::NoWorkflow(format!("{} is named for no workflow; {remedy}", folder.display()))
        })
    }

    /// The workflows of a file, which may be one of the `inputs` of the project at `root`.
    pub fn in_file(inputs: &Inputs, root: &Path, path: &Path) -> Result<Self, Error> {
        if let Some(name) = inputs.name_of(root, path) {
            return Ok(Self { workflows: defined_in(inputs, name)?, adoption: None });
        }
        let path = path.strip_prefix(root).unwrap_or(path);
        let (alone, name) = (Inputs::of_file(root, path), path.to_string_lossy());
        let compiled = compile(&alone);
        refuse(compiled.problems.iter(), &alone)?;
        let first = compiled.policy.workflows.iter().find(|it| it.source.file == name);
        let (first, text) = first.zip(alone.text_of(&name)).ok_or_else(|| defines_none(&name))?;

        let copy = format!("chains/{}.chain.yaml", file_stem(&first.name));
        let adopted = inputs.with_chain(&copy, &name, text);
        let workflows = defined_in(&adopted, &name)?;
        let (before, after) = (compile(inputs).policy, compile(&adopted).policy);
        let changed: Vec<_> =
            before.workflows.iter().filter(|it| after.workflow(&it.name) != Some(it)).collect();
        let adoption = Adoption {
            copy: Artifact::commented(root.join(&copy), text, "copy"),
            displaces: changed.iter().find(|it| it.source.file != copy).map(|it| it.name.clone()),
            only_adds: changed.is_empty() && workflows.iter().all(|it| it.triggers.is_empty()),
        };
        Ok(Self { workflows, adoption: Some(adoption) })
    }
}

fn defined_in(inputs: &Inputs, file: &str) -> Result<Vec<Workflow>, Error> {
    let workflows =
        checked(inputs, &compile(inputs).policy, |workflow| workflow.source.file == file)?;
    if workflows.is_empty() { Err(defines_none(file)) } else { Ok(workflows) }
}

/// The wanted workflows that have steps. An error that is another workflow's alone is no obstacle.
fn checked(
    inputs: &Inputs,
    policy: &Policy,
    is_wanted: impl Fn(&Workflow) -> bool,
) -> Result<Vec<Workflow>, Error> {
    let (wanted, others): (_, Vec<_>) = policy.workflows.iter().cloned().partition(is_wanted);
    let unrelated = LazyCell::new(|| {
        let without = Policy { workflows: others.into(), ..policy.clone() };
        chainward_engine::validate(&without, &[], &|_| true)
    });
    let is_unrelated = |problem: &Problem| {
        unrelated.iter().any(|it| (&it.source, &it.message) == (&problem.source, &problem.message))
    };
    refuse(
        validate(inputs, &|_| true).iter().filter(|it| it.is_error() && !is_unrelated(it)),
        inputs,
    )?;
    let wanted = wanted.iter().filter(|workflow| !workflow.steps.is_empty());
    Ok(wanted.map(|workflow| plan(policy, workflow, "").workflow).collect())
}

fn refuse<'a>(
    problems: impl Iterator<Item = &'a Problem>,
    inputs: &'a Inputs,
) -> Result<(), Error> {
    let errors: Vec<_> = render_all(problems.filter(|it| it.is_error()), inputs, false).collect();
    if errors.is_empty() { Ok(()) } else { Err(Error::Invalid(errors.join("\n\n"))) }
}

fn defines_none(file: &str) -> Error {
    let cause = "defines no workflow with steps, or chainward.yaml gives it other steps";
    Error::NoWorkflow(format!("{file} {cause}"))
}

/// A chain with no `name` is named for its file, so the copy keeps the name where it can.
fn file_stem(workflow: &str) -> String {
    let is_unusable = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
    if workflow.contains(is_unusable) || workflow.starts_with('.') || workflow.len() > 200 {
        escape::skill_name(workflow)
    } else {
        workflow.to_owned()
    }
}
