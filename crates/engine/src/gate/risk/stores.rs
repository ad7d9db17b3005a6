//! Databases, volumes and topics that exist only for tests.

use chainward_shell::{Command, Word, path};

use super::disposable::is_disposable;
use crate::Facts;
use crate::gate::spelling::is_one_of;

const PRODUCTION: [&str; 2] = ["prod", "production"];

/// The variables that name a database, with the programs that go by each.
const SETTINGS: [(&str, &str); 3] = [
    (
        "DATABASE_URL",
        "alembic|dbmate|diesel|drizzle-kit|knex|manage.py|prisma|python*|rails|rake|sqlx",
    ),
    ("DB_DATABASE", "php|artisan"),
    ("PGDATABASE", "psql"),
];

/// Whether any store that the command works on may hold data that someone wants.
pub(super) fn are_kept(command: &Command, facts: &dyn Facts) -> bool {
    let mut names: Vec<_> = command.stores.iter().map(|word| word.text.as_str()).collect();
    if names.is_empty() {
        let is_read = |name: &str| {
            SETTINGS.iter().any(|it| it.0 == name && is_one_of(it.1, &command.program))
        };
        names.extend(command.env.iter().filter(|it| is_read(&it.0)).map(|it| it.1.as_str()));
    }
    let names_production =
        |word: &Word| !word.text.contains(' ') && has_word(&word.text, &PRODUCTION);
    let mut code = command.args.iter().map(|word| &word.text).chain(&command.input);
    names.is_empty()
        || !names.iter().all(|name| is_throwaway(name, command, facts))
        || command.args.iter().any(names_production)
        || code.any(|text| {
            text.contains("getSiblingDB(")
                || command.program == "mongosh" && text.starts_with("use ")
        })
}

fn is_throwaway(store: &str, command: &Command, facts: &dyn Facts) -> bool {
    let address = store.split('?').next().unwrap_or_default();
    if let Some((_, name)) = address.split_once("dbname=") {
        return is_for_tests(name.split(' ').next().unwrap_or_default());
    }
    if address.starts_with("$(") || address.contains(['`', '=']) {
        return false;
    }
    let file = match address.split_once(':') {
        Some(("file" | "sqlite", file)) => Some(file.trim_start_matches("///")),
        Some(_) => None,
        None => Some(address).filter(|it| it.contains('/')),
    };
    let file = file.map(|file| path::join(command.cwd.as_deref().unwrap_or_default(), file));
    let name = path::base_name(address);
    store.contains(":memory:")
        || file.is_some_and(|file| is_disposable(&file, facts))
        || !name.contains([':', '@']) && is_for_tests(name)
}

/// Whether a word of the name says so, and none says otherwise.
pub(super) fn is_for_tests(name: &str) -> bool {
    (has_word(name, &["test", "testdb", "tmp"]) || name == "testing" || is_scratch(name))
        && !has_word(name, &PRODUCTION)
}

fn has_word(text: &str, wanted: &[&str]) -> bool {
    let mut words = text.split(|c: char| !c.is_alphabetic());
    words.any(|word| wanted.iter().any(|it| it.eq_ignore_ascii_case(word)))
}

/// Whether the name of a store, a table or a branch starts by saying that it will not stay.
pub(super) fn is_scratch(name: &str) -> bool {
    matches!(name.split(|c: char| !c.is_alphabetic()).next(), Some("tmp" | "scratch" | "probe"))
}
