use super::clause::Clause;
use super::topics::TRACE_MARKS;

/// Of a long paste only this many bytes are read at each end, which is where people write.
const MARGIN: usize = 2000;

/// What a person wrote, without what they quoted or pasted.
pub(super) struct Prompt {
    /// The ends of the text, as typed.
    pub text: String,
    pub clauses: Vec<Clause>,
    /// The mark of a stack trace or compiler error in it.
    pub trace: Option<&'static str>,
}

impl Prompt {
    pub fn read(text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').trim();
        let text = if text.len() > 2 * MARGIN {
            let head = &text[..text.floor_char_boundary(MARGIN)];
            let tail = &text[text.ceil_char_boundary(text.len() - MARGIN)..];
            // A fence that opens or closes in the gap must still do so.
            let gap = &text[head.len()..text.len() - tail.len()];
            let fence = if gap.matches("```").count() % 2 == 1 { "```" } else { "" };
            format!("{head}\n{fence}\n{tail}")
        } else {
            text.to_owned()
        };

        let mut clauses = Vec::new();
        // A slash command is the client's business, and a `!` line the shell's.
        let first = text.split_whitespace().next().unwrap_or_default();
        let is_command = first.starts_with(['/', '!']) && first.matches('/').count() <= 1;
        let lines = text.split("```").step_by(2).flat_map(str::lines);
        for line in lines.filter(|line| !is_command && !is_pasted(line)) {
            for sentence in split_after(&unquoted(line), &['.', '!', '?', '。', '？', '！']) {
                let is_asked = sentence.ends_with(['?', '？']);
                let pieces = split_after(sentence, &[',', ';', ':', '—', '–', '，', '：']);
                Clause::read_sentence(
                    pieces.flat_map(|it| it.split(" - ")),
                    is_asked,
                    &mut clauses,
                );
            }
        }
        let trace = text.lines().filter(|_| !is_command).find_map(trace_mark);
        Self { text, clauses, trace }
    }
}

fn trace_mark(line: &str) -> Option<&'static str> {
    let line = unquoted(line);
    let is_frame = is_pasted(&line) && line.trim_start().starts_with("at ") && line.contains(':');
    TRACE_MARKS.into_iter().find(|mark| line.contains(mark)).or(is_frame.then_some("a stack frame"))
}

/// Quoted mail, diffs, stack frames and indented code.
fn is_pasted(line: &str) -> bool {
    ["> ", "+", "-  ", "-\t", "@@", "diff --git", "    ", "\t", "$ "]
        .iter()
        .any(|it| line.starts_with(it))
}

/// Splits after a mark that ends a word, so that `app.py` and `1,000` stay whole.
fn split_after<'a>(text: &'a str, marks: &'a [char]) -> impl Iterator<Item = &'a str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let mut ends = rest.match_indices(marks).map(|(at, mark)| (at + mark.len(), mark));
        let end = ends.find(|&(end, mark)| !mark.is_ascii() || rest[end..].starts_with(' '));
        let piece;
        (piece, rest) = rest.split_at(end.map_or(rest.len(), |(end, _)| end));
        (!piece.is_empty()).then(|| piece.trim())
    })
}

/// Puts a neutral identifier in the place of each quotation.
fn unquoted(line: &str) -> String {
    let mut text = String::new();
    let mut rest = line;
    while let Some(c) = rest.chars().next() {
        rest = &rest[c.len_utf8()..];
        let closer = match c {
            '"' | '`' => Some(c),
            '“' => Some('”'),
            '\'' if !text.ends_with(char::is_alphanumeric) => Some(c),
            _ => None,
        };
        match closer.and_then(|closer| rest.split_once(closer)) {
            Some((_, after)) if !(text.is_empty() && after.trim().is_empty()) => {
                text.push_str("a_quotation");
                rest = after;
            }
            _ => text.push(c),
        }
    }
    text
}
