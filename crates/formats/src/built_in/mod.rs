//! The files that ship with chainward, written in its own format.

pub(crate) const WORKFLOWS: (&str, &str) =
    ("built-in/workflows.yaml", include_str!("workflows.yaml"));

/// The names of the packs of shell rules.
pub(crate) const PACKS: [&str; 6] = ["git", "files", "network", "system", "database", "cloud"];

pub(crate) fn text_of(name: &str) -> Option<&'static str> {
    (name == WORKFLOWS.0).then_some(WORKFLOWS.1)
}
