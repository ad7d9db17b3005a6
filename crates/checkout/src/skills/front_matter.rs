//! The head of a skill or a subagent's file.
//!
//! The agents accept heads that are not valid YAML, such as a description with a colon in it, so
//! they are read by lines.

/// The value of a top-level key, on one line.
pub(super) fn text(file: &str, key: &str) -> Option<String> {
    let mut lines = lines_of(file, key);
    if lines.first()?.starts_with(['|', '>']) {
        lines.remove(0);
    }
    Some(unquoted(lines.join(" ").trim()))
}

/// The items of a top-level key: a list in either style, or names between commas.
pub(super) fn list(file: &str, key: &str) -> Vec<String> {
    let lines = lines_of(file, key);
    let without_comments = lines.iter().filter_map(|line| line.split('#').next());
    let items =
        without_comments.flat_map(|line| line.trim_start_matches("- ").split(['[', ',', ']']));
    items.map(|item| unquoted(item.trim())).filter(|item| !item.is_empty()).collect()
}

fn lines_of<'a>(file: &'a str, key: &str) -> Vec<&'a str> {
    let mut lines = file.trim_start().lines();
    if lines.next().map(str::trim_end) != Some("---") {
        return Vec::new();
    }
    let mut head = lines.take_while(|line| line.trim_end() != "---");
    let first = head.find_map(|line| line.strip_prefix(key)?.trim_start().strip_prefix(':'));
    let rest = head.take_while(|line| line.is_empty() || line.starts_with([' ', '\t', '-']));
    first.into_iter().chain(rest).map(str::trim).filter(|line| !line.is_empty()).collect()
}

fn unquoted(text: &str) -> String {
    match text.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) {
        Some(inner) => inner.replace("''", "'"),
        None => serde_json::from_str(text).unwrap_or_else(|_| text.to_owned()),
    }
}
