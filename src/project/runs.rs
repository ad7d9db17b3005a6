use chainward_engine::{Actor, Engine, Outlook, Refusal, Run, Status, Task};
use serde::Serialize;

use super::Project;
use crate::Error;

/// A project's runs, as one actor may see and change them.
///
/// A `run` argument is the start of a run's id. `None` means the actor's own run, or else the only
/// one that is active.
pub struct Runs<'a> {
    pub(crate) project: &'a Project,
    actor: Actor,
}

/// Where a run stands after an order, and what lies before it.
#[derive(Clone, Debug, Serialize)]
pub struct Progress {
    /// Its state and steps.
    #[serde(flatten)]
    pub status: Status,
    /// What to do next.
    #[serde(flatten)]
    pub outlook: Outlook,
    /// The two in a few lines, as an agent is told them.
    #[serde(skip)]
    pub briefing: String,
    /// What else came of the order.
    pub remarks: Vec<String>,
}

impl Project {
    /// Its runs, for this actor.
    pub fn runs(&self, actor: Actor) -> Runs<'_> {
        Runs { project: self, actor }
    }
}

#[expect(
    clippy::redundant_closure_for_method_calls,
    reason = "a method's path would fix the engine's lifetime"
)]
impl Runs<'_> {
    /// Starts a run of the workflow with this name.
    pub fn start(&self, workflow: &str, task: &str) -> Result<Progress, Error> {
        self.start_task(&Task::new(self.project.workflow(workflow)?, task))
    }

    /// Starts a run, perhaps on a preset or with variables set.
    pub fn start_task(&self, task: &Task) -> Result<Progress, Error> {
        self.order(|engine| engine.start(task))
    }

    /// Where a run stands on the present content. With none unfinished it is the latest, if any.
    pub fn status(&self, run: Option<&str>) -> Result<Option<Progress>, Error> {
        self.project.policy()?;
        let finished = match run {
            Some(prefix) => {
                Some(self.project.find_run(prefix)?).filter(Run::is_finished).map(|it| (&it).into())
            }
            None if self.project.state()?.unfinished().next().is_some() => None,
            None => match self.project.latest_run()? {
                None => return Ok(None),
                latest => latest,
            },
        };
        if let Some(status) = finished {
            let briefing =
                format!("chainward: {} run {} is {}.", status.workflow, status.id, status.state);
            return Ok(Some(Progress {
                status,
                outlook: Outlook::default(),
                briefing,
                remarks: Vec::new(),
            }));
        }
        self.on_run(run, |engine, id| {
            engine.refresh(id);
            Ok(())
        })
        .map(Some)
    }

    /// Leaves out the present step. A required step of a strict run takes a person.
    pub fn skip(&self, run: Option<&str>, why: &str) -> Result<Progress, Error> {
        self.on_run(run, |engine, id| engine.skip(id, why))
    }

    /// Gives values to variables that are neither measured nor answered.
    pub fn set(&self, run: Option<&str>, values: &[(String, String)]) -> Result<Progress, Error> {
        self.on_run(run, |engine, id| engine.set(id, values))
    }

    /// Says that the work cannot go on, so that the agent may stop. With no run there is no progress
    /// to show.
    pub fn block(&self, run: Option<&str>, why: &str) -> Result<Option<Progress>, Error> {
        if run.is_none() && self.act(|engine| engine.block_without_run())?.0 {
            return Ok(None);
        }
        self.on_run(run, |engine, id| engine.block(id, why)).map(Some)
    }

    /// Ends a run unfinished. A strict one takes a person.
    pub fn abort(&self, run: Option<&str>) -> Result<Progress, Error> {
        self.on_run(run, |engine, id| engine.abort(id))
    }

    /// Goes on with a run in the actor's session, or in the next one to act.
    pub fn resume(&self, run: Option<&str>) -> Result<Progress, Error> {
        self.on_run(run, |engine, id| engine.resume(id))
    }

    /// As a person, grants the request with this code. The result says what follows from that.
    pub fn approve(&self, code: &str) -> Result<String, Error> {
        Ok(self.act(|engine| engine.approve(code))?.0?)
    }

    /// As a person, answers the present step's question.
    pub fn answer(&self, run: Option<&str>, option: &str) -> Result<Progress, Error> {
        self.on_run(run, |engine, id| engine.answer(id, option))
    }

    /// As a person, leaves out a step and the evidence that only it asks for.
    pub fn waive(&self, run: Option<&str>, step: &str, why: &str) -> Result<Progress, Error> {
        self.on_run(run, |engine, id| engine.waive(id, step, why))
    }

    /// As a person, moves a run from its preset to a more thorough way, or with `stays` keeps it there.
    pub fn escalate(
        &self,
        run: Option<&str>,
        signal: Option<&str>,
        stays: bool,
    ) -> Result<Progress, Error> {
        self.on_run(run, |engine, id| engine.escalate(id, signal, stays))
    }

    /// As a person, turns the gates off for this many seconds.
    pub fn pause(&self, seconds: u64) -> Result<(), Error> {
        Ok(self.act(|engine| engine.pause(seconds))?.0?)
    }

    /// As a person, turns the gates on again. The result says whether they were off.
    pub fn unpause(&self) -> Result<bool, Error> {
        Ok(self.act(|engine| engine.unpause())?.0?)
    }

    /// Fails unless the actor is a person, or an agent whose present call a person let run `verb`.
    pub fn require_person(&self, verb: &str, what: &str) -> Result<(), Error> {
        if !matches!(self.actor, Actor::Agent(_)) {
            return Ok(());
        }
        Ok(self.act(|engine| engine.require_person(&[verb], what, verb))?.0?)
    }

    /// Carries out an order on one run.
    pub(super) fn on_run(
        &self,
        run: Option<&str>,
        work: impl FnOnce(&mut Engine, &str) -> Result<(), Refusal>,
    ) -> Result<Progress, Error> {
        self.refuse_finished(run)?;
        self.order(|engine| {
            let id = engine.choose_run(run)?;
            work(engine, &id).map(|()| id)
        })
    }

    /// A finished run is final, and a prefix must be unique among those too.
    pub(super) fn refuse_finished(&self, run: Option<&str>) -> Result<(), Error> {
        match run.map(|prefix| self.project.find_run(prefix)).transpose()? {
            Some(run) if run.is_finished() => {
                Err(Refusal(format!("the run {} is {}, which is final", run.id, run.state)).into())
            }
            _ => Ok(()),
        }
    }

    /// Carries out an order that ends with the id of the run to show.
    pub(super) fn order(
        &self,
        work: impl FnOnce(&mut Engine) -> Result<String, Refusal>,
    ) -> Result<Progress, Error> {
        let (progress, remarks) = self.act(|engine| {
            let id = work(engine)?;
            let run = engine.state().runs().find(|run| run.id == id);
            let run = run.ok_or_else(|| Refusal(format!("the run {id} is over")))?;
            let (outlook, briefing) = (engine.outlook(run), engine.briefing(run));
            Ok(Progress { status: run.into(), outlook, briefing, remarks: Vec::new() })
        })?;
        progress.map(|progress| Progress { remarks, ..progress }).map_err(Error::Refused)
    }

    /// Does some work as the actor, and gathers what there is to say about it.
    pub(super) fn act<T>(
        &self,
        work: impl FnOnce(&mut Engine) -> T,
    ) -> Result<(T, Vec<String>), Error> {
        let ((result, verdict), mut remarks) = self
            .project
            .with_engine(self.actor.clone(), |engine| (work(engine), engine.take_verdict()))?;
        remarks.extend(verdict.message.into_iter().chain(verdict.notice));
        Ok((result, remarks))
    }
}
