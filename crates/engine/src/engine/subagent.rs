//! The contract with a subagent: what it is told of the step, and how it has to end.

use super::Engine;
use crate::text::{brief, list, sentence};
use crate::{Action, Note, RunEvent, Strictness};

/// The words that a subagent may end with.
const STATUSES: [&str; 4] = ["DONE", "DONE_WITH_CONCERNS", "BLOCKED", "NEEDS_CONTEXT"];

/// Each risk signal, and the beginnings of the words that name it.
const RISKS: [(&str, &[&str]); 5] = [
    ("cross-module", &["cross module"]),
    ("auth", &["auth", "security"]),
    ("concurrency", &["concurren"]),
    ("schema migration", &["schema", "migration"]),
    ("public API", &["public api"]),
];

/// What a subagent says of its own work. It goes on the bus, and is evidence of nothing.
#[derive(Debug, PartialEq, Eq)]
struct Report {
    status: &'static str,
    /// `None` if it did not say.
    risks: Option<Vec<&'static str>>,
}

impl Engine<'_> {
    pub(super) fn brief_subagent(&mut self) {
        let run = self.own_run().filter(|run| run.workflow.strictness != Strictness::Permissive);
        let Some((run, step)) = run.and_then(|run| Some((run, run.step()?))) else { return };
        let id = run.id.clone();
        let mut lines = vec![format!(
            "chainward: you work within the step {} of the {} run {id}.",
            step.id, run.workflow.name
        )];
        lines.extend(step.instructions.iter().map(|it| sentence(&brief(it, 400))));
        lines.extend(step.terms().iter().map(|term| brief(term, 200)));
        if !step.done.is_empty() {
            let done = list(step.done.iter().map(ToString::to_string));
            lines.push(sentence(&format!("The step ends when {done}")));
        }
        let closed = self.view().outlook(run).closed;
        if !closed.is_empty() {
            lines.push(sentence(&format!("Closed: {}", brief(&closed.join("; "), 240))));
        }
        lines.push(how_to_end());
        self.verdict.tell_agent(lines.join("\n"));
        self.is_news(&id, &format!("subagent {}", self.context()));
    }

    /// A subagent that was given the contract is reminded of it once, and then let go.
    pub(super) fn stop_subagent(&mut self, message: &str) {
        let key = format!("subagent {}", self.context());
        let Some(run) = self.own_run().filter(|run| run.told.contains(&key)) else { return };
        let Some(step) = run.step().map(|step| step.id.clone()) else { return };
        let (id, must_report) = (run.id.clone(), run.is_strict() && !self.view().is_paused());
        let report = Report::read(message);
        if report.is_none() && must_report && self.is_news(&id, &format!("{key} reminded")) {
            self.verdict.action = Action::Deny;
            let text = format!(
                "chainward: your report has no status. Give it again in full.\n{}",
                how_to_end()
            );
            return self.verdict.tell_agent(text);
        }
        let summary = report.as_ref().map_or("no status".to_owned(), Report::summary);
        if report.is_some_and(|it| it.status != "DONE" || it.risks.is_some_and(|it| !it.is_empty()))
        {
            self.verdict.tell_person(format!("chainward: a subagent of {step} reports {summary}."));
        }
        let metadata = [(key, format!("\"{summary}\""))].into();
        self.record_run(&id, RunEvent::Noted(step, Note { metadata, ..Note::default() }));
    }
}

fn how_to_end() -> String {
    format!(
        "End your report with two lines: `Status:` and one of {}; `Risks:` and any of {}, or none.",
        STATUSES.join(", "),
        RISKS.map(|(name, _)| name).join(", ")
    )
}

impl Report {
    /// The last status counts, in capitals only: "done" and "blocked" are also plain words.
    fn read(message: &str) -> Option<Self> {
        let mut words = message.rsplit(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let status =
            words.find_map(|word| STATUSES.into_iter().find(|it| *it == word.trim_matches('_')))?;
        let text = message.to_lowercase().replace(['-', '_'], " ");
        let said =
            ["risks", "risk signal", "risk:"].iter().filter_map(|label| text.rfind(label)).max();
        let risks = said.map(|at| {
            let paragraph = text[at..].split("\n\n").next().unwrap_or_default();
            let items = paragraph.split([',', ';', '\n', '.']).filter(|item| !denies(item));
            let items: Vec<_> = items.collect();
            let is_named = |word: &&str| items.iter().any(|item| item.contains(word));
            RISKS.iter().filter(|(_, words)| words.iter().any(is_named)).map(|it| it.0).collect()
        });
        Some(Self { status, risks })
    }

    fn summary(&self) -> String {
        match self.risks.as_deref() {
            None => format!("{}, with no word on risks", self.status),
            Some([]) => format!("{}, with no risks", self.status),
            Some(risks) => format!("{}, with risks: {}", self.status, risks.join(", ")),
        }
    }
}

/// "No schema change", "auth: none".
fn denies(item: &str) -> bool {
    item.split(|c: char| !c.is_alphanumeric()).any(|word| matches!(word, "no" | "not" | "none"))
}

#[cfg(test)]
mod tests {
    use super::Report;

    #[test]
    fn reports_as_models_word_them() {
        let summary = |message| Report::read(message).map(|it| it.summary()).unwrap_or_default();
        assert_eq!(summary("I am done, and nothing is blocked. ABANDONED"), "");
        assert_eq!(summary("DONE"), "DONE, with no word on risks");
        assert_eq!(
            summary("I was BLOCKED at first.\nStatus: DONE\nRisks: none"),
            "DONE, with no risks"
        );
        assert_eq!(
            summary(
                "**Status:** `DONE_WITH_CONCERNS`\n**Risk signals:**\n- Public-API\n- auth: no\n- a migration"
            ),
            "DONE_WITH_CONCERNS, with risks: schema migration, public API"
        );
    }
}
