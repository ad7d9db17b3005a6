use std::path::Path;

use serde::Serialize;

use super::client::Client;
use super::draft::Draft;
use super::{Entry, Setup, SetupError};

/// One finding about a set-up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Check {
    /// What was looked at.
    pub name: &'static str,
    /// How it stands.
    pub status: Status,
    /// What was found.
    pub detail: String,
    /// What to do about it.
    pub fix: Option<String>,
}

/// The outcome of a [`Check`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// All is well.
    Ok,
    /// The gates can hold, but something deserves a look.
    Warn,
    /// The gates do not hold.
    Fail,
}

impl Check {
    /// A check that found nothing wrong.
    pub fn ok(name: &'static str, detail: impl Into<String>) -> Self {
        Self { name, status: Status::Ok, detail: detail.into(), fix: None }
    }

    /// A check that found something worth a look.
    pub fn warn(name: &'static str, detail: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { name, status: Status::Warn, detail: detail.into(), fix: Some(fix.into()) }
    }

    /// A check that failed.
    pub fn fail(name: &'static str, detail: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { status: Status::Fail, ..Self::warn(name, detail, fix) }
    }
}

pub(super) fn checks(setup: &Setup, client: &Client) -> Result<Vec<Check>, SetupError> {
    let entries = setup.entries(client)?;
    let init = format!("Run `chainward init --agent {}`.", client.name);
    let Some(first) = entries.first() else {
        return Ok(vec![Check::fail("hooks", "none are installed", init)]);
    };

    let count = |event: &str| {
        entries.iter().filter(|entry| entry.event == event && entry.matcher.is_none()).count()
    };
    let events_with = |wanted: fn(usize) -> bool| {
        let events = client.events.iter().copied().filter(|event| wanted(count(event)));
        events.collect::<Vec<_>>().join(", ")
    };
    let hooks = match (events_with(|count| count == 0), events_with(|count| count > 1)) {
        _ if !client.reads_bom && Draft::open(setup.root.join(first.file))?.has_bom() => {
            Check::fail(
                "hooks",
                format!(
                    "{} begins with a byte order mark, which the agent cannot read",
                    first.file
                ),
                "Save it as UTF-8 without one.",
            )
        }
        (missing, _) if !missing.is_empty() => {
            Check::fail("hooks", format!("missing, or narrowed by a matcher: {missing}"), &init)
        }
        (_, twice) if !twice.is_empty() => {
            Check::fail("hooks", format!("run twice: {twice}"), &init)
        }
        _ => Check::ok("hooks", format!("{} events in {}", client.events.len(), first.file)),
    };
    let binary = match entries.iter().find(|entry| setup.find(&entry.program).is_none()) {
        None => Check::ok("binary", &first.program),
        Some(Entry { program, .. }) if Path::new(program).is_absolute() => {
            Check::fail("binary", format!("{program} is gone"), init)
        }
        Some(Entry { program, .. }) => Check::fail(
            "binary",
            format!("{program} is not on the PATH, so every call passes"),
            "Add its folder to the PATH with which the agent starts.",
        ),
    };
    Ok(vec![hooks, binary, (client.consent)(setup, &entries)?])
}
