//! The output of `cargo nextest run`.

use foldhash::HashMap;

use super::tally::Tally;
use super::text::{between, cut, cut_last, without_position};
use super::{Status, cargo};

pub(super) fn may_end(line: &str) -> bool {
    line.starts_with("     Summary [") || line.starts_with("error: could not compile")
}

pub(super) fn read(lines: &[&str], tally: &mut Tally) {
    cargo::read_build_errors(lines, tally);
    // A retried test is named once for each try, and the last one stands.
    let mut results: Vec<(&str, Status)> = Vec::new();
    let (mut positions, mut panics) = (HashMap::default(), HashMap::default());
    for line in lines {
        // nextest right-aligns its own words in twelve columns, and indents what tests print.
        let Some((label, rest)) = line
            .split_at_checked(12)
            .and_then(|(label, rest)| Some((label.trim_ascii_start(), rest.strip_prefix(" [")?)))
        else {
            if let Some(rest) = line.trim_ascii_start().strip_prefix("thread '")
                && let (Some((name, _)), Some(location)) =
                    (rest.split_once('\''), between(rest, " panicked at ", ":"))
            {
                panics.insert(name, without_position(location));
            }
            tally.failed = tally.failed.max(u32::from(*line == "error: test run failed"));
            continue;
        };
        let Some((_, rest)) = cut(rest, "] ") else { continue };
        if label == "Summary"
            && let Some((ran, summary)) = rest.split_once(" run: ")
        {
            tally.close(summary);
            tally.stopped_early |= ran.contains('/');
        } else if let (Some(status), Some((binary, name))) =
            (status(label), cut(without_counter(rest), " "))
        {
            if label == "PASS" {
                tally.record(name, None, status);
                continue;
            }
            let position = *positions.entry((binary, name)).or_insert(results.len());
            match results.get_mut(position) {
                Some(known) if label.starts_with("TRY") => known.1 = status,
                Some(known) => known.1 = known.1.max(status),
                None => results.push((name, status)),
            }
        }
    }
    for (name, status) in results {
        tally.next_unit();
        tally.record(name, panics.get(name).copied().filter(|_| status == Status::Failed), status);
    }
}

fn without_counter(text: &str) -> &str {
    text.strip_prefix('(').and_then(|rest| cut(rest, ") ")).map_or(text, |(_, rest)| rest)
}

fn status(label: &str) -> Option<Status> {
    match cut_last(label, " ").map_or(label, |(_, word)| word) {
        "PASS" | "LEAK" => Some(Status::Passed),
        "SKIP" => Some(Status::Skipped),
        "FAIL" | "TIMEOUT" | "TMT" | "ABORT" | "XFAIL" | "LEAK-FAIL" => Some(Status::Failed),
        word => word.starts_with("SIG").then_some(Status::Failed),
    }
}
