//! jest's output.

use super::tally::{Tally, counts};
use super::text::{Titles, indented, without_duration};
use super::{Cause, Status, cause};

pub(super) fn may_end(line: &str) -> bool {
    line.starts_with("Tests: ") || line.starts_with("No tests found")
}

pub(super) fn read(lines: &[&str], tally: &mut Tally) {
    let mut file = None;
    // The tree of tests stands between a file's heading and the next blank line.
    let mut tree: Option<Titles> = None;
    let mut failed_files = false;
    for (index, line) in lines.iter().enumerate() {
        if let Some(heading) =
            ["PASS ", "FAIL ", " PASS  ", " FAIL  "].iter().find_map(|word| line.strip_prefix(word))
        {
            file = heading.split(" (").next().and_then(|heading| heading.rsplit(' ').next());
            tree = Some(Titles::default());
            tally.end_errors();
        } else if let Some(title) = line.strip_prefix("  ● ") {
            tree = None;
            tally.end_errors();
            match title {
                "Test suite failed to run" => tally.error(file, Cause::Other),
                "Console" => {}
                _ if title.trim_start().starts_with("Cannot log after tests are done") => {}
                // After the summary, the same mark lists open handles.
                _ if file.is_none() && tally.closed => {}
                _ => tally.record(&title.replace(" › ", " > "), file, Status::Failed),
            }
        } else if let Some(summary) = line.strip_prefix("Test Suites: ") {
            failed_files |= counts(summary).any(|(word, _)| word == "failed");
            tally.stopped_early |= summary.contains(" of ")
                && summary.contains("failed")
                && !summary.contains("skipped");
            (file, tree) = (None, None);
        } else if let Some(summary) = line.strip_prefix("Tests: ") {
            let follows = index > 0 && lines[index - 1].starts_with("Test Suites: ");
            let goes_on = lines.get(index + 1).is_some_and(|next| next.starts_with("Snapshots: "));
            if follows || (index == 0 && goes_on) {
                tally.close(summary);
            }
        } else if line.starts_with("No tests found") {
            tally.closed = true;
        } else if let Some(titles) = tree.as_mut().filter(|_| line.starts_with("  ")) {
            let (indent, text) = indented(line);
            match result(text) {
                Some((status, title)) => {
                    tally.record(titles.id(indent, without_duration(title)), file, status);
                }
                None => titles.open(indent, text),
            }
        } else {
            tree = None;
            tally.explain(|| cause::javascript(line));
        }
    }
    if failed_files && tally.failed == 0 && tally.errors.is_empty() {
        tally.error(None, Cause::Other);
    }
}

fn result(text: &str) -> Option<(Status, &str)> {
    let marks = [
        ("✓ ", Status::Passed),
        ("√ ", Status::Passed),
        ("✕ ", Status::Failed),
        ("× ", Status::Failed),
        ("○ skipped ", Status::Skipped),
        ("✎ todo ", Status::Skipped),
    ];
    marks.into_iter().find_map(|(mark, status)| Some((status, text.strip_prefix(mark)?)))
}
