//! The files that ship with chainward, written in its own format.

pub(crate) const WORKFLOWS: (&str, &str) =
    ("built-in/workflows.yaml", include_str!("workflows.yaml"));

/// The packs of shell rules: name, file and text.
pub(crate) const PACKS: [(&str, &str, &str); 6] = [
    ("git", "built-in/packs/git.yaml", include_str!("packs/git.yaml")),
    ("files", "built-in/packs/files.yaml", include_str!("packs/files.yaml")),
    ("network", "built-in/packs/network.yaml", include_str!("packs/network.yaml")),
    ("system", "built-in/packs/system.yaml", include_str!("packs/system.yaml")),
    ("database", "built-in/packs/database.yaml", include_str!("packs/database.yaml")),
    ("cloud", "built-in/packs/cloud.yaml", include_str!("packs/cloud.yaml")),
];

pub(crate) fn text_of(name: &str) -> Option<&'static str> {
    let packs = PACKS.into_iter().map(|(_, file, text)| (file, text));
    packs.chain([WORKFLOWS]).find(|(file, _)| *file == name).map(|(_, text)| text)
}
