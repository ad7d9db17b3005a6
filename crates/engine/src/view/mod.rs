//! Everything that can be said about a state without changing it.

mod briefing;
mod check;
mod command_evidence;
mod course;
mod doings;
mod due;
mod gates;
mod hit;
mod leftovers;
mod own_commands;
mod signals;
mod variables;
mod watches;

use chainward_shell::{Place, Script};

pub use self::briefing::Outlook;
pub(crate) use self::briefing::offer;
pub(crate) use self::check::{Purpose, names_skill};
pub(crate) use self::course::{Occasion, Standing, Way};
pub use self::doings::Doings;
pub(crate) use self::gates::Setting;
pub(crate) use self::hit::{Hit, Ruling};
pub(crate) use self::variables::ANSWER;
use crate::gate::Scene;
use crate::run::Ledger;
use crate::testing::{KnownSuites, Tests};
use crate::{Agent, Call, Facts, FileKind, Location, Operation, Policy, Run, State};

/// The state as one context of one session sees it.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(crate) policy: &'a Policy,
    pub(crate) facts: &'a dyn Facts,
    pub(crate) state: &'a State,
    pub(crate) suites: &'a KnownSuites,
    pub(crate) agent: Agent,
    /// A person is there to answer a question.
    pub(crate) can_ask: bool,
    pub(crate) session: &'a str,
    pub(crate) context: &'a str,
    /// The run whose evidence counts.
    pub(crate) run: Option<&'a Run>,
    /// Nobody will read the gaps, so no file is opened just to word one.
    pub(crate) is_terse: bool,
}

impl<'a> View<'a> {
    pub(crate) fn of_session(self, session: &'a str, context: &'a str) -> Self {
        let agent = self.state.sessions.get(session).map_or(self.agent, |known| known.agent);
        Self { agent, session, context, run: self.state.run_of(session), ..self }
    }

    pub(crate) fn terse(self) -> Self {
        Self { is_terse: true, ..self }
    }

    pub(crate) fn tests(self, run: &'a Run) -> Tests<'a> {
        Tests {
            policy: self.policy,
            facts: self.facts,
            run,
            tolerated: &self.state.tolerated,
            known: (self.suites, self.state.tick),
        }
    }

    /// What a call would run; empty unless it is a shell call.
    pub(crate) fn script(self, call: &Call, cwd: &str) -> Script {
        match &call.operation {
            Operation::Shell { command, .. } => self.analyze(command, cwd),
            _ => Script::default(),
        }
    }

    pub(crate) fn is_paused(self) -> bool {
        self.state.paused_until.is_some_and(|until| until > self.facts.now())
    }

    /// Whether a path relative to the root is among the files that a run is about.
    pub(crate) fn is_watched(self, run: &Run, path: &str) -> bool {
        let (watch, location) = (&run.workflow.watch, self.location(path));
        if watch.is_empty() {
            return self.policy.kinds.of(path) != FileKind::Ignore;
        }
        watch.iter().any(|pattern| pattern.matches(&location, self.scene()))
    }

    /// The place of a path as a scan gives it.
    pub(crate) fn location(self, path: &str) -> Location {
        let relative = (!chainward_shell::path::is_absolute(path)).then(|| path.to_owned());
        Location { absolute: chainward_shell::path::join(self.facts.root(), path), relative }
    }

    fn analyze(self, command: &str, cwd: &str) -> Script {
        let home = Some(self.facts.user().home.as_str()).filter(|home| !home.is_empty());
        chainward_shell::analyze(command, &Place { cwd, home, root: Some(self.facts.root()) })
    }

    fn ledger(self) -> Option<&'a Ledger> {
        self.run?.ledgers.get(self.facts.root())
    }

    fn scene(self) -> Scene<'a> {
        Scene { kinds: &self.policy.kinds, facts: self.facts }
    }
}
