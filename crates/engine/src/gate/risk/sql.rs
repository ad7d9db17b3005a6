//! SQL that destroys rows.

use std::collections::HashSet;

use chainward_shell::Command;

use super::sql_text::statements;
use super::stores::{is_for_tests, is_scratch};

/// The schemas that lie inside whichever database is open.
const OWN_SCHEMAS: [&str; 3] = ["public", "main", "dbo"];

/// `is_kept` tells whether the database that the command opens matters.
pub(super) fn destroys_rows(command: &Command, is_kept: bool) -> bool {
    let is_mysql = matches!(&*command.program, "mysql" | "mariadb" | "mycli" | "mysqlsh");
    let texts: Vec<&str> = if command.runs_code {
        command.queries.iter().filter(|_| !command.stores.is_empty()).map(String::as_str).collect()
    } else {
        let operands = command.arguments.operands().iter().map(|operand| &operand.word);
        let words = command.arguments.all_values().chain(operands).map(|word| word.text.as_str());
        words.chain(command.input.as_deref()).collect()
    };
    let all: Vec<_> = texts.iter().flat_map(|text| statements(text, is_mysql)).collect();
    destroys(&all, is_kept)
}

/// What is rolled back, or done to a table that the script itself made, loses nothing.
fn destroys(statements: &[Vec<String>], mut is_kept: bool) -> bool {
    let (mut in_transaction, mut pending) = (false, false);
    let mut made = HashSet::new();
    for statement in statements {
        let words: Vec<_> = statement.iter().map(String::as_str).collect();
        let is_wanted = |name: &str| match name.split_once('.') {
            Some(("pg_temp" | "temp", _)) => false,
            Some((database, _)) if !OWN_SCHEMAS.contains(&database) => !is_for_tests(database),
            _ => is_kept && !made.contains(name) && !is_scratch(name),
        };
        let harms = || victims(&words).any(is_wanted);
        match words.as_slice() {
            ["begin"]
            | [
                "begin",
                "transaction" | "tran" | "work" | "immediate" | "exclusive" | "deferred"
                | "isolation" | "read",
                ..,
            ]
            | ["start", "transaction", ..] => in_transaction = true,
            ["rollback"] => (in_transaction, pending) = (false, false),
            ["commit" | "end", ..] if pending => return true,
            ["commit" | "end", ..] => in_transaction = false,
            ["use" | "\\c" | "\\connect", name, ..] => is_kept = !is_for_tests(name),
            ["create", "table", name, ..] | ["create", "temp" | "temporary", "table", name, ..]
                if !matches!(*name, "if" | "?") =>
            {
                made.insert(*name);
            }
            ["drop", "database" | "schema", rest @ ..] => {
                let is_wanted =
                    |name| if OWN_SCHEMAS.contains(&name) { is_kept } else { !is_for_tests(name) };
                if names(rest).any(is_wanted) {
                    return true;
                }
            }
            // MySQL commits these at once.
            ["drop" | "truncate" | "alter", ..] if harms() => return true,
            _ if harms() && !in_transaction => return true,
            _ => pending |= harms(),
        }
    }
    pending
}

/// The tables whose data one statement destroys.
fn victims<'a>(mut words: &'a [&'a str]) -> impl Iterator<Item = &'a str> {
    // What leads up to the statement itself.
    while let ["do" | "begin" | "then" | "loop", rest @ ..] | ["explain", "analyze", rest @ ..] =
        words
    {
        words = rest;
    }
    if words.first() == Some(&"with") {
        let verb =
            words.iter().position(|it| matches!(*it, "delete" | "update" | "select" | "insert"));
        words = &words[verb.unwrap_or(0)..];
    }
    let (tables, count): (&[&str], _) = match words {
        // The function of that name.
        ["truncate", "()", ..] => (&[], 0),
        ["drop", "table" | "keyspace" | "owned" | "tablespace", rest @ ..]
        | ["truncate", rest @ ..] => (rest, usize::MAX),
        ["alter", "table", rest @ ..] if drops_data(rest) => (rest, 1),
        // A variable after the table may hold a condition.
        ["delete", "from", _, .., last] if last.starts_with(['$', '{']) => (&[], 0),
        ["delete", "from", rest @ ..] if reaches_every_row(rest) => (rest, 1),
        ["update", rest @ ..] if rest.contains(&"set") && reaches_every_row(rest) => (rest, 1),
        ["match", "()", "detach", "delete", _] => (words, 1),
        _ => (&[], 0),
    };
    names(tables).take(count)
}

fn names<'a>(words: &'a [&'a str]) -> impl Iterator<Item = &'a str> {
    let is_keyword =
        |word: &str| matches!(word, "if" | "exists" | "only" | "table" | "cascade" | "with" | "()");
    words.iter().copied().filter(move |word| !is_keyword(word))
}

fn drops_data(words: &[&str]) -> bool {
    const KEEP_DATA: [&str; 10] = [
        "constraint", "index", "key", "primary", "foreign", "check", "default", "not", "identity",
        "expression",
    ];
    words.windows(2).any(|pair| pair[0] == "drop" && !KEEP_DATA.contains(&pair[1]))
}

fn reaches_every_row(words: &[&str]) -> bool {
    let words = words.split(|word| *word == "returning").next().unwrap_or_default();
    let condition = words.iter().position(|word| *word == "where").map(|at| &words[at + 1..]);
    let is_narrowed =
        words.contains(&"limit") || words.contains(&"join") && !words.contains(&"left");
    !is_narrowed
        && matches!(
            condition,
            None | Some(["true" | "1"] | ["1", "1"] | ["id", "is", "not", "null"])
        )
}
