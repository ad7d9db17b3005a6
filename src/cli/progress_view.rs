//! How a run's progress is printed.

use anyhow::Result;
use chainward::Progress;
use chainward_engine::{RunState, Status, StepState, StepStatus};

use super::{Context, Exit, Tone};

impl Context<'_> {
    /// Prints what an order has led to, as the agent needs to hear it.
    pub fn show_briefing(&self, progress: &Progress) -> Result<Exit> {
        self.show(progress, briefing)?;
        Ok(Exit::Success)
    }
}

pub fn briefing(progress: &Progress) -> String {
    let mut lines: Vec<_> = progress.remarks.iter().map(String::as_str).collect();
    if progress.status.state != RunState::Completed || lines.is_empty() {
        lines.push(&progress.briefing);
    }
    lines.iter().map(|line| line.trim_start_matches("chainward: ")).collect::<Vec<_>>().join("\n")
}

/// The run with each of its steps, what is closed and what comes next.
pub fn overview(Progress { status, outlook, remarks, .. }: &Progress) -> String {
    let mut lines = remarks.clone();
    let id = Tone::Faint.paint(&status.id);
    lines.push(format!("{} {id}  {}", Tone::Strong.paint(&status.workflow), state(status.state)));
    lines.extend(
        [&status.task].into_iter().chain(&status.reason).filter(|it| !it.is_empty()).cloned(),
    );
    lines.push(String::new());
    let width = status.steps.iter().map(|step| step.id.chars().count()).max().unwrap_or_default();
    lines.extend(status.steps.iter().map(|step| step_line(step, width)));
    lines.push(format!("\n{}", bar(status)));
    let labelled =
        [("Closed", &outlook.closed), ("Missing", &outlook.missing), ("Next", &outlook.next)];
    for (label, items) in labelled.into_iter().filter(|(_, items)| !items.is_empty()) {
        lines.push(format!("{} {}", Tone::Strong.paint(format!("{label}:")), items.join("; ")));
    }
    lines.join("\n")
}

pub fn state(state: RunState) -> String {
    let tone = match state {
        RunState::Running => Tone::Strong,
        RunState::Completed => Tone::Good,
        RunState::Blocked => Tone::Caution,
        RunState::Aborted | RunState::Lapsed => Tone::Faint,
    };
    tone.paint(state.to_string()).to_string()
}

fn step_line(step: &StepStatus, width: usize) -> String {
    let (sign, tone) = match step.state {
        StepState::Done => ("✓", Tone::Good),
        StepState::Running => ("▸", Tone::Strong),
        StepState::Skipped => ("–", Tone::Faint),
        StepState::Pending => ("·", Tone::Faint),
    };
    let basis = step.basis.map(|basis| format!(" ({basis})")).unwrap_or_default();
    format!(
        "  {} {:<width$}  {}",
        tone.paint(sign),
        step.id,
        Tone::Faint.paint(format!("{}{basis}", step.state))
    )
}

fn bar(status: &Status) -> String {
    const WIDTH: usize = 20;
    let count = |state| status.steps.iter().filter(|step| step.state == state).count();
    let (done, all) = (count(StepState::Done), status.steps.len() - count(StepState::Skipped));
    let filled = (WIDTH * done).checked_div(all).unwrap_or(WIDTH);
    let (full, empty) = ("█".repeat(filled), "░".repeat(WIDTH - filled));
    format!("{}{} {done} of {all} steps", Tone::Good.paint(full), Tone::Faint.paint(empty))
}
