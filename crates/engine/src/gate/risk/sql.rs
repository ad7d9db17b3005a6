//! SQL that destroys rows, read statement by statement so that strings and comments are data.

use std::collections::HashSet;

use chainward_shell::Command;

use super::stores::is_for_tests;

/// `is_kept` tells whether the database that the command opens matters.
pub(super) fn destroys_rows(command: &Command, is_kept: bool) -> bool {
    let dialect = Dialect { backslash_escapes: command.program.starts_with('m'), is_kept };
    if command.runs_code {
        return !command.queries.is_empty() && dialect.destroys(&command.queries.join(";\n"));
    }
    let operands = command.arguments.operands().iter().map(|operand| &operand.word);
    let words = command.arguments.all_values().chain(operands).map(|word| word.text.as_str());
    words.chain(command.input.as_deref()).any(|text| dialect.destroys(text))
}

#[derive(Clone, Copy)]
struct Dialect {
    /// As for `mysql` and `mariadb`, `\'` does not end a string.
    backslash_escapes: bool,
    is_kept: bool,
}

impl Dialect {
    /// What is rolled back, or done to a table that the script itself made, loses nothing.
    fn destroys(mut self, text: &str) -> bool {
        let (mut in_transaction, mut pending) = (false, false);
        let mut made = HashSet::new();
        for statement in &self.statements(text) {
            let words: Vec<_> = statement.iter().map(String::as_str).collect();
            let is_wanted = |name: &&str| !made.contains(name) && !is_scratch_table(name);
            let harms = || self.is_kept && victims(&words).iter().any(is_wanted);
            match words.as_slice() {
                ["begin"] | ["begin" | "start", "transaction" | "work", ..] => {
                    in_transaction = true;
                }
                ["rollback"] => (in_transaction, pending) = (false, false),
                ["commit" | "end", ..] if pending => return true,
                ["commit" | "end", ..] => in_transaction = false,
                ["use" | "\\c" | "\\connect", name, ..] => self.is_kept = !is_for_tests(name),
                ["create", "table", name, ..]
                | ["create", "temp" | "temporary", "table", name, ..]
                    if !matches!(*name, "if" | "?") =>
                {
                    made.insert(*name);
                }
                ["drop", "database", "if", "exists", name, ..] | ["drop", "database", name, ..] => {
                    if !is_for_tests(name) {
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

    /// The words of each statement in lower case, with `?` for each string. What stands in brackets
    /// is a statement of its own.
    fn statements(self, mut text: &str) -> Vec<Vec<String>> {
        let (mut all, mut outer, mut words) = (Vec::new(), Vec::new(), Vec::<String>::new());
        while let Some(first) = text.chars().next() {
            let rest = &text[first.len_utf8()..];
            text = match first {
                '\'' | '"' | '`' => {
                    let (inside, rest) = self.quoted(rest, first);
                    let is_name =
                        first != '\'' && inside.contains('_') && inside.chars().all(is_in_name);
                    words.push(if is_name { inside.to_ascii_lowercase() } else { "?".to_owned() });
                    rest
                }
                // The body of a function does not run when it is defined.
                '$' if rest.starts_with('$') && words.first().is_some_and(|it| it == "create") => {
                    after(&rest[1..], "$$")
                }
                '$' if rest.starts_with('$') => &rest[1..],
                '-' if rest.starts_with('-') => after(rest, "\n"),
                '/' if rest.starts_with('*') => after(rest, "*/"),
                // A client's own command, such as `\c shop` or `.mode csv`, ends with its line.
                '\\' | '.' | '#' if words.is_empty() => {
                    let line = text.lines().next().unwrap_or_default();
                    all.push(line.split_whitespace().map(str::to_owned).collect());
                    after(rest, "\n")
                }
                '(' => {
                    outer.push(std::mem::take(&mut words));
                    rest
                }
                ')' | ';' => {
                    all.push(std::mem::take(&mut words));
                    if let Some(around) = outer.pop() {
                        words = around;
                        words.push("()".to_owned());
                    }
                    rest
                }
                _ if is_in_name(first) => {
                    let (word, rest) =
                        text.split_at(text.find(|c| !is_in_name(c)).unwrap_or(text.len()));
                    words.push(word.to_ascii_lowercase());
                    rest
                }
                _ => rest,
            };
        }
        all.extend(outer);
        all.push(words);
        all
    }

    /// The text up to the closing quote, and what follows it.
    fn quoted(self, text: &str, quote: char) -> (&str, &str) {
        let mut escaped = false;
        let closes = |c: char| {
            let closes = c == quote && !escaped;
            escaped = self.backslash_escapes && c == '\\' && !escaped;
            closes
        };
        text.split_once(closes).unwrap_or((text, ""))
    }
}

/// The tables or schemas whose data one statement destroys.
fn victims<'a>(mut words: &'a [&'a str]) -> Vec<&'a str> {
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
    let names = match words {
        ["drop", "schema" | "table" | "keyspace" | "owned" | "tablespace", names @ ..]
        | ["truncate", names @ ..] => names,
        ["alter", "table", rest @ ..] if drops_data(rest) => &rest[..1],
        ["delete", "from", rest @ ..] if reaches_every_row(rest) => rest.get(..1).unwrap_or(&["?"]),
        ["update", rest @ ..] if rest.contains(&"set") && reaches_every_row(rest) => &rest[..1],
        ["match", "()", "detach", "delete", _] => &["?"],
        _ => &[],
    };
    let is_name = |word: &&str| !matches!(*word, "if" | "exists" | "table" | "cascade" | "()");
    names.iter().copied().filter(is_name).collect()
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
    !words.iter().any(|word| matches!(*word, "limit" | "join"))
        && matches!(
            condition,
            None | Some(["true" | "1"] | ["1", "1"] | ["id", "is", "not", "null"])
        )
}

fn is_scratch_table(name: &str) -> bool {
    ["pg_temp.", "temp.", "tmp_", "temp_", "scratch_"].iter().any(|start| name.starts_with(start))
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '.' | '$' | '{' | '}')
}

fn after<'a>(text: &'a str, end: &str) -> &'a str {
    text.split_once(end).map_or("", |(_, rest)| rest)
}
