//! `CONTINUITY.md`: where the work stands, for a reader who has lost the thread.

use chainward_engine::{Run, RunState, StepState};

use super::{Bus, time};
use crate::generate::escape::{code, markdown};

/// `context-bus.json` has them all.
const MOST_FILES: usize = 50;

pub(super) fn page(run: &Run, others: &[Run]) -> String {
    let visits = run.steps().find(|(step, _)| run.step() == Some(step)).map(|(_, it)| it.visits);
    let mut page = format!(
        "# Working memory\n\n\
         chainward rewrites this page when a step changes. Add to it with `chainward bus write`.\n\n\
         - Last Updated: {}\n- Current Phase: {}\n- Current Iteration: {}\n",
        time(run.updated),
        phase(run),
        visits.unwrap_or_default(),
    );
    let bus = Bus::from(run);
    let goal = Some(markdown(&run.task)).filter(|task| !task.is_empty());
    let blocker = run.reason.iter().filter(|_| run.state == RunState::Blocked);
    let decisions = (run.variables.iter())
        .map(|(name, it)| markdown(&format!("{name} = {} ({})", it.value, it.basis)));
    let sections = [
        ("Active Goal", goal.into_iter().collect()),
        ("Current Task", bullets(present_task(run))),
        ("Just Completed", bullets(completed(run))),
        ("Next Actions (Priority Order)", next_actions(run)),
        ("Active Blockers", bullets(blocker.map(|why| markdown(why)))),
        ("Key Decisions This Session", bullets(decisions)),
        ("Working Context", bullets(working_context(&bus))),
        ("Files Currently Being Modified", bullets(files(&bus))),
        ("Other Runs", bullets(others.iter().map(other_run))),
    ];
    for (heading, lines) in sections {
        let body = if lines.is_empty() { "None.".to_owned() } else { lines.join("\n") };
        page.extend(["\n## ", heading, "\n\n", &body, "\n"]);
    }
    page
}

fn bullets(items: impl IntoIterator<Item = String>) -> Vec<String> {
    items.into_iter().map(|item| format!("- {item}")).collect()
}

fn phase(run: &Run) -> String {
    run.step().map_or("idle".to_owned(), |step| markdown(&step.id))
}

fn present_task(run: &Run) -> Vec<String> {
    let mut lines = vec![
        format!("ID: {}", run.id),
        format!("Workflow: {}", markdown(&run.workflow.name)),
        format!("Status: {}", run.state),
        format!("Started: {}", time(run.started)),
    ];
    let skill = run.step().and_then(|step| step.skill.as_ref());
    lines.extend(skill.map(|skill| format!("Skill: {}", markdown(skill))));
    lines
}

fn completed(run: &Run) -> impl Iterator<Item = String> {
    run.steps().filter_map(|(step, progress)| {
        let ending = format!("{} ({}, {})", markdown(&step.id), progress.state, progress.basis?);
        Some(with_text(ending, progress.note.summary.as_deref()))
    })
}

fn next_actions(run: &Run) -> Vec<String> {
    if run.is_finished() {
        return Vec::new();
    } else if run.is_at_end() {
        return vec!["1. Every step has ended; `chainward advance` completes the run.".to_owned()];
    }
    let in_state = |state| run.steps().filter(move |(_, it)| it.state == state);
    let steps = in_state(StepState::Running).chain(in_state(StepState::Pending));
    let actions = steps.map(|(it, _)| with_text(markdown(&it.id), it.instructions.as_deref()));
    (1..).zip(actions).map(|(number, action)| format!("{number}. {action}")).collect()
}

/// All of the bus that the other sections leave out.
fn working_context(bus: &Bus) -> Vec<String> {
    let mut lines = Vec::new();
    for (step, entry) in &bus.shared_context {
        let step = markdown(step);
        let so_far = entry.summary.iter().filter(|_| entry.basis.is_none());
        lines.extend(so_far.map(|summary| format!("{step}: {}", markdown(summary))));
        lines.extend(entry.output_path.iter().map(|path| format!("{step} wrote {}", code(path))));
        let metadata = entry.metadata.iter().map(|(key, value)| format!("{key} = {value}"));
        lines.extend(metadata.map(|pair| format!("{step}: {}", markdown(&pair))));
    }
    let resources = bus.resource_state.iter().filter(|(_, state)| !state.is_null());
    lines.extend(resources.map(|(name, state)| markdown(&format!("{name} = {state}"))));
    lines
}

fn files(bus: &Bus) -> Vec<String> {
    let mut files = bus
        .shared_context
        .iter()
        .flat_map(|(step, entry)| entry.affected_files.iter().map(move |path| (path, step)));
    let shown = files.by_ref().take(MOST_FILES);
    let mut lines: Vec<_> =
        shown.map(|(path, step)| format!("{} ({})", code(path), markdown(step))).collect();
    lines.extend(Some(files.count()).filter(|more| *more > 0).map(|it| format!("and {it} more")));
    lines
}

fn other_run(run: &Run) -> String {
    let name = markdown(&run.workflow.name);
    with_text(format!("{} ({name}, {} at {})", run.id, run.state, phase(run)), Some(&run.task))
}

fn with_text(label: String, text: Option<&str>) -> String {
    match text.map(str::trim).filter(|text| !text.is_empty()) {
        Some(text) => format!("{label}: {}", markdown(text)),
        None => label,
    }
}
