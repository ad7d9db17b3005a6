use chainward_engine::{Actor, CometFile, Engine, Event, Policy, State, Verdict};

use super::Project;
use crate::Error;

impl Project {
    /// Answers an agent's event, and records what it shows.
    ///
    /// It cannot fail: with a bad config or state, reading, repair and stopping pass, and the rest
    /// is refused with the cause.
    pub fn handle(&self, event: &Event) -> Verdict {
        let actor = || Actor::Agent(event.caller.clone());
        match self.with_engine(actor(), |engine| engine.handle(event)) {
            Ok((mut verdict, notices)) => {
                for notice in notices {
                    verdict.tell_person(notice);
                }
                verdict
            }
            Err(error) => {
                let (policy, mut state) = (Policy::default(), State::default());
                let engine = Engine::new(&policy, self.facts(), &mut state, actor());
                engine.with_fault(Some(error.to_string())).handle(event)
            }
        }
    }

    /// Lends `work` an engine whose records are dropped, so that nothing it does is kept.
    pub fn rehearse<T>(
        &self,
        actor: Actor,
        work: impl FnOnce(&mut Engine) -> T,
    ) -> Result<T, Error> {
        let mut state = self.checkout.rehearse()?;
        Ok(work(&mut Engine::new(self.policy()?, self.facts(), &mut state, actor)))
    }

    /// Lends `work` an engine under the project's lock, and stores what it records. The second
    /// result is notices for the person.
    pub(super) fn with_engine<T>(
        &self,
        actor: Actor,
        work: impl FnOnce(&mut Engine) -> T,
    ) -> Result<(T, Vec<String>), Error> {
        let no_rules = Policy::default();
        let (policy, fault) = match self.policy() {
            Ok(policy) => (policy, None),
            Err(error) => (&no_rules, Some(error.to_string())),
        };
        let mut unwritten = Vec::new();
        let (result, mut notices) =
            self.transact(actor.session().map(str::to_owned).as_deref(), |state| {
                let mut engine = Engine::new(policy, self.facts(), state, actor).with_fault(fault);
                let result = work(&mut engine);
                unwritten.extend(engine.comet_files().into_iter().filter_map(
                    |CometFile { path, text }| {
                        let error = std::fs::write(&path, text).err()?;
                        Some(format!("chainward: cannot update {path}: {error}"))
                    },
                ));
                (result, engine.into_records())
            })?;
        notices.append(&mut unwritten);
        Ok((result, notices))
    }
}
