//! vitest's output, from its default, verbose, dot and agent reporters.

use super::tally::{Tally, counts};
use super::text::{before, between, cut, cut_last, is_duration};
use super::{Cause, Status, cause};

pub(super) fn may_end(line: &str) -> bool {
    line.starts_with("      Tests  ") || line.starts_with("No test files found")
}

pub(super) fn read(lines: &[&str], tally: &mut Tally) {
    let mut in_failed_suites = false;
    let mut failed_files = 0;
    for (index, line) in lines.iter().enumerate() {
        let previous = index.checked_sub(1).map(|before| lines[before]);
        if line.starts_with('⎯') {
            in_failed_suites =
                line.contains("Failed Suites") || (in_failed_suites && !line.contains(' '));
            tally.end_errors();
        } else if let Some(heading) = line.strip_prefix(" FAIL  ") {
            match (test(heading), between(heading, " [ ", " ]")) {
                (Some((file, _)), _) if in_failed_suites => tally.error(Some(file), Cause::Other),
                (Some((file, id)), _) => tally.record(id, Some(file), Status::Failed),
                (None, Some(file)) => tally.error(Some(file), Cause::Other),
                (None, None) => {}
            }
        } else if let Some(summary) = line.strip_prefix(" Test Files  ") {
            tally.stopped_early |= falls_short(summary);
            failed_files += counts(summary).filter(|(word, _)| *word == "failed").count();
        } else if let Some(summary) = line.strip_prefix("      Tests  ") {
            if previous.is_none_or(|line| line.starts_with(" Test Files  ")) {
                tally.close(summary);
                tally.stopped_early |= falls_short(summary);
            }
        } else if line.starts_with("     Errors  ") && tally.closed {
            tally.error(None, Cause::Other);
        } else if line.starts_with("No test files found") {
            tally.closed = true;
        } else if let Some((status, (file, id))) = verbose_result(line) {
            tally.record(id, Some(file), status);
        } else {
            tally.explain(|| cause::javascript(line));
        }
    }
    if failed_files > 0 && tally.failed == 0 && tally.errors.is_empty() {
        tally.error(None, Cause::Other);
    }
}

/// Whether the counts in `1 failed | 1 passed (3)` leave some of the total out.
fn falls_short(summary: &str) -> bool {
    let total = between(summary, "(", ")").and_then(|total| total.parse::<u32>().ok());
    total.is_some_and(|total| {
        counts(summary).map(|(_, count)| count).fold(0, u32::saturating_add) < total
    })
}

/// The file and id in `project file > group > title`.
fn test(text: &str) -> Option<(&str, &str)> {
    let (place, id) = cut(text, " > ")?;
    let file = cut_last(place, " ").map_or(place, |(_, file)| file);
    cut(file, ".").map(|_| (file, id))
}

fn verbose_result(line: &str) -> Option<(Status, (&str, &str))> {
    let marks = [
        (" ✓ ", Status::Passed),
        (" × ", Status::Failed),
        (" ↓ ", Status::Skipped),
        (" □ ", Status::Skipped),
    ];
    let (status, text) =
        marks.into_iter().find_map(|(mark, status)| Some((status, line.strip_prefix(mark)?)))?;
    let text = before(text, " (retry x");
    let text =
        cut_last(text, " ").filter(|(_, time)| is_duration(time)).map_or(text, |(text, _)| text);
    Some((status, test(text)?))
}
