use std::collections::HashMap;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use chainward_engine::{Problem, Source};

use crate::{Inputs, built_in};

/// Shows a problem with the line that it is about, in colour if `styled`.
pub fn render(problem: &Problem, inputs: &Inputs, styled: bool) -> String {
    render_all([problem], inputs, styled).collect()
}

/// Shows each of many problems, and splits each file into lines only once.
pub fn render_all<'a>(
    problems: impl IntoIterator<Item = &'a Problem>,
    inputs: &'a Inputs,
    styled: bool,
) -> impl Iterator<Item = String> {
    let mut files = HashMap::<&str, Vec<&str>>::new();
    problems.into_iter().map(move |problem| {
        let lines = files.entry(&problem.source.file).or_insert_with_key(|file| {
            let text = inputs.text_of(file).or_else(|| built_in::text_of(file));
            text.unwrap_or_default().lines().collect()
        });
        render_among(problem, lines, styled)
    })
}

fn render_among(problem: &Problem, lines: &[&str], styled: bool) -> String {
    let level = if problem.is_error() { Level::ERROR } else { Level::WARNING };
    let mut group = Group::with_title(level.primary_title(&problem.message));
    let Source { file, line, column } = &problem.source;
    let number = *line as usize;
    group = match lines.get(number.saturating_sub(1)) {
        Some(&text) => {
            let mark = AnnotationKind::Primary.span(word_at(text, *column as usize));
            group.element(Snippet::source(text).path(file).line_start(number).annotation(mark))
        }
        None => group.element(annotate_snippets::Origin::path(file).line(number)),
    };
    if let Some(help) = &problem.help {
        group = group.element(Level::HELP.message(help));
    }
    if styled { Renderer::styled() } else { Renderer::plain() }.render(&[group])
}

/// The bytes of the word, or the quoted text, that starts at a column.
fn word_at(line: &str, column: usize) -> std::ops::Range<usize> {
    let mut rest = line.char_indices().skip(column.saturating_sub(1));
    let Some((start, first)) = rest.next() else { return line.len()..line.len() };
    let end = if matches!(first, '"' | '\'') {
        rest.find(|(_, c)| *c == first).map(|(at, _)| at + 1)
    } else {
        rest.find(|(_, c)| c.is_whitespace() || ":,]}".contains(*c)).map(|(at, _)| at)
    };
    start..end.unwrap_or(line.len())
}
