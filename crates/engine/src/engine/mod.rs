//! What happens at each event and each order. Judging is left to [`View`]; this is where its
//! findings become records and words.

mod advance;
mod after;
mod approval;
mod before;
mod loads;
mod observe;
mod orders;
mod overlay;
mod person;
mod presets;
mod progress;
mod session;
mod start;
mod stop;
mod strays;
mod subagent;
mod verify;

pub use self::orders::Refusal;
pub use self::start::Task;
pub use self::verify::{Check, Due};
use crate::run::AMBIENT;
use crate::testing::KnownSuites;
use crate::view::View;
use crate::{
    Action, Agent, Caller, Event, EventKind, Facts, Policy, Record, Run, RunEvent, Session,
    SessionEvent, State, Verdict,
};

const WAY_OUT: &str = "If you cannot go on, say why with `chainward blocked \"why\"`.";

/// Answers events and carries out orders. It changes the state only by applying [`Record`]s, which
/// it hands back for the journal.
pub struct Engine<'a> {
    policy: &'a Policy,
    facts: &'a dyn Facts,
    state: &'a mut State,
    caller: Caller,
    is_person: bool,
    fault: Option<String>,
    records: Vec<Record>,
    /// What there is to say so far.
    verdict: Verdict,
    /// Kept apart, because a refusal of a call or of a stop says the same in its own way.
    stray_report: Option<String>,
    suites: KnownSuites,
    /// [`Self::eval`] has scanned the tree, which serves its later commands too.
    has_looked: bool,
}

/// On whose behalf the engine acts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Actor {
    /// An agent, through a hook or a command. The session is empty where a command cannot tell it.
    Agent(Caller),
    /// A person in the chat of this session.
    Chat(Caller),
    /// A person at their own terminal.
    Terminal,
}

impl Actor {
    /// The session that it acts in, if that is known.
    pub fn session(&self) -> Option<&str> {
        match self {
            Self::Agent(caller) | Self::Chat(caller) => {
                Some(&*caller.session).filter(|it| !it.is_empty())
            }
            Self::Terminal => None,
        }
    }
}

impl<'a> Engine<'a> {
    /// An engine for one event or one order.
    pub fn new(
        policy: &'a Policy,
        facts: &'a dyn Facts,
        state: &'a mut State,
        actor: Actor,
    ) -> Self {
        let (mut caller, is_person) = match actor {
            Actor::Agent(caller) => (caller, false),
            Actor::Chat(caller) => (caller, true),
            Actor::Terminal => (Caller::default(), true),
        };
        if !is_person && caller.session.is_empty() {
            let ordering = state.sessions.iter().filter(|(_, session)| session.is_giving_orders());
            if let Some((id, session)) = ordering.max_by_key(|(_, session)| session.seen) {
                (caller.agent, caller.session) = (session.agent, id.clone());
            }
        }
        let (fault, records, verdict, stray_report, suites, has_looked) = Default::default();
        Self {
            policy,
            facts,
            state,
            caller,
            is_person,
            fault,
            records,
            verdict,
            stray_report,
            suites,
            has_looked,
        }
    }

    /// Closes everything but reading and repair, because the config has this fault.
    #[must_use]
    pub fn with_fault(self, fault: Option<String>) -> Self {
        Self { fault, ..self }
    }

    /// Answers an event of the actor's session.
    pub fn handle(&mut self, event: &Event) -> Verdict {
        if !self.is_in_force() {
            return Verdict::default();
        }
        self.end_pause_if_over();
        let position = self.position();
        match &event.kind {
            EventKind::SessionStart { cleared } => self.start_session(*cleared),
            EventKind::SessionEnd { cleared } => self.end_session(*cleared),
            EventKind::Prompt(prompt) => self.read_prompt(prompt),
            EventKind::SkillLoaded(name) => self.load_skill(name, false),
            EventKind::BeforeTool(call) => self.before(call, &event.cwd),
            EventKind::AfterTool(call, outcome) => self.after(call, outcome, &event.cwd),
            EventKind::BatchEnd => self.end_reply(),
            EventKind::Compacted => self.compact(),
            EventKind::SubagentStart(kind) => self.start_subagent(kind),
            EventKind::Stop { background } => self.stop(*background),
            EventKind::SubagentStop(message) => self.stop_subagent(message),
            EventKind::Other => {}
        }
        let has_report = self.stray_report.is_some() && self.has_strays();
        if matches!(event.kind, EventKind::AfterTool(..)) && has_report {
            self.verdict.action = Action::Deny;
        } else if self.verdict.action == Action::Deny {
            self.stray_report = None;
        }
        let is_fresh_context =
            matches!(event.kind, EventKind::SessionStart { .. } | EventKind::Compacted);
        let has_moved =
            self.position() != position && !matches!(event.kind, EventKind::Stop { .. });
        if (is_fresh_context || has_moved) && self.verdict.action < Action::Ask {
            self.brief();
        }
        self.take_verdict()
    }

    /// What the orders so far have to say to the agent and to the person.
    pub fn take_verdict(&mut self) -> Verdict {
        if let Some(report) = self.stray_report.take().filter(|_| self.has_strays()) {
            self.verdict.tell_agent(report);
        }
        std::mem::take(&mut self.verdict)
    }

    /// The state, with every record so far applied.
    pub fn state(&self) -> &State {
        self.state
    }

    /// What has to be appended to the journal.
    pub fn into_records(self) -> Vec<Record> {
        self.records
    }

    /// Removing the config must not release a session from what it has begun.
    fn is_in_force(&self) -> bool {
        self.policy.configured
            || self.fault.is_some()
            || self.state.is_following(&self.caller.session)
    }

    /// The session's run and its step, which the agent is told about when they change.
    fn position(&self) -> Option<(String, u64)> {
        let run = self.own_run()?;
        Some((run.id.clone(), run.progress.get(run.current)?.entered))
    }

    fn brief(&mut self) {
        let run = self.own_run().or_else(|| self.waiting_run());
        if let Some(run) =
            run.filter(|run| run.workflow.strictness != crate::Strictness::Permissive)
        {
            let briefing = self.view_of(run).briefing(run);
            self.verdict.tell_agent(briefing);
        }
    }

    fn view(&self) -> View<'_> {
        View {
            policy: self.policy,
            facts: self.facts,
            state: self.state,
            suites: &self.suites,
            agent: self.caller.agent,
            can_ask: self.caller.can_ask || self.is_person,
            session: &self.caller.session,
            context: self.context(),
            run: self.own_run(),
            is_terse: false,
        }
    }

    /// The view from inside a run, which need not be the actor's own.
    fn view_of<'s>(&'s self, run: &'s Run) -> View<'s> {
        let view = match run.session() {
            Some(session) if session != self.caller.session => self.view().of_session(session, ""),
            _ => self.view(),
        };
        View { run: Some(run), ..view }
    }

    fn own_run(&self) -> Option<&Run> {
        self.state.run_of(&self.caller.session)
    }

    /// Whether the session has a run, or work that may be changing files.
    fn has_business(&self) -> bool {
        self.own_run().is_some() || self.session().is_some_and(Session::is_busy)
    }

    fn own_run_id(&self) -> Option<String> {
        self.own_run().map(|run| run.id.clone())
    }

    /// The ids of the runs that the actor's evidence goes to.
    fn gathering_runs(&self) -> Vec<String> {
        let runs = self.own_run().into_iter().chain(self.state.run(AMBIENT));
        runs.map(|run| run.id.clone()).collect()
    }

    fn session(&self) -> Option<&Session> {
        self.state.sessions.get(&self.caller.session).map(|session| &**session)
    }

    fn context(&self) -> &str {
        self.caller.subagent.as_deref().unwrap_or_default()
    }

    fn record(&mut self, record: Record) {
        self.state.apply(&record, self.facts.now());
        self.records.push(record);
    }

    fn record_run(&mut self, id: &str, event: RunEvent) {
        self.record(Record::Run(id.to_owned(), event));
    }

    fn record_session(&mut self, event: SessionEvent) {
        let id = self.caller.session.clone();
        if self.session().map_or(Agent::Other, |session| session.agent) != self.caller.agent {
            self.record(Record::Session(id.clone(), SessionEvent::Met(self.caller.agent)));
        }
        self.record(Record::Session(id, event));
    }

    /// Whether this is the first time that a run comes to the notice with this key.
    fn is_news(&mut self, id: &str, key: &str) -> bool {
        let is_news = self.state.run(id).is_some_and(|run| !run.told.contains(key));
        if is_news {
            self.record_run(id, RunEvent::Told(key.to_owned()));
        }
        is_news
    }
}
