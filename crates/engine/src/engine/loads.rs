//! The ledger of what each context has in front of it.

use chainward_shell::{Read, Script, path};

use super::Engine;
use crate::gate::Subject;
use crate::{Agent, Call, Evidence, Load, Operation, Outcome, RunEvent, SessionEvent};

impl Engine<'_> {
    /// Notes the skills and the wanted files that a call has put into the conversation. A harness
    /// that reports no outcome is taken at its word.
    pub(super) fn note_loads(&mut self, call: &Call, script: &Script, outcome: Option<&Outcome>) {
        let went_well = outcome.is_none_or(|it| !it.failed && !it.partial);
        match &call.operation {
            Operation::LoadSkill(name) if went_well => self.load_skill(name, true),
            Operation::Read(file) if went_well => self.note_read(file),
            _ => {
                let output = outcome.map(|it| it.output.as_str());
                // Codex gives no exit code for `test -f a && cat b`.
                let was_skipped = script.commands.len() > 1 && output == Some("");
                for read in script.commands.iter().flat_map(|command| &command.reads) {
                    if self.is_wanted(&read.path)
                        && ((went_well && !was_skipped && self.is_whole(read))
                            || output.is_some_and(|output| self.is_shown(&read.path, output)))
                    {
                        self.note_read(&read.path);
                    }
                }
            }
        }
    }

    /// `by_call` if the model asked for it, and so may have written more calls without it.
    pub(super) fn load_skill(&mut self, name: &str, by_call: bool) {
        self.load(Load::Skill(name.to_owned()), by_call);
        if let Some(run) = self.own_run().filter(|run| !run.skills.contains(name)) {
            self.record_run(&run.id.clone(), RunEvent::SkillLoaded(name.to_owned()));
        }
    }

    /// Codex puts the skill for each `$name` of a prompt into the conversation, and Claude Code
    /// that for a leading `/name`.
    pub(super) fn load_mentioned_skills(&mut self, prompt: &str) {
        let mentions: Vec<_> = match self.caller.agent {
            Agent::Codex => prompt.match_indices('$').take(64).map(|(at, _)| at).collect(),
            Agent::Claude if prompt.starts_with('/') => vec![0],
            _ => return,
        };
        let is_name = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_' | ':');
        for at in mentions {
            let name = prompt[at + 1..]
                .split(|c| !is_name(c))
                .next()
                .unwrap_or_default()
                .trim_end_matches(':');
            let skill = Some(name)
                .filter(|it| !it.is_empty())
                .and_then(|it| self.facts.find_skill(it, self.caller.agent));
            if skill.is_some_and(|skill| skill.name == name && !skill.borrowed) {
                self.load_skill(name, false);
            }
        }
    }

    pub(super) fn start_subagent(&mut self, kind: &str) {
        for name in self.facts.preloaded_skills(kind) {
            self.load_skill(&name, false);
        }
        self.brief_subagent();
    }

    /// Whether the client can be relied on to say when a reply has run.
    pub(super) fn marks_replies(&self) -> bool {
        self.caller.marks_replies || self.session().is_some_and(|session| session.marks_replies)
    }

    pub(super) fn end_reply(&mut self) {
        if !self.marks_replies() {
            self.record_session(SessionEvent::MarksReplies);
        }
        self.end_batch();
    }

    pub(super) fn end_batch(&mut self) {
        if self.session().is_some_and(|session| session.is_in_batch(self.context())) {
            self.record_session(SessionEvent::BatchEnded(self.context().to_owned()));
        }
    }

    pub(super) fn compact(&mut self) {
        if self.session().is_some_and(|session| session.contexts.contains_key(self.context())) {
            self.record_session(SessionEvent::Forgot(self.context().to_owned()));
        }
    }

    fn load(&mut self, load: Load, by_call: bool) {
        let loads = self.session().and_then(|session| session.contexts.get(self.context()));
        if loads.is_some_and(|loads| loads.seen.contains(&load)) {
            return;
        }
        // A model that loads again has seen the first.
        let is_again = loads.is_some_and(|loads| loads.arriving.contains(&load));
        let arriving = by_call && self.marks_replies() && !is_again;
        self.record_session(SessionEvent::Loaded {
            context: self.context().to_owned(),
            load,
            arriving,
        });
    }

    fn note_read(&mut self, file: &str) {
        let wanted: Vec<_> =
            self.wanted_files(file).filter(|it| self.is_same_file(it, file)).cloned().collect();
        for name in wanted {
            self.load(Load::File(name), true);
        }
        if let Some(folder) = skill_folder(file)
            && let Some(skill) = self.facts.find_skill(folder, self.caller.agent)
            // An agent with a tool for skills gets more from it than the text.
            && (skill.borrowed || matches!(self.caller.agent, Agent::Codex | Agent::Other))
            && self.is_same_file(&skill.path, file)
        {
            self.load_skill(&skill.name, true);
            self.load_skill(folder, true);
        }
    }

    fn is_wanted(&self, file: &str) -> bool {
        skill_folder(file).is_some() || self.wanted_files(file).next().is_some()
    }

    /// The files of the same name that some evidence wants read.
    fn wanted_files(&self, file: &str) -> impl Iterator<Item = &String> {
        self.view().wanted_evidence(Subject::AwaitedRead).filter_map(move |evidence| match evidence
        {
            Evidence::Read(wanted) if path::base_name(wanted) == path::base_name(file) => {
                Some(wanted)
            }
            _ => None,
        })
    }

    /// Projects keep a copy of a skill for each agent, and either will do.
    fn is_same_file(&self, one: &str, other: &str) -> bool {
        let names = |file| self.facts.locate(&path::join(self.facts.root(), file));
        names(one).iter().any(|a| names(other).iter().any(|b| a.name() == b.name()))
            || self.facts.bytes(one).is_some_and(|bytes| Some(bytes) == self.facts.bytes(other))
    }

    /// Whether every line of a file is in a command's output, in order, numbered or not.
    fn is_shown(&self, file: &str, output: &str) -> bool {
        let mut shown = output.lines().map(str::trim);
        self.facts.bytes(file).is_some_and(|bytes| {
            let text = String::from_utf8_lossy(&bytes);
            let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
            lines.all(|line| shown.any(|it| it.ends_with(line)))
        })
    }

    fn is_whole(&self, read: &Read) -> bool {
        let covers = |(first, last): (u32, u32)| {
            let text = self.facts.bytes(&read.path).unwrap_or_default();
            first <= 1 && String::from_utf8_lossy(&text).lines().count() as u64 <= u64::from(last)
        };
        read.whole || read.lines.is_some_and(covers)
    }
}

fn skill_folder(file: &str) -> Option<&str> {
    file.strip_suffix("/SKILL.md").map(path::base_name)
}
