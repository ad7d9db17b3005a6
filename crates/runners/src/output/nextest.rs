//! The output of `cargo nextest run`.

use super::tally::Tally;
use super::text::{between, without_position};
use super::{Status, cargo};

pub(super) fn read(lines: &[&str]) -> Tally {
    let mut tally = cargo::build_errors(lines);
    // A retried test is named once for each try, and the last one stands.
    let mut results: Vec<(&str, &str, Status)> = Vec::new();
    let mut positions = std::collections::HashMap::new();
    let mut panics = std::collections::HashMap::new();
    for line in lines {
        // nextest right-aligns its own words in twelve columns, and indents what tests print.
        let Some((label, rest)) = line
            .split_at_checked(12)
            .and_then(|(label, rest)| Some((label.trim_start(), rest.strip_prefix(" [")?)))
        else {
            if let Some(rest) = line.trim_start().strip_prefix("thread '")
                && let (Some((name, _)), Some(location)) =
                    (rest.split_once('\''), between(rest, " panicked at ", ":"))
            {
                panics.insert(name, without_position(location));
            }
            tally.failed = tally.failed.max(u32::from(*line == "error: test run failed"));
            continue;
        };
        let Some((_, rest)) = rest.split_once("] ") else { continue };
        if let Some((ran, summary)) = rest.split_once(" run: ").filter(|_| label == "Summary") {
            tally.close(summary);
            tally.stopped_early |= ran.contains('/');
        } else if let (Some(status), Some((binary, name))) =
            (status(label), without_counter(rest).split_once(' '))
        {
            let position = *positions.entry((binary, name)).or_insert(results.len());
            match results.get_mut(position) {
                Some(known) if label.starts_with("TRY") => known.2 = status,
                Some(known) => known.2 = known.2.max(status),
                None => results.push((binary, name, status)),
            }
        }
    }
    for (_, name, status) in results {
        tally.next_unit();
        tally.record(name, panics.get(name).copied().filter(|_| status == Status::Failed), status);
    }
    tally
}

fn without_counter(text: &str) -> &str {
    text.strip_prefix('(').and_then(|rest| rest.split_once(") ")).map_or(text, |(_, rest)| rest)
}

fn status(label: &str) -> Option<Status> {
    match label.rsplit(' ').next()? {
        "PASS" | "LEAK" => Some(Status::Passed),
        "SKIP" => Some(Status::Skipped),
        "FAIL" | "TIMEOUT" | "TMT" | "ABORT" | "XFAIL" | "LEAK-FAIL" => Some(Status::Failed),
        word => word.starts_with("SIG").then_some(Status::Failed),
    }
}
