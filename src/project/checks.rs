//! `verify` and `advance`. The lock is not held while a check runs.

use std::io;
use std::path::Path;

use chainward_engine::{Check, Due, Note, Outcome, Refusal};
use serde::Serialize;

use super::{Progress, Runs};
use crate::Error;

/// Runs Bash text in a folder. Hooks and the MCP server have none, because they live outside the
/// agent's sandbox.
pub type Shell<'a> = &'a dyn Fn(&str, &Path) -> io::Result<Outcome>;

/// What `verify` found.
#[derive(Clone, Debug, Serialize)]
pub struct Verification {
    /// Whether the results are the ones that the run was waiting for.
    pub ok: bool,
    /// Each check that ran.
    pub checks: Vec<CheckResult>,
    /// The run afterwards; `None` if the checks were only those of gates that are always on.
    #[serde(flatten)]
    pub progress: Option<Progress>,
}

/// How one check ended.
#[derive(Clone, Debug, Serialize)]
pub struct CheckResult {
    /// The Bash text.
    pub command: String,
    /// `None` if a signal ended it.
    pub exit_code: Option<i32>,
    /// What else there is to say, such as why it does not count.
    pub remarks: Vec<String>,
}

impl Runs<'_> {
    /// Runs the checks that are due, and records each against the content that it started from.
    pub fn verify(&self, run: Option<&str>, shell: Shell) -> Result<Verification, Error> {
        self.refuse_finished(run)?;
        let (due, _) = self.act(|engine| {
            let has_run = run.is_some() || engine.state().unfinished().next().is_some();
            let id = has_run.then(|| engine.choose_run(run)).transpose()?;
            let due = engine.due(id.as_deref(), true)?;
            match id {
                None if due.checks.is_empty() => engine.choose_run(None).map(|id| (Some(id), due)),
                id => Ok((id, due)),
            }
        })?;
        let (id, mut due) = due?;
        let checks = self.run_checks(&mut due, shell)?;
        let (ok, _) = self.act(|engine| engine.conclude(&due))?;
        let progress = id.map(|id| self.order(|_| Ok(id))).transpose()?;
        Ok(Verification { ok, checks, progress })
    }

    /// Ends the present step on its evidence, first running the checks that it lacks if there is a
    /// shell. `claims` are the step's promises that the agent says it has kept.
    pub fn advance(
        &self,
        run: Option<&str>,
        note: Note,
        claims: &[String],
        shell: Option<Shell>,
    ) -> Result<Progress, Error> {
        self.refuse_finished(run)?;
        let (start, _) = self.act(|engine| {
            let id = engine.choose_run(run)?;
            let step = engine.present_step(&id)?;
            Ok::<_, Refusal>((engine.due(Some(&id), false)?, id, step))
        })?;
        let (mut due, id, step) = start?;
        let checks = shell.map(|shell| self.run_checks(&mut due, shell)).transpose()?;
        let remarks: Vec<_> =
            checks.into_iter().flatten().flat_map(|check| check.remarks).collect();
        let mut progress = self.order(|engine| match engine.advance(&id, &step, note, claims) {
            Ok(()) => Ok(id.clone()),
            Err(Refusal(why)) => Err(Refusal([&[why], &remarks[..]].concat().join("\n"))),
        })?;
        progress.remarks.splice(..0, remarks);
        Ok(progress)
    }

    fn run_checks(&self, due: &mut Due, shell: Shell) -> Result<Vec<CheckResult>, Error> {
        let checks = due.checks.clone();
        let run = |check: Check| {
            let (command, folder) = match &check {
                Check::Suite(suite) => (suite.command.clone(), suite.dir.as_str()),
                Check::Command(command, _) => (command.clone(), ""),
            };
            let outcome = shell(&command, &self.project.root().join(folder))
                .map_err(|error| Refusal(format!("cannot run `{command}`: {error}")))?;
            let ((), remarks) = self.act(|engine| engine.verified(due, &check, &outcome))?;
            Ok(CheckResult { command, exit_code: outcome.exit_code, remarks })
        };
        checks.into_iter().map(run).collect()
    }
}
