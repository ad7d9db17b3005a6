//! The output of `cargo test`: the compiler's errors, then one section for each test binary.

use super::tally::Tally;
use super::text::{before, between, cut, without_position};
use super::{Cause, Status, cause};

pub(super) fn may_end(line: &str) -> bool {
    line.starts_with("test result: ") || line.starts_with("error: ")
}

pub(super) fn read(lines: &[&str], tally: &mut Tally) {
    read_build_errors(lines, tally);
    let (mut in_captured, mut in_failure_list, mut in_binary) = (false, false, false);
    let (mut failed_targets, mut went_on) = (0, false);
    for line in lines {
        in_failure_list &= line.starts_with("    ");
        if let Some(result) = line.strip_prefix("test result: ") {
            if let Some((verdict, summary)) =
                result.split_once(". ").filter(|(verdict, _)| !in_captured || *verdict != "ok")
            {
                tally.close(summary);
                tally.failed = tally.failed.max(u32::from(verdict != "ok"));
                (in_captured, in_binary) = (false, false);
            }
        } else if let Some(rest) = line.strip_prefix("thread '") {
            let name = rest.split('\'').next().unwrap_or(rest);
            if let Some((_, location)) = cut(rest, " panicked at ") {
                tally.locate(name, without_position(location));
            } else if rest.ends_with("has overflowed its stack") {
                record(tally, name, Status::Failed);
            }
        } else if matches!(*line, "failures:" | "successes:") {
            (in_captured, in_failure_list) = (false, *line == "failures:");
        } else if line.starts_with("---- ") && line.ends_with(" stdout ----") {
            in_captured = true;
        } else if in_captured {
            // What a test printed says nothing about the others.
        } else if in_failure_list {
            record(tally, line.trim_start(), Status::Failed);
        } else if line.starts_with("running ")
            && (line.ends_with(" tests") || line.ends_with(" test"))
        {
            tally.stopped_early |= in_binary;
            in_binary = true;
            tally.next_unit();
        } else if let Some((name, outcome)) =
            line.strip_prefix("test ").and_then(|rest| cut(rest, " ... "))
        {
            match before(outcome, ",") {
                "ok" => record(tally, name, Status::Passed),
                "FAILED" => record(tally, name, Status::Failed),
                "ignored" => record(tally, name, Status::Skipped),
                _ => {}
            }
        } else if let Some(name) = line.strip_suffix(" --- FAILED") {
            record(tally, name, Status::Failed);
        } else if let Some(error) = line.strip_prefix("error: ") {
            let lists_targets =
                error.ends_with(" target failed:") || error.ends_with(" targets failed:");
            went_on |= lists_targets || error.starts_with("doctest failed");
            if lists_targets {
                failed_targets = failed_targets
                    .max(error.split(' ').next().and_then(|count| count.parse().ok()).unwrap_or(1));
            } else if error.starts_with("test failed, to rerun")
                || error.starts_with("doctest failed, to rerun")
            {
                failed_targets += 1;
            }
        }
    }
    tally.closed |= failed_targets > 0;
    tally.failed = tally.failed.max(failed_targets);
    tally.stopped_early |= in_binary || (failed_targets > 0 && !went_on);
}

fn record(tally: &mut Tally, name: &str, status: Status) {
    // A doc test's line number moves with every edit above it.
    let name = before(name, " (line ");
    let name = name.strip_suffix(" - should panic").unwrap_or(name);
    tally.record(name, cut(name, " - ").map(|(file, _)| file), status);
}

/// The compiler's errors, if the build failed.
pub(super) fn read_build_errors(lines: &[&str], tally: &mut Tally) {
    if !lines.iter().any(|line| line.starts_with("error: could not compile")) {
        return;
    }
    for (index, line) in lines.iter().enumerate() {
        // The short format puts the location first.
        let (location, error) = match cut(line, ": error") {
            Some((location, error)) if !location.contains(' ') => (Some(location), Some(error)),
            _ => (
                lines.get(index + 1).and_then(|next| next.trim_start().strip_prefix("--> ")),
                line.strip_prefix("error"),
            ),
        };
        if let (Some(location), Some((code, message))) =
            (location, error.and_then(|error| error.split_once(": ")))
        {
            let source = lines.get(index + 2..lines.len().min(index + 5)).unwrap_or_default();
            tally.error(Some(without_position(location)), compiler_cause(code, message, source));
        }
    }
    if tally.errors.is_empty() {
        tally.error(None, Cause::Other);
    }
    (tally.closed, tally.stopped_early) = (true, true);
}

fn compiler_cause(code: &str, message: &str, source: &[&str]) -> Cause {
    const SYNTAX: [&str; 9] = [
        "expected", "unexpected", "unclosed", "mismatched closing", "unterminated",
        "unknown start", "this file contains", "missing `", "unmatched",
    ];
    let quoted = |marker| between(message, marker, "`");
    let name = match code.trim_matches(['[', ']']) {
        "E0559" | "E0560" | "E0026" => quoted("named `"),
        "E0405" | "E0412" | "E0422" | "E0425" | "E0432" | "E0433" | "E0531" | "E0583" | "E0599"
        | "E0609" => quoted("`"),
        "E0061" => called_function(source),
        "" if message.starts_with("cannot find") => quoted("`"),
        "E0758" | "E0762" | "E0765" => return Cause::Syntax,
        "" if SYNTAX.iter().any(|start| message.starts_with(start)) => return Cause::Syntax,
        _ => None,
    };
    name.and_then(|path| path.rsplit("::").next()).map_or(Cause::Other, cause::missing)
}

/// The name that the compiler underlines in a quoted line of source.
fn called_function<'a>(source: &[&'a str]) -> Option<&'a str> {
    let [_, code, marks] = source else { return None };
    code.get(marks.find('^')?..)?.split('(').next()
}
