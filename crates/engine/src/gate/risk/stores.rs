//! Databases, volumes and topics that exist only for tests.

use chainward_shell::{Command, path};

use super::disposable::is_disposable;
use crate::Facts;

/// The variables that name a database for a command that does not.
const SETTINGS: [&str; 4] = ["DATABASE_URL", "PGDATABASE", "DB_DATABASE", "DB_NAME"];

/// Whether any store that the command works on may hold data that someone wants.
pub(super) fn are_kept(command: &Command, facts: &dyn Facts) -> bool {
    let mut names: Vec<_> = command.stores.iter().map(|word| word.text.as_str()).collect();
    if names.is_empty() {
        let settings = command.env.iter().filter(|(name, _)| SETTINGS.contains(&name.as_str()));
        names.extend(settings.map(|(_, value)| value.as_str()));
    }
    names.is_empty() || !names.iter().all(|name| is_throwaway(name, command, facts))
}

fn is_throwaway(store: &str, command: &Command, facts: &dyn Facts) -> bool {
    let address = store.split('?').next().unwrap_or_default();
    let file = match address.split_once(':') {
        Some(("file" | "sqlite", file)) => Some(file.trim_start_matches("///")),
        Some(_) => None,
        None => Some(address).filter(|it| it.contains('/')),
    };
    let file = file.map(|file| path::join(command.cwd.as_deref().unwrap_or_default(), file));
    let name = address.rsplit_once("dbname=").map_or(path::base_name(address), |(_, name)| name);
    store.contains(":memory:")
        || file.is_some_and(|file| is_disposable(&file, facts))
        || !name.contains([':', '@']) && is_for_tests(name.split(' ').next().unwrap_or(name))
}

/// Whether a word of the name says so, and none says otherwise.
pub(super) fn is_for_tests(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let has =
        |wanted: &[&str]| name.split(|c: char| !c.is_alphabetic()).any(|it| wanted.contains(&it));
    has(&["test", "testing", "testdb", "tmp", "temp", "scratch", "probe"])
        && !has(&["prod", "production", "live"])
}
