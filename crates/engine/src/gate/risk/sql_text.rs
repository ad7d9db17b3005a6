//! SQL as statements of words, so that strings and comments are data.

/// The words of each statement in lower case, with `?` for each string. What stands in brackets
/// is a statement of its own.
pub(super) fn statements(mut text: &str, backslash_escapes: bool) -> Vec<Vec<String>> {
    let (mut all, mut outer, mut words) = (Vec::new(), Vec::new(), Vec::<String>::new());
    while let Some(first) = text.chars().next() {
        let rest = &text[first.len_utf8()..];
        text = match first {
            '\'' | '"' | '`' => {
                let (inside, rest) = quoted(rest, first, backslash_escapes);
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
fn quoted(text: &str, quote: char, backslash_escapes: bool) -> (&str, &str) {
    let mut escaped = false;
    let closes = |c: char| {
        let closes = c == quote && !escaped;
        escaped = backslash_escapes && c == '\\' && !escaped;
        closes
    };
    text.split_once(closes).unwrap_or((text, ""))
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '.' | '$' | '{' | '}')
}

fn after<'a>(text: &'a str, end: &str) -> &'a str {
    text.split_once(end).map_or("", |(_, rest)| rest)
}
