//! unittest's output, which Django's runner shares.

use std::borrow::Cow;

use foldhash::HashSet;

use super::tally::Tally;
use super::text::{cut, cut_last};
use super::{Cause, Status, cause};

const RULE: &str = "----------------------------------------------------------------------";

pub(super) fn may_end(line: &str) -> bool {
    verdict(line).is_some()
}

pub(super) fn read(lines: &[&str], tally: &mut Tally) {
    let (mut ran, mut running) = (None, None);
    // Each failed subtest has a heading and is counted as a failure, though its test is counted once.
    let (mut headings, mut failures) = (0_u32, HashSet::default());
    let mut unloaded = 0_u32;
    for (index, line) in lines.iter().enumerate() {
        let previous = index.checked_sub(1).map(|before| lines[before]);
        if let Some(heading) = ["FAIL: ", "ERROR: ", "UNEXPECTED SUCCESS: "]
            .iter()
            .find_map(|word| line.strip_prefix(word))
            && previous.is_none_or(|rule| rule.starts_with("======"))
            && let Some(id) = id(heading)
        {
            tally.end_errors();
            headings += 1;
            if id.starts_with("unittest.loader.") {
                unloaded += 1;
                tally.error(heading.split(' ').next(), Cause::Other);
            } else {
                record(tally, &id, Status::Failed);
                failures.insert(id);
            }
        } else if let Some(rest) = line.strip_prefix("Ran ") {
            let count = rest.split_once(" test").and_then(|(count, _)| count.parse::<u32>().ok());
            ran = count.filter(|_| previous.is_none_or(|rule| rule == RULE));
            tally.end_errors();
        } else if let Some(details) =
            verdict(line).filter(|_| ran.is_some() || line.starts_with("FAILED ("))
        {
            let count = |keys: &[&str]| {
                let pairs = details.split(", ").filter_map(|pair| pair.split_once('='));
                pairs
                    .filter(|(key, _)| keys.contains(key))
                    .filter_map(|(_, count)| count.parse().ok())
                    .fold(0, u32::saturating_add)
            };
            let unnamed =
                count(&["failures", "errors", "unexpected successes"]).saturating_sub(headings);
            let failed = unnamed.saturating_add(u32::try_from(failures.len()).unwrap_or(u32::MAX));
            let skipped = count(&["skipped", "expected failures"]);
            tally.add(
                "passed",
                [failed, skipped, unloaded]
                    .into_iter()
                    .fold(ran.take().unwrap_or(0), u32::saturating_sub),
            );
            tally.add("failed", failed);
            tally.add("skipped", skipped);
            tally.closed = true;
            (headings, unloaded, failures) = Default::default();
        } else {
            tally.explain(|| cause::python(line));
            // In verbose output, a docstring puts the outcome on the line after the name.
            running = line.starts_with("test").then(|| id(line)).flatten().or(running);
            if running.is_some()
                && let Some((_, outcome)) = cut_last(line, " ...")
                && let (Some(id), Some(status)) = (running.take(), status(outcome.trim_ascii()))
                && !id.starts_with("unittest.loader.")
            {
                record(tally, &id, status);
            }
        }
    }
}

fn verdict(line: &str) -> Option<&str> {
    let details =
        ["OK", "FAILED", "NO TESTS RAN"].iter().find_map(|word| line.strip_prefix(word))?;
    if details.is_empty() {
        Some(details)
    } else {
        details.strip_prefix(" (")?.strip_suffix(')').filter(|pairs| pairs.contains('='))
    }
}

/// The dotted name in `test_x (module.Class.test_x)`. Before Python 3.11 the parentheses lack the method.
fn id(text: &str) -> Option<Cow<'_, str>> {
    let (method, rest) = cut(text, " ")?;
    let place = cut(rest.strip_prefix('(')?, ")")?.0;
    Some(if place.strip_suffix(method).is_some_and(|class| class.ends_with('.')) {
        place.into()
    } else {
        [place, ".", method].concat().into()
    })
}

fn record(tally: &mut Tally, id: &str, status: Status) {
    let module = cut_last(id, ".").and_then(|(class, _)| Some(cut_last(class, ".")?.0));
    tally.record(id, module.filter(|module| *module != "__main__"), status);
}

fn status(outcome: &str) -> Option<Status> {
    match outcome {
        "ok" => Some(Status::Passed),
        "FAIL" | "ERROR" => Some(Status::Failed),
        _ => (outcome.starts_with("skipped") || outcome == "expected failure")
            .then_some(Status::Skipped),
    }
}
