//! Small readers for the shapes that runners' lines share.

pub(super) fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}

/// A line's indentation and its text.
pub(super) fn indented(line: &str) -> (usize, &str) {
    let text = line.trim_start_matches(' ');
    (line.len() - text.len(), text)
}

/// `12ms`, `0.5s`, `3 ms` and the like.
pub(super) fn is_duration(text: &str) -> bool {
    let unit = text.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '.');
    unit.len() < text.len() && matches!(unit.trim_start(), "ms" | "s" | "m" | "seconds")
}

/// A title without its trailing ` (12ms)`.
pub(super) fn without_duration(title: &str) -> &str {
    match title.strip_suffix(')').and_then(|rest| rest.rsplit_once(" (")) {
        Some((title, duration)) if is_duration(duration) => title,
        _ => title,
    }
}

/// The file in `file:12` or `file:12:5`.
pub(super) fn without_position(location: &str) -> &str {
    location.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == ':')
}

/// The titles of the groups around a line of an indented tree.
#[derive(Default)]
pub(super) struct Titles<'a>(Vec<(usize, &'a str)>);

impl<'a> Titles<'a> {
    /// Deeper titles are dropped, so that ids stay in proportion to the output.
    const DEEPEST: usize = 32;

    pub fn open(&mut self, indent: usize, title: &'a str) {
        self.close(indent);
        if self.0.len() < Self::DEEPEST && title.len() < 1000 {
            self.0.push((indent, title));
        }
    }

    /// Leaves the groups at `indent` and deeper, and tells whether there was one at `indent`.
    pub fn close(&mut self, indent: usize) -> bool {
        std::iter::from_fn(|| self.0.pop_if(|(open, _)| *open >= indent))
            .last()
            .is_some_and(|(open, _)| open == indent)
    }

    /// The id of the test whose title stands at `indent`.
    pub fn id(&mut self, indent: usize, title: &str) -> String {
        self.close(indent);
        self.0.iter().map(|(_, group)| *group).chain([title]).collect::<Vec<_>>().join(" > ")
    }
}
