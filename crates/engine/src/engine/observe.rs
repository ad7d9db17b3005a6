//! Finds what has changed on disk, and whose change each is.

use std::collections::BTreeSet;

use super::Engine;
use crate::change::content;
use crate::run::AMBIENT;
use crate::view::Doings;
use crate::{Agent, Author, Change, FileKind, Owner, Record, Scan, Session, Watch};

/// Another session's call that has not ended after this many seconds is taken for abandoned.
const CALL_LIFE: u64 = 10 * 60;

/// The session whose running work may have changed files.
pub(super) struct Suspect {
    pub(super) session: String,
    pub(super) context: String,
    pub(super) doings: Doings,
    head_position: Option<u64>,
    /// What was scanned before that work began. Nothing else can be laid at its door.
    watches: Vec<Watch>,
}

impl Engine<'_> {
    /// Scans what is watched. With no call running, what has changed is a person's.
    pub(super) fn observe(&mut self) {
        self.observe_after(Doings::default());
    }

    /// The same, just after the actor did this.
    pub(super) fn observe_after(&mut self, doings: Doings) {
        let suspect = self.suspect(doings);
        let mut watches = self.view().watches();
        if self.caller.session.is_empty() && self.state.unfinished().next().is_some() {
            watches.insert(0, Watch::Tree);
        }
        watches.extend(suspect.iter().flat_map(|it| it.watches.clone()));
        self.scan(&watches, suspect.as_ref());
    }

    /// Scans these watches, and records what changed.
    pub(super) fn scan(&mut self, watches: &[Watch], suspect: Option<&Suspect>) {
        let mut judged = BTreeSet::new();
        let mut seen = BTreeSet::new();
        for (index, watch) in watches.iter().enumerate() {
            if watches[..index].contains(watch) {
                continue;
            }
            let changes = match self.facts.scan(watch, &self.policy.kinds) {
                Scan::Changes(changes) => changes,
                Scan::First => {
                    self.note_first_scan(watch);
                    continue;
                }
            };
            let suspect = suspect.filter(|it| it.watches.contains(watch));
            let brought = match suspect.and_then(|it| it.head_position) {
                Some(position) if !changes.is_empty() => {
                    self.facts.brought_since(position).into_iter().collect()
                }
                _ => BTreeSet::new(),
            };
            let mut groups: Vec<(Author, Vec<Change>)> = Vec::new();
            for change in changes {
                let absolute = self.view().location(&change.path).absolute;
                let (author, was_judged) = self.author(&change, &absolute, suspect, &brought);
                if let (Author::Agent(_), Some(suspect)) = (&author, suspect)
                    && !was_judged
                    && judged.insert(absolute.clone())
                {
                    self.judge_change(&change, suspect);
                }
                if self.state.touched.contains_key(&absolute) {
                    seen.insert(absolute);
                }
                match groups.iter_mut().find(|(known, _)| *known == author) {
                    Some((_, changes)) => changes.push(change),
                    None => groups.push((author, vec![change])),
                }
            }
            if *watch == Watch::Tree && self.state.runs.iter().any(|run| !run.is_finished()) {
                for (author, changes) in groups {
                    self.record(Record::Changed {
                        tree: self.facts.root().to_owned(),
                        author,
                        changes,
                    });
                }
            }
        }
        if !seen.is_empty() {
            self.record(Record::Untouched(seen.into_iter().collect()));
        }
        if watches.contains(&Watch::Tree) && self.lacks_baseline() {
            let author = Author::Agent(Some(self.caller.session.clone()));
            self.record(Record::Changed {
                tree: self.facts.root().to_owned(),
                author,
                changes: Vec::new(),
            });
        }
        self.report_strays(&judged);
    }

    /// Whether the actor's runs have yet to look at this work tree.
    pub(super) fn lacks_baseline(&self) -> bool {
        let mut runs = self.own_run().into_iter().chain(self.state.run(AMBIENT));
        runs.any(|run| !run.ledgers.contains_key(self.facts.root()))
    }

    /// Drops the writes that the session was allowed and did not make.
    pub(super) fn forget_touches(&mut self) {
        let own = self.state.touched.values().filter(|touch| touch.session == self.caller.session);
        let paths: Vec<_> = own.map(|touch| touch.absolute.clone()).collect();
        if !paths.is_empty() && !self.session().is_some_and(Session::is_busy) {
            self.record(Record::Untouched(paths));
        }
    }

    fn note_first_scan(&mut self, watch: &Watch) {
        let tree = self.facts.root();
        if *watch == Watch::Tree && self.state.runs.iter().any(|run| run.ledgers.contains_key(tree))
        {
            self.record(Record::FirstScan(tree.to_owned()));
        }
    }

    /// Whose a change is, and whether the gates have already had their say on it.
    fn author(
        &self,
        change: &Change,
        absolute: &str,
        suspect: Option<&Suspect>,
        brought: &BTreeSet<String>,
    ) -> (Author, bool) {
        let doings = suspect.map(|it| it.doings).unwrap_or_default();
        let is_guarded = crate::is_config(&change.path)
            || change.from.and_then(|it| it.guarded) != change.to.and_then(|it| it.guarded);
        if let Some(touch) = self.state.touched.get(absolute) {
            let was_judged = match touch.content {
                Some(expected) => Some(expected) == content(change.to) || !doings.opaque,
                // Only now does it show which part of the file the write has changed.
                None => touch.approved || !is_guarded,
            };
            return (Author::Agent(Some(touch.session.clone())), was_judged);
        }
        let Some(suspect) = suspect else { return (self.unhooked_author(), true) };
        let agent = Author::Agent(Some(suspect.session.clone()).filter(|it| !it.is_empty()));
        let is_new = change.from.is_none();
        let is_code = matches!(self.policy.kinds.of(&change.path), FileKind::Impl | FileKind::Test);
        match doings {
            _ if brought.contains(&change.path) => (Author::Git, true),
            Doings { opaque: true, .. } => (agent, false),
            Doings { sets_up: true, .. } => (agent, true),
            Doings { generates: true, .. } => (agent, !is_guarded),
            Doings { tests: true, .. }
                if is_new && !is_guarded && !(doings.moves_head && is_code) =>
            {
                (Author::TestRun, true)
            }
            Doings { moves_head: true, .. } => (Author::Git, true),
            Doings { formats: true, .. } if !is_new && change.to.is_some() => {
                (Author::Formatter, true)
            }
            Doings { tests: true, .. } if !is_code && !is_guarded => (Author::TestRun, true),
            _ => (agent, false),
        }
    }

    /// A run that no hook follows can only be worked on by whoever gives the orders.
    fn unhooked_author(&self) -> Author {
        let is_unhooked =
            self.own_run().is_none() && self.state.unfinished().any(|run| run.owner == Owner::Next);
        if is_unhooked { Author::Agent(None) } else { Author::Person }
    }

    fn suspect(&self, just_done: Doings) -> Option<Suspect> {
        let of = |id: &str, session: &Session| {
            let calls = || session.calls.values().filter(|call| call.tree == self.facts.root());
            Suspect {
                session: id.to_owned(),
                context: calls()
                    .max_by_key(|call| call.tick)
                    .map(|call| call.context.clone())
                    .unwrap_or_default(),
                doings: calls().map(|call| call.doings).fold(session.background, Doings::and),
                head_position: calls().map(|call| call.head_position).min(),
                watches: session.watches.clone(),
            }
        };
        let mut own = of(&self.caller.session, self.session().unwrap_or(&Session::default()));
        if !just_done.is_read_only() {
            (own.doings, own.context) = (own.doings.and(just_done), self.context().to_owned());
            if own.watches.is_empty() && just_done.tests {
                own.watches.push(Watch::Tree);
            }
        }
        let is_alive = |session: &Session| {
            session.agent != Agent::Other && session.seen + CALL_LIFE > self.facts.now()
        };
        let others = self
            .state
            .sessions
            .iter()
            .filter(|(id, session)| **id != own.session && is_alive(session));
        let others: Vec<_> = others
            .filter(|(_, session)| !session.calls.is_empty())
            .map(|(id, session)| of(id, session))
            .collect();
        [own]
            .into_iter()
            .chain(others)
            .find(|it| !Doings { orders: false, ..it.doings }.is_read_only())
    }
}
