//! Small readers for the shapes that runners' lines share.

/// Like `str::split_once`, which prepares a search that takes longer than a line does.
#[inline]
pub(super) fn cut<'a>(text: &'a str, separator: &str) -> Option<(&'a str, &'a str)> {
    let (offset, mark) = mark_of(separator);
    memchr::memchr_iter(mark, text.as_bytes())
        .find_map(|at| cut_at(text, at.checked_sub(offset)?, separator))
}

/// Like `str::rsplit_once`.
#[inline]
pub(super) fn cut_last<'a>(text: &'a str, separator: &str) -> Option<(&'a str, &'a str)> {
    let (offset, mark) = mark_of(separator);
    memchr::memrchr_iter(mark, text.as_bytes())
        .find_map(|at| cut_at(text, at.checked_sub(offset)?, separator))
}

/// The byte of a separator to look for, and its place. Punctuation is rarer than letters and spaces.
#[inline]
fn mark_of(separator: &str) -> (usize, u8) {
    let offset = separator.bytes().position(|byte| byte.is_ascii_punctuation()).unwrap_or(0);
    (offset, separator.as_bytes()[offset])
}

#[inline]
fn cut_at<'a>(text: &'a str, at: usize, separator: &str) -> Option<(&'a str, &'a str)> {
    let (before, rest) = text.split_at_checked(at)?;
    Some((before, rest.strip_prefix(separator)?))
}

/// The text up to a separator, or all of it.
#[inline]
pub(super) fn before<'a>(text: &'a str, separator: &str) -> &'a str {
    cut(text, separator).map_or(text, |(before, _)| before)
}

pub(super) fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(cut(cut(text, start)?.1, end)?.0)
}

/// A line's indentation and its text.
pub(super) fn indented(line: &str) -> (usize, &str) {
    let indent = line.bytes().take_while(|byte| *byte == b' ').count();
    (indent, &line[indent..])
}

/// `12ms`, `0.5s`, `3 ms` and the like.
pub(super) fn is_duration(text: &str) -> bool {
    let unit = text.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '.');
    unit.len() < text.len() && matches!(unit.trim_start(), "ms" | "s" | "m" | "seconds")
}

/// A title without its trailing ` (12ms)`.
pub(super) fn without_duration(title: &str) -> &str {
    match title.strip_suffix(')').and_then(|rest| cut_last(rest, " (")) {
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
pub(super) struct Titles {
    /// The indentation of each group, and where its part of `id` ends.
    groups: Vec<(usize, usize)>,
    id: String,
}

impl Titles {
    /// Deeper titles are dropped, so that ids stay in proportion to the output.
    const DEEPEST: usize = 32;

    pub fn open(&mut self, indent: usize, title: &str) {
        self.close(indent);
        if self.groups.len() < Self::DEEPEST && title.len() < 1000 {
            self.id.extend([title, " > "]);
            self.groups.push((indent, self.id.len()));
        }
    }

    /// The id of the test whose title stands at `indent`.
    pub fn id(&mut self, indent: usize, title: &str) -> &str {
        self.close(indent);
        self.id.push_str(title);
        &self.id
    }

    /// Leaves the groups at `indent` and deeper.
    fn close(&mut self, indent: usize) {
        while self.groups.pop_if(|(open, _)| *open >= indent).is_some() {}
        self.id.truncate(self.groups.last().map_or(0, |(_, end)| *end));
    }
}
