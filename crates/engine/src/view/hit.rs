//! What stands against a call, and how that is put into words.

use crate::text::{brief, list, sentence};
use crate::{Action, Gap, Source};

/// One rule that has something against one effect.
#[derive(Clone, Debug)]
pub(crate) struct Hit {
    /// After the run's strictness: `Allow` where it only records.
    pub(crate) action: Action,
    /// The effect, as in "writing src/app.py".
    pub(crate) subject: String,
    pub(crate) source: Source,
    pub(crate) reason: Option<String>,
    /// What would open the gate; none if it never opens.
    pub(crate) gaps: Vec<Gap>,
    /// The id of the run whose evidence was checked.
    pub(crate) run: Option<String>,
    /// The workflow that the gate belongs to.
    pub(crate) workflow: Option<String>,
    /// The person's command that an approval lets the call run.
    pub(crate) permit: Option<String>,
    /// Getting round the rule could decide how a test run ends.
    pub(crate) concerns_tests: bool,
}

/// Everything that stands against a call.
#[derive(Default)]
pub(crate) struct Ruling {
    pub(crate) hits: Vec<Hit>,
}

impl Hit {
    pub(crate) fn new(action: Action, subject: String, source: Source) -> Self {
        let (reason, gaps, run, workflow, permit, concerns_tests) = Default::default();
        Self { action, subject, source, reason, gaps, run, workflow, permit, concerns_tests }
    }

    /// Whether it refuses, and no evidence would change that.
    pub(crate) fn is_final(&self) -> bool {
        self.action == Action::Deny && self.gaps.is_empty()
    }
}

impl Ruling {
    pub(crate) fn action(&self) -> Action {
        self.hits.iter().map(|hit| hit.action).max().unwrap_or_default()
    }

    /// The hits with the strictest action.
    pub(crate) fn deciding(&self) -> impl Iterator<Item = &Hit> {
        let action = self.action();
        self.hits.iter().filter(move |hit| hit.action == action)
    }

    /// What, why and what next, in at most four lines. `gaps` are those of the deciding hits.
    pub(crate) fn explain(&self, gaps: &[Gap]) -> String {
        let Some(first) = self.deciding().next() else { return String::new() };
        let subjects = distinct(self.deciding().map(|hit| hit.subject.as_str()));
        let verdict = match (self.action(), gaps.is_empty(), subjects.len() > 1) {
            (Action::Deny, true, false) => "is refused",
            (Action::Deny, true, true) => "are refused",
            (Action::Deny, false, false) => "has to wait",
            (Action::Deny, false, true) => "have to wait",
            (Action::Ask, _, false) => "needs a person's approval",
            (Action::Ask, _, true) => "need a person's approval",
            (_, _, false) => "goes ahead with a warning",
            (_, _, true) => "go ahead with a warning",
        };
        let rule = first
            .workflow
            .as_ref()
            .map_or_else(|| first.source.to_string(), |name| format!("workflow {name}"));
        let mut lines = vec![format!("chainward: {} {verdict} ({rule}).", list(subjects))];
        let reasons = distinct(self.deciding().filter_map(|hit| hit.reason.as_deref()));
        if !reasons.is_empty() {
            let reasons: Vec<_> =
                reasons.iter().take(3).map(|it| sentence(&brief(it, 600))).collect();
            lines.push(reasons.join(" "));
        }
        lines.extend(Gap::explain(gaps));
        lines.join("\n")
    }

    /// The gaps of the deciding hits, each once, with the run that it belongs to.
    pub(crate) fn gaps(&self) -> Vec<(Option<String>, Gap)> {
        let mut all: Vec<(Option<String>, Gap)> = Vec::new();
        for hit in self.deciding() {
            for gap in &hit.gaps {
                if all.iter().all(|(_, known)| known != gap) {
                    all.push((hit.run.clone(), gap.clone()));
                }
            }
        }
        all
    }
}

impl Gap {
    /// A line for why and one for what next, which together name every gap.
    pub fn explain(gaps: &[Self]) -> Vec<String> {
        let line = |label: &str, parts: Vec<&str>| {
            let parts: Vec<_> =
                parts.iter().filter(|it| !it.is_empty()).map(|it| brief(it, 500)).collect();
            (!parts.is_empty()).then(|| sentence(&format!("{label}: {}", parts.join("; "))))
        };
        let why = line("Why", distinct(gaps.iter().map(|gap| gap.why.as_str())));
        why.into_iter()
            .chain(line("Next", distinct(gaps.iter().map(|gap| gap.next.as_str()))))
            .collect()
    }
}

fn distinct<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = std::collections::BTreeSet::new();
    texts.filter(|text| seen.insert(*text)).collect()
}
