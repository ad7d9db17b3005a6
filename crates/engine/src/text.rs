//! Small helpers for the wording of messages.

/// A text on one line, cut to a number of characters.
pub fn brief(text: &str, limit: usize) -> String {
    let words =
        text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    let mut characters = words.flat_map(|word| [' '].into_iter().chain(word.chars())).skip(1);
    let mut line: String = characters.by_ref().take(limit).collect();
    if characters.next().is_some() {
        line.push('…');
    }
    line
}

/// "a, b and c", naming no more than five.
pub(crate) fn list<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    let mut items = items.into_iter();
    let mut named: Vec<_> = items.by_ref().take(5).map(|item| brief(item.as_ref(), 160)).collect();
    match items.count() {
        0 => {}
        more => named.push(format!("{more} more")),
    }
    match named.pop() {
        Some(last) if !named.is_empty() => format!("{} and {last}", named.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// The text with a full stop, unless it has its own ending.
pub(crate) fn sentence(text: &str) -> String {
    let text = text.trim_end();
    if text.ends_with(['.', '!', '?', '…', '。', '？']) {
        text.to_owned()
    } else {
        format!("{text}.")
    }
}
