//! pytest's output.

use super::tally::{Tally, counts};
use super::text::{before, between, cut, is_duration};
use super::{Cause, Status, cause};

const BROKEN_CONFTEST: &str = "ImportError while loading conftest";

pub(super) fn may_end(line: &str) -> bool {
    summary(line).is_some()
        || line.ends_with("[100%]")
        || line.starts_with('!')
        || line.starts_with(BROKEN_CONFTEST)
}

pub(super) fn read(lines: &[&str], tally: &mut Tally) {
    let last_summary = lines.iter().rposition(|line| summary(line).is_some());
    let mut reader = Reader { tally: std::mem::take(tally), ..Reader::default() };
    for (index, line) in lines.iter().enumerate() {
        match summary(line) {
            Some(text) if !reader.in_captured || Some(index) == last_summary => reader.close(text),
            _ => reader.line(line),
        }
    }
    *tally = reader.finish();
}

#[derive(Default)]
struct Reader<'a, 'w> {
    tally: Tally<'w>,
    /// In what a test printed.
    in_captured: bool,
    in_failures: bool,
    /// The heading of a failure whose file has not been seen yet.
    heading: Option<&'a str>,
    /// The failures by their headings, for when the short summary is switched off.
    headed: Vec<String>,
    /// The marks of the progress lines, for when `-qq` leaves out the summary.
    progress: String,
    reached_end: bool,
    collection_errors: u32,
}

impl<'a, 'w> Reader<'a, 'w> {
    fn line(&mut self, line: &'a str) {
        if let Some(title) = banner(line, '=') {
            if matches!(
                title,
                "FAILURES" | "ERRORS" | "PASSES" | "short test summary info" | "warnings summary"
            ) {
                (self.in_captured, self.in_failures) = (false, title == "FAILURES");
                self.tally.end_errors();
            }
        } else if let Some(title) = banner(line, '_').filter(|title| !title.starts_with('_')) {
            self.in_captured = false;
            self.tally.end_errors();
            match title.strip_prefix("ERROR collecting ") {
                Some(file) => self.tally.error(Some(file), Cause::Other),
                None => self.heading = Some(title).filter(|_| self.in_failures),
            }
        } else if let Some(title) = banner(line, '-') {
            self.in_captured |= title.starts_with("Captured ");
        } else if let Some(title) = banner(line, '!') {
            self.tally.stopped_early = true;
            self.reached_end |=
                title.starts_with("stopping after") || title.starts_with("Interrupted");
        } else if let Some(message) = line.strip_prefix("E   ") {
            self.tally.explain(|| cause::python(message));
        } else if line.starts_with(BROKEN_CONFTEST) {
            self.tally.error(between(line, "'", "'"), Cause::Other);
            (self.tally.closed, self.tally.stopped_early) = (true, true);
        } else if !self.in_captured {
            self.result(line);
        }
    }

    fn result(&mut self, line: &'a str) {
        // With xdist: `[gw0] [ 50%] PASSED id`.
        let line = if line.starts_with("[gw") {
            cut(line, "%] ").map_or(line, |(_, rest)| rest)
        } else {
            line
        };
        let Some((first, rest)) = cut(line, " ") else { return };
        if let Some(status) = status(first) {
            let rest = if first.starts_with("SUB") {
                rest.rsplit_once(") ").map_or(rest, |(_, id)| id)
            } else {
                rest
            };
            let id = node_id(rest, before(rest, " "));
            if cut(id, "::").is_some() {
                self.record(id, status);
            } else if first == "ERROR" && crate::path::extension(id) == "py" {
                self.collection_error(id, rest);
            }
        } else if cut(first, ".py::").is_some() {
            let id = node_id(line, first);
            if let Some(status) = status(before(line[id.len()..].trim_ascii_start(), " ")) {
                self.record(id, status);
            }
        } else if line.ends_with("%]") && first.bytes().all(|mark| b".FEsxX".contains(&mark)) {
            self.progress.push_str(first);
            self.reached_end |= line.ends_with("[100%]");
        } else if self.tally.named_failures == 0
            && let Some((file, _)) = cut(first, ".py:")
            && let Some(heading) = self.heading.take()
        {
            let (name, parameters) = heading.split_at(heading.find('[').unwrap_or(heading.len()));
            self.headed.push(format!("{file}.py::{}{parameters}", name.replace('.', "::")));
        }
    }

    fn record(&mut self, id: &str, status: Status) {
        self.tally.record(id, Some(before(id, "::")), status);
    }

    /// A file in the short summary, whose traceback may have been cut or switched off.
    fn collection_error(&mut self, file: &str, line: &str) {
        self.collection_errors += 1;
        if !self.tally.errors.iter().take(1000).any(|error| error.file.as_deref() == Some(file)) {
            let cause = line.split_once(" - ").and_then(|(_, message)| cause::python(message));
            self.tally.error(Some(file), cause.unwrap_or(Cause::Other));
        }
    }

    fn close(&mut self, summary: &str) {
        self.tally.close(summary);
        // Errors are those of collection, and of tests whose fixtures failed.
        let errors = counts(summary)
            .find(|(word, _)| word.starts_with("error"))
            .map_or(0, |(_, count)| count);
        let unloaded = u32::try_from(self.tally.errors.len())
            .unwrap_or(u32::MAX)
            .max(std::mem::take(&mut self.collection_errors));
        self.tally.add("failed", errors.saturating_sub(unloaded));
        (self.in_captured, self.in_failures) = (false, false);
    }

    fn finish(mut self) -> Tally<'w> {
        if self.tally.named_failures == 0 {
            for id in std::mem::take(&mut self.headed) {
                self.record(&id, Status::Failed);
            }
        }
        if !self.tally.closed && self.reached_end {
            for mark in self.progress.bytes() {
                let word = match mark {
                    b'.' | b'X' => "passed",
                    b'F' | b'E' => "failed",
                    _ => "skipped",
                };
                self.tally.add(word, 1);
            }
            self.tally.closed = true;
        }
        self.tally
    }
}

/// The counts in a closing line such as `=== 1 failed, 2 passed in 0.1s ===`.
fn summary(line: &str) -> Option<&str> {
    const WORDS: [&str; 8] =
        ["passed", "failed", "skipped", "deselected", "xfailed", "xpassed", "error", "warning"];
    let text = banner(line, '=').unwrap_or(line);
    if !text.starts_with(|letter: char| letter.is_ascii_digit() || letter == 'n') {
        return None;
    }
    let (tally, time) = cut(text, " in ")?;
    let is_tally = tally == "no tests ran"
        || counts(tally)
            .next()
            .is_some_and(|(word, _)| WORDS.contains(&word.trim_end_matches('s')));
    (is_tally && is_duration(time.split(" (").next()?)).then_some(tally)
}

/// The title in a line such as `==== title ====`.
fn banner(line: &str, rule: char) -> Option<&str> {
    line.strip_prefix(rule)?
        .strip_suffix(rule)?
        .trim_matches(rule)
        .strip_prefix(' ')?
        .strip_suffix(' ')
}

fn status(word: &str) -> Option<Status> {
    match word {
        "PASSED" | "XPASS" => Some(Status::Passed),
        "FAILED" | "ERROR" => Some(Status::Failed),
        "SKIPPED" | "XFAIL" => Some(Status::Skipped),
        _ => word.starts_with("SUBFAIL").then_some(Status::Failed),
    }
}

/// The id at the start of `text`, whose first word is `first`. Only its parameters can hold spaces.
fn node_id<'a>(text: &'a str, first: &'a str) -> &'a str {
    if cut(first, "[").is_none() {
        return first;
    }
    let ends_id = |rest: &str| {
        rest.starts_with("- ") || rest.starts_with("<- ") || status(before(rest, " ")).is_some()
    };
    let mut ends = memchr::memchr_iter(b']', text.as_bytes()).map(|at| at + 1);
    let end = ends.find(|&end| text[end..].strip_prefix(' ').is_some_and(ends_id));
    &text[..end.or_else(|| text.rfind(']').map(|at| at + 1)).unwrap_or(first.len())]
}
