use std::path::Path;

use chainward_engine::{Facts, Note, Refusal};

use super::{Project, Runs};
use crate::Error;
use crate::bus::{Board, Bus, Handoff};

impl Runs<'_> {
    /// A run's bus, on the present content. With none unfinished it is the latest run's, if any.
    pub fn bus(&self, run: Option<&str>) -> Result<Option<Bus>, Error> {
        let run = self.status(run)?.map(|it| self.project.find_run(&it.status.id)).transpose()?;
        Ok(run.as_ref().map(Bus::from))
    }

    /// Adds to the entry of the step with this id or skill. The run does not move.
    pub fn note(&self, run: Option<&str>, step: &str, note: Note) -> Result<Bus, Error> {
        let progress = self
            .on_run(run, |engine, id| engine.note(id, step, note).map(|()| engine.refresh(id)))?;
        Ok(Bus::from(&self.project.find_run(&progress.status.id)?))
    }

    /// What is needed to take up the step with this id or skill, or else the one that is due.
    pub fn handoff(&self, run: Option<&str>, step: Option<&str>) -> Result<Handoff, Error> {
        let progress = self.on_run(run, |engine, id| {
            engine.refresh(id);
            Ok(())
        })?;
        let run = self.project.find_run(&progress.status.id)?;
        let step = match step {
            Some(name) => &run.workflow.steps[run.find_step(name)?],
            None => run.step().ok_or_else(|| Refusal(format!("the run {} has no step", run.id)))?,
        };
        Ok(Handoff::new(&run, step, progress.outlook.closed, self.project.facts()))
    }
}

impl Project {
    /// What `context-bus.json` and `CONTINUITY.md` would show now; `None` before the first run.
    pub fn board(&self) -> Result<Option<Board>, Error> {
        let state = self.state()?;
        if let Some(board) = Board::of(&state, None) {
            return Ok(Some(board));
        }
        let latest = self.latest_run()?.map(|it| self.find_run(&it.id)).transpose()?;
        Ok(Board::of(&state, latest.as_ref()))
    }

    /// A path that was given in `folder`, as every step will read it: from the root, if it leads to
    /// something in the project, and otherwise as it was written.
    pub fn path_from_root(&self, folder: &Path, path: &str) -> String {
        let whole = folder.join(path);
        let place = whole.to_str().filter(|_| whole.exists()).and_then(|whole| {
            self.facts().locate(whole).into_iter().find_map(|place| place.relative)
        });
        place.filter(|it| !it.is_empty()).unwrap_or_else(|| path.to_owned())
    }
}
