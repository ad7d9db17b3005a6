//! mocha's output, from the reporters that end in its usual summary.

use super::tally::{Tally, counts};
use super::text::{Titles, between, indented, without_duration, without_position};
use super::{Cause, Status, cause};

const LOAD_ERROR: &str = "Exception during run:";

pub(super) fn may_end(line: &str) -> bool {
    let (indent, text) = indented(line);
    count(indent, text).is_some() || text.starts_with(LOAD_ERROR)
}

pub(super) fn read(lines: &[&str], tally: &mut Tally) {
    let mut titles = Titles::default();
    let mut in_failures = false;
    let mut failure = String::new();
    for (index, line) in lines.iter().enumerate() {
        let (indent, text) = indented(line);
        if let Some((word, count)) = count(indent, text) {
            let goes_on = |next: &&str| {
                next.is_empty() || next.ends_with(" pending") || next.ends_with(" failing")
            };
            let stands_apart = (index == 0 || lines[index - 1].is_empty())
                && lines.get(index + 1).is_none_or(goes_on);
            if word != "passing" || stands_apart {
                tally.add(word, count);
                tally.closed = true;
                in_failures = word == "failing";
            }
        } else if text.starts_with(LOAD_ERROR) {
            read_load_error(tally, &lines[index..]);
            break;
        } else if in_failures {
            if let Some(id) = failure_id(&lines[index..]) {
                // A failed hook keeps the rest of its group from running.
                tally.stopped_early |= id.contains("\" hook");
                tally.record(&id, None, Status::Failed);
                failure = id;
            } else if text.starts_with("at Context.") {
                tally.locate(&failure, without_position(between(text, "(", ")").unwrap_or(text)));
            }
        } else if let Some(title) =
            ["✔ ", "✓ ", "√ "].iter().find_map(|mark| text.strip_prefix(mark))
        {
            tally.record(titles.id(indent, without_duration(title)), None, Status::Passed);
        } else if let Some(title) = text.strip_prefix("- ").filter(|_| indent >= 2) {
            tally.record(titles.id(indent, title), None, Status::Skipped);
        } else if indent >= 2 && numbered(text).is_none() {
            titles.open(indent, text);
        }
    }
}

/// A line of the summary.
fn count(indent: usize, text: &str) -> Option<(&str, u32)> {
    let is_short = indent == 2 && text.len() < 40;
    let count = is_short.then(|| counts(text).next())?;
    count.filter(|(word, _)| matches!(*word, "passing" | "pending" | "failing"))
}

fn numbered(text: &str) -> Option<&str> {
    text.strip_prefix(|digit: char| digit.is_ascii_digit())?
        .trim_start_matches(|digit: char| digit.is_ascii_digit())
        .strip_prefix(") ")
}

/// The id in a failure's heading, which has one title on each line and a colon after the last.
fn failure_id(lines: &[&str]) -> Option<String> {
    let first = numbered(lines[0].strip_prefix("  ")?)?;
    let last = lines.iter().take(32).position(|line| line.ends_with(':'))?;
    let titles: Vec<&str> =
        [first].into_iter().chain(lines[1..=last].iter().map(|line| line.trim_start())).collect();
    titles.join(" > ").strip_suffix(':').map(str::to_owned)
}

/// mocha stops at the first file that it cannot load, and prints only the exception.
fn read_load_error(tally: &mut Tally, lines: &[&str]) {
    let file = lines.iter().find_map(|line| {
        let place =
            between(line, "[ @", " ]").or_else(|| Some(line.split_once("imported from ")?.1));
        let place = place.or_else(|| {
            line.split_once("Exception during run: ")
                .map(|(_, rest)| rest)
                .filter(|rest| !rest.contains(' '))
        });
        let place = place
            .or_else(|| line.strip_prefix("- "))
            .or_else(|| between(line, " (", ")").filter(|_| line.starts_with("    at ")));
        place
            .map(without_position)
            .filter(|file| !file.starts_with("node:") && !file.contains("node_modules"))
    });
    tally
        .error(file, lines.iter().find_map(|line| cause::javascript(line)).unwrap_or(Cause::Other));
    (tally.closed, tally.stopped_early) = (true, true);
}
