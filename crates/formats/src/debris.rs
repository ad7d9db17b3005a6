//! What merging, pasting and word processors leave in a file, which a parser names badly.

use chainward_engine::{Problem, Source};

/// The likely cause of a syntax error in `text`.
pub(crate) fn find(file: &str, text: &str) -> Option<Problem> {
    (1..).zip(text.lines()).find_map(|(number, line)| {
        let indent = &line[..line.len() - line.trim_start().len()];
        let (cause, help) = if line.starts_with("<<<<<<< ") {
            ("a merge conflict is not resolved", "keep one side, and remove the markers")
        } else if line.starts_with("```") {
            ("this is a Markdown code fence", "remove it, and the one that closes it")
        } else if indent.contains('\u{a0}') || line.contains(":\u{a0}") {
            ("this line has a no-break space", "type a plain space in its place")
        } else {
            return None;
        };
        Some(Problem::error(&Source::new(file, number), cause).help(help))
    })
}

/// Whether typographic quotes stand where the author meant to quote the text.
pub(crate) fn is_in_curly_quotes(text: &str) -> bool {
    [('“', '”'), ('‘', '’')].into_iter().any(|(open, close)| {
        let inside = text.strip_prefix(open).and_then(|rest| rest.strip_suffix(close));
        inside.is_some_and(|inside| !inside.contains(open))
    })
}
