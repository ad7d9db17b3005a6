//! SQL that destroys rows, read statement by statement so that strings and comments are data.

use std::collections::HashSet;

use chainward_shell::Command;

pub(super) fn destroys_rows(command: &Command) -> bool {
    let operands = command.arguments.operands().iter().map(|operand| &operand.word);
    let words = command.arguments.all_values().chain(operands).map(|word| word.text.as_str());
    words.chain(command.input.as_deref()).any(script_destroys)
}

/// What is rolled back, or done to a table that the script itself made, loses nothing.
fn script_destroys(text: &str) -> bool {
    let (mut in_transaction, mut pending) = (false, false);
    let mut made = HashSet::new();
    for statement in &statements(text) {
        let words: Vec<_> = statement.iter().map(String::as_str).collect();
        match words.as_slice() {
            ["begin", ..] | ["start", "transaction", ..] => in_transaction = true,
            ["rollback"] => (in_transaction, pending) = (false, false),
            ["commit" | "end", ..] if pending => return true,
            ["commit" | "end", ..] => in_transaction = false,
            ["create", "table", name, ..] | ["create", "temp" | "temporary", "table", name, ..]
                if !matches!(*name, "if" | "?") =>
            {
                made.insert(*name);
            }
            [.., name] if made.contains(name) && words.len() <= 3 => {}
            // MySQL commits these at once.
            ["drop" | "truncate" | "alter", ..] if destroys(&words) => return true,
            _ if destroys(&words) && !in_transaction => return true,
            _ => pending |= destroys(&words),
        }
    }
    pending
}

fn destroys(words: &[&str]) -> bool {
    let has = |wanted: [&str; 2]| words.windows(2).any(|pair| pair == wanted);
    match words {
        ["drop", "database" | "schema" | "table" | "keyspace" | "owned" | "tablespace", ..]
        | ["truncate", _, ..] => true,
        ["alter", "table", ..] => has(["drop", "column"]) || has(["drop", "partition"]),
        ["explain", "analyze", rest @ ..] if rest.first() != Some(&"explain") => destroys(rest),
        ["delete", "from", ..] => reaches_every_row(words),
        ["update", rest @ ..] => rest.contains(&"set") && reaches_every_row(words),
        _ => false,
    }
}

fn reaches_every_row(words: &[&str]) -> bool {
    let condition = words.iter().position(|word| *word == "where").map(|at| &words[at + 1..]);
    !words.contains(&"limit")
        && matches!(
            condition,
            None | Some(["true" | "1"] | ["1", "1"] | ["id", "is", "not", "null"])
        )
}

/// The words of each statement in lower case, with `?` for each quoted text.
fn statements(mut text: &str) -> Vec<Vec<String>> {
    fn after<'a>(text: &'a str, end: &str) -> &'a str {
        text.split_once(end).map_or("", |(_, rest)| rest)
    }
    let (mut all, mut words) = (Vec::new(), Vec::<String>::new());
    while let Some(first) = text.chars().next() {
        let rest = &text[first.len_utf8()..];
        text = match first {
            '\'' | '"' | '`' => {
                words.push("?".to_owned());
                after(rest, &text[..1])
            }
            // The body of a function does not run when it is defined.
            '$' if rest.starts_with('$') && words.first().is_some_and(|it| it == "create") => {
                after(&rest[1..], "$$")
            }
            '-' if rest.starts_with('-') => after(rest, "\n"),
            // A client's own command, such as `\c shop` or `.mode csv`, ends with its line.
            '\\' | '.' | '#' if words.is_empty() => after(rest, "\n"),
            '/' if rest.starts_with('*') => after(rest, "*/"),
            ';' => {
                all.push(std::mem::take(&mut words));
                rest
            }
            _ if first.is_alphanumeric() => {
                let end = text.find(|c: char| !c.is_alphanumeric() && c != '_');
                let (word, rest) = text.split_at(end.unwrap_or(text.len()));
                words.push(word.to_ascii_lowercase());
                rest
            }
            _ => rest,
        };
    }
    all.push(words);
    all
}
