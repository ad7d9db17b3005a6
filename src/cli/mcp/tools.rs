//! The tools. Each makes the library call of the command with its name.

use anyhow::{Context, Result};
use chainward::{Progress, Project, Runs};
use chainward_engine::{Actor, Caller, Note, route};
use rmcp::model::{JsonObject, Tool, ToolAnnotations};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::arguments::{
    Advance, BusWrite, Handoff, Nothing, OnRun, Reason, Resolve, Set, Start, Suggest,
};
use super::resources;
use crate::cli::{list, progress_view, status};

type Handler = Box<dyn Fn(Value, &Project) -> Result<Value> + Send + Sync>;

/// Whether a tool moves a run, which clients go by when they ask for leave.
#[derive(Clone, Copy, PartialEq)]
enum Access {
    Reads,
    Writes,
}

/// Every tool, with what it does.
pub struct Toolbox(Vec<(Tool, Handler)>);

impl Toolbox {
    pub fn new() -> Self {
        use Access::{Reads, Writes};
        Self(vec![
            tool("list", Reads, list, "List the workflows and their steps."),
            tool("suggest", Reads, suggest, "Name the workflow that suits a task. Starts nothing."),
            tool("start", Writes, start, "Start a run of a workflow."),
            tool("status", Reads, status, "Show a run's step, what is closed and what to do next."),
            tool(
                "advance",
                Writes,
                advance,
                "End the present step and leave a summary. It runs no checks: run those in your shell first.",
            ),
            tool(
                "skip",
                Writes,
                skip,
                "Leave out the present step. A required one takes a person.",
            ),
            tool("set", Writes, set, "Give a value to a variable that a condition reads."),
            tool(
                "blocked",
                Writes,
                blocked,
                "Say why the work cannot go on, so that you may stop.",
            ),
            tool("resume", Writes, resume, "Go on with an unfinished run in this session."),
            tool("handoff", Reads, handoff, "Get a step's contract and inputs, for a subagent."),
            tool("cm_bus_read", Reads, bus_read, "Read what each step of a run has left."),
            tool("cm_bus_write", Writes, bus_write, "Add to a step's entry without ending it."),
            tool("cm_resolve", Reads, resolve, "Read a cm:// resource."),
        ])
    }

    pub fn list(&self) -> Vec<Tool> {
        self.0.iter().map(|(tool, _)| tool.clone()).collect()
    }

    /// `None` if no tool has this name.
    pub fn call(
        &self,
        name: &str,
        arguments: Option<JsonObject>,
        project: &Project,
    ) -> Option<Result<Value>> {
        let (_, handler) = self.0.iter().find(|(tool, _)| tool.name == name)?;
        Some(handler(arguments.unwrap_or_default().into(), project))
    }
}

fn tool<A: DeserializeOwned + JsonSchema + 'static>(
    name: &'static str,
    access: Access,
    work: fn(A, &Project) -> Result<Value>,
    description: &'static str,
) -> (Tool, Handler) {
    let hints = ToolAnnotations::new().read_only(access == Access::Reads);
    let tool = Tool::new(name, description, JsonObject::new())
        .with_input_schema::<A>()
        .with_annotations(hints.destructive(false).open_world(false));
    let handler = move |arguments, project: &Project| {
        work(serde_json::from_value(arguments).context("wrong arguments")?, project)
    };
    (tool, Box::new(handler))
}

/// Always an agent's, whoever started the server. One server outlives many sessions, so the engine
/// takes the session from the call that the hook has just seen.
fn runs(project: &Project) -> Runs<'_> {
    project.runs(Actor::Agent(Caller::default()))
}

/// What the command prints with `--json`, and under `briefing` what it prints without.
fn shown(progress: impl Into<Option<Progress>>) -> Value {
    progress.into().map_or_else(status::no_run, |progress| {
        let mut value = json!(progress);
        value["briefing"] = progress_view::briefing(&progress).into();
        value
    })
}

/// Models fill in optional text with an empty string, which must not wipe what is there.
fn note(summary: Option<String>, output_path: Option<String>, project: &Project) -> Note {
    let output_path = output_path.filter(|path| !path.is_empty());
    Note {
        summary: summary.filter(|summary| !summary.is_empty()),
        output_path: output_path.map(|path| project.path_from_root(project.root(), &path)),
        ..Note::default()
    }
}

fn list(Nothing {}: Nothing, project: &Project) -> Result<Value> {
    let workflows: Vec<_> = project.policy()?.workflows.iter().map(list::Entry::of).collect();
    Ok(json!({"workflows": workflows}))
}

fn suggest(Suggest { task }: Suggest, project: &Project) -> Result<Value> {
    Ok(json!(route(project.policy()?, &task)))
}

fn start(Start { workflow, task }: Start, project: &Project) -> Result<Value> {
    Ok(shown(runs(project).start(&workflow, &task)?))
}

fn status(OnRun { run }: OnRun, project: &Project) -> Result<Value> {
    Ok(shown(runs(project).status(run.as_deref())?))
}

fn advance(arguments: Advance, project: &Project) -> Result<Value> {
    let Advance { summary, output_path, claims, run } = arguments;
    let note = note(summary, output_path, project);
    Ok(shown(runs(project).advance(run.as_deref(), note, &claims, None)?))
}

fn skip(Reason { why, run }: Reason, project: &Project) -> Result<Value> {
    Ok(shown(runs(project).skip(run.as_deref(), &why)?))
}

fn set(Set { name, value, run }: Set, project: &Project) -> Result<Value> {
    Ok(shown(runs(project).set(run.as_deref(), &[(name, value)])?))
}

fn blocked(Reason { why, run }: Reason, project: &Project) -> Result<Value> {
    let mut value = shown(runs(project).block(run.as_deref(), &why)?);
    value["briefing"] = crate::cli::blocked::MAY_STOP.into();
    Ok(value)
}

fn resume(OnRun { run }: OnRun, project: &Project) -> Result<Value> {
    Ok(shown(runs(project).resume(run.as_deref())?))
}

fn handoff(Handoff { step, run }: Handoff, project: &Project) -> Result<Value> {
    Ok(json!(runs(project).handoff(run.as_deref(), step.as_deref())?))
}

fn bus_read(OnRun { run }: OnRun, project: &Project) -> Result<Value> {
    Ok(match runs(project).bus(run.as_deref())? {
        Some(bus) => json!({"active": bus.active, "bus": bus}),
        None => json!({"active": false, "message": status::NO_RUN}),
    })
}

fn bus_write(arguments: BusWrite, project: &Project) -> Result<Value> {
    let BusWrite { skill, affected_files, mut metadata, resource_state, run, .. } = arguments;
    if !affected_files.is_empty() {
        metadata.insert("claimed_files".to_owned(), affected_files.into());
    }
    let note = Note {
        metadata: metadata.into_iter().map(|(key, value)| (key, value.to_string())).collect(),
        resources: resource_state,
        ..note(arguments.summary, arguments.output_path, project)
    };
    let bus = runs(project).note(run.as_deref(), &skill, note)?;
    Ok(
        json!({"ok": true, "skill": skill, "current_step": bus.current_step, "pipeline": bus.pipeline}),
    )
}

fn resolve(Resolve { uri }: Resolve, project: &Project) -> Result<Value> {
    let content = resources::read(&uri, project)?.map(|(_, text)| text);
    Ok(json!({"uri": uri, "found": content.is_some(), "content": content}))
}
