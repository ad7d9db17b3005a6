//! Comet's state file, which a `comet-five-phase-overlay` workflow shares with Comet's own skills.
//!
//! It is edited line by line, so that comments, order and other keys stay as they are.

use chainward_shell::path;

use crate::{Facts, Run, RunState, Value, WorkflowKind};

/// The variable that names the change in hand.
pub(crate) const CHANGE: &str = "change";
const VERIFY_RESULT: &str = "verify_result";
const VERIFY_FAILURES: &str = "verify_failures";

const FOLDERS: [&str; 2] = ["openspec/changes", "docs/openspec/changes"];
const NAMES: [&str; 2] = [".comet.yaml", "comet-state.yaml"];

/// The state file of one change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CometFile {
    /// Its absolute path.
    pub path: String,
    /// Its content.
    pub text: String,
}

impl CometFile {
    /// What a run's state file should now hold, if that is not what it holds.
    pub fn update(run: &Run, facts: &dyn Facts) -> Option<Self> {
        let old = Self::of(run, facts)?;
        let new =
            old.owned_values(run).iter().fold(old.clone(), |file, (key, it)| file.with(key, it));
        (new != old).then_some(new)
    }

    /// The file of the change that the run names, else that its task names, else the only open one.
    pub(crate) fn of(run: &Run, facts: &dyn Facts) -> Option<Self> {
        if run.workflow.kind != WorkflowKind::CometOverlay {
            return None;
        }
        let mut files = Self::under(facts, "*");
        if let Some(change) = run.variables.get(CHANGE).map(|it| it.value.to_string()) {
            // Archiving moves the folder, and puts the date before its name.
            let is_moved = |file: &Self| file.change().get(DATE_PREFIX..) == Some(&change);
            let moved = || Self::under(facts, "archive/*").into_iter().rfind(is_moved);
            return files.into_iter().find(|file| file.change() == change).or_else(moved);
        }
        files.retain(|file| file.get("archived") != Some("true"));
        let words: Vec<_> = run.task.split(|c: char| !c.is_alphanumeric() && c != '-').collect();
        let named = files.iter().position(|file| words.contains(&file.change()));
        named.or((files.len() == 1).then_some(0)).map(|at| files.swap_remove(at))
    }

    fn under(facts: &dyn Facts, folders: &str) -> Vec<Self> {
        let folders = FOLDERS
            .iter()
            .flat_map(|it| facts.expand(&format!("{}/{it}/{folders}", path::escape(facts.root()))));
        let read = |folder: String| {
            NAMES.iter().find_map(|name| {
                let path = format!("{folder}/{name}");
                Some(Self { text: String::from_utf8(facts.bytes(&path)?).ok()?, path })
            })
        };
        // A hook writes outside the agent's sandbox, so it follows no link out of the project.
        let is_inside =
            |file: &Self| facts.locate(&file.path).iter().all(|it| it.relative.is_some());
        folders
            .filter_map(read)
            .filter(|file| file.get("phase").is_some() && is_inside(file))
            .collect()
    }

    pub(crate) fn change(&self) -> &str {
        path::base_name(self.path.rsplit_once('/').map_or("", |(folder, _)| folder))
    }

    /// A top-level scalar that is not null.
    pub(crate) fn get(&self, key: &str) -> Option<&str> {
        let value = self.text[self.place(key)?].trim().trim_matches(['"', '\'']);
        Some(value).filter(|value| !["", "null", "~"].contains(value))
    }

    /// What a condition sees under this name. A result counts only for the round it was given in.
    pub(crate) fn variable(&self, name: &str, run: &Run) -> Option<Value> {
        let value = self.get(name)?;
        let is_spent = name == VERIFY_RESULT && (value == "pending" || !self.is_verifying(run));
        (!is_spent).then(|| Value::from(value))
    }

    /// Whether the file and the run are both in the same round of verifying.
    fn is_verifying(&self, run: &Run) -> bool {
        run.step().is_some_and(|step| step.id == "verify")
            && self.get("phase") == Some("verify")
            && self.get(VERIFY_FAILURES).unwrap_or("0") == failures(run).to_string()
    }

    fn owned_values(&self, run: &Run) -> Vec<(&'static str, String)> {
        let Some(step) = run.workflow.steps.get(run.current) else { return Vec::new() };
        let mut values = vec![("phase", step.id.clone())];
        if !run.workflow.presets.is_empty() {
            values.push(("workflow", run.preset().to_owned()));
        }
        let modes = &step.modes;
        let isolation = modes.isolation.map(|it| it.to_string());
        let modes = [
            ("build_mode", modes.build.clone()),
            ("tdd_mode", modes.tdd.clone()),
            ("review_mode", modes.review.clone()),
            ("isolation", isolation),
        ];
        values.extend(modes.into_iter().filter_map(|(key, mode)| Some((key, mode?))));
        let verify = run.steps().find(|(it, progress)| it.id == "verify" && progress.visits > 0);
        if let Some((_, progress)) = verify.filter(|_| !self.is_verifying(run)) {
            let (result, failures) = match progress.state {
                crate::StepState::Done => ("pass", 0),
                _ if step.id == "verify" => ("pending", failures(run)),
                _ => ("fail", failures(run)),
            };
            values.extend([
                (VERIFY_RESULT, result.to_owned()),
                (VERIFY_FAILURES, failures.to_string()),
            ]);
        }
        if run.state == RunState::Completed && step.id == "archive" {
            values.push(("archived", true.to_string()));
        }
        values
    }

    fn with(mut self, key: &str, value: &str) -> Self {
        if self.get(key) == Some(value) {
            return self;
        }
        // YAML 1.1 would read `off` as false.
        let is_plain =
            value != "off" && value.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
        let value = if is_plain {
            format!(" {value}")
        } else {
            format!(" '{}'", value.replace('\'', "''"))
        };
        if let Some(place) = self.place(key) {
            self.text.replace_range(place, &value);
        } else {
            let line_end = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
            let before = if self.text.ends_with('\n') { "" } else { line_end };
            self.text.extend([before, key, ":", &value, line_end]);
        }
        self
    }

    /// The bytes between a top-level key's colon and the comment or end of its line.
    fn place(&self, key: &str) -> Option<std::ops::Range<usize>> {
        let mut end = 0;
        self.text.split_inclusive('\n').find_map(|line| {
            end += line.len();
            let rest = line.trim_start_matches('\u{feff}').strip_prefix(key)?.strip_prefix(':')?;
            let value = rest.split(" #").next().unwrap_or(rest).trim_end();
            Some(end - rest.len()..end - rest.len() + value.len())
        })
    }
}

/// The length of `2026-06-05-`.
const DATE_PREFIX: usize = 11;

/// How often the run has gone back from verifying.
fn failures(run: &Run) -> u32 {
    let verify = run.steps().find(|(step, _)| step.id == "verify");
    verify.map_or(0, |(_, progress)| {
        progress.visits.saturating_sub((progress.state != crate::StepState::Pending).into())
    })
}
