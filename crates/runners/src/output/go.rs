//! The output of `go test`, plain, verbose or as JSON.

use std::collections::HashSet;

use super::tally::Tally;
use super::text::{between, indented, is_duration, without_duration, without_position};
use super::{Cause, Status, cause};

pub(super) fn read(lines: &[&str]) -> Tally {
    #[derive(serde::Deserialize)]
    struct Event {
        #[serde(rename = "Output")]
        output: String,
    }
    let is_event =
        |line: &str| line.starts_with("{\"Time\"") || line.starts_with("{\"ImportPath\"");
    if !lines.iter().any(|line| is_event(line)) {
        return read_text(lines);
    }
    let events = lines.iter().filter_map(|line| serde_json::from_str::<Event>(line).ok());
    let text: String = events.map(|event| event.output).collect();
    read_text(&text.lines().collect::<Vec<_>>())
}

fn read_text(lines: &[&str]) -> Tally {
    let mut tally = Tally::default();
    let mut package = Package::default();
    let (mut in_build, mut any_failed) = (false, false);
    for line in lines {
        let (indent, text) = indented(line);
        if let Some((status, name)) = result(text) {
            package.results.push((name, status));
            package.current = name;
        } else if let Some(name) =
            ["=== RUN ", "=== CONT ", "=== NAME "].iter().find_map(|word| line.strip_prefix(word))
        {
            (package.current, in_build) = (name.trim_start(), false);
        } else if let Some(outcome) = package_outcome(line, "ok  \t") {
            std::mem::take(&mut package).close(
                &mut tally,
                (!outcome.contains("[no tests to run]")).then_some(Status::Passed),
            );
            in_build = false;
        } else if line.starts_with("FAIL\t") && line.ends_with(" failed]") {
            if tally.errors.is_empty() {
                tally.error(None, Cause::Other);
            }
            (tally.closed, in_build) = (true, false);
        } else if package_outcome(line, "FAIL\t").is_some() {
            std::mem::take(&mut package).close(&mut tally, Some(Status::Failed));
            in_build = false;
        } else if line.starts_with("?   \t") {
            tally.closed = true;
        } else if *line == "FAIL" {
            any_failed = true;
        } else if line.starts_with("panic: ") || line.starts_with("fatal error: ") {
            package.crashed = true;
        } else if line.starts_with("# ") {
            in_build = true;
        } else if (in_build || indent > 0)
            && let Some((location, message)) =
                text.split_once(": ").or_else(|| Some((text.strip_suffix(':')?, "")))
            && let file = without_position(location)
            && file.len() < location.len()
            && crate::path::extension(file) == "go"
        {
            if indent == 0 {
                tally.error(Some(file), compiler_cause(message));
            } else {
                package.logs.push((package.current, file));
            }
        }
    }
    // Results with no line for their package: the output was cut, or a test ended the process.
    if !package.results.is_empty() && tally.closed {
        package.close(&mut tally, None);
    }
    if any_failed && tally.errors.is_empty() {
        tally.failed = tally.failed.max(1);
    }
    tally
}

#[derive(Default)]
struct Package<'a> {
    results: Vec<(&'a str, Status)>,
    /// Each test that logged, and from which file.
    logs: Vec<(&'a str, &'a str)>,
    current: &'a str,
    crashed: bool,
}

impl Package<'_> {
    fn close(self, tally: &mut Tally, outcome: Option<Status>) {
        tally.next_unit();
        // A test with subtests only repeats their outcome.
        let parents: HashSet<_> = (self.results.iter())
            .flat_map(|&(name, status)| {
                name.match_indices('/').take(16).map(move |(at, _)| (&name[..at], status))
            })
            .collect();
        let own = || self.results.iter().filter(|result| !parents.contains(result));
        for &(name, status) in own() {
            tally.record(name, None, status);
            tally.add(word(status), 1);
            if let Some(&(_, file)) = self
                .logs
                .iter()
                .take(1000)
                .find(|(test, _)| *test == name && status == Status::Failed)
            {
                tally.locate(name, file);
            }
        }
        match outcome {
            Some(Status::Failed) if !own().any(|(_, status)| *status == Status::Failed) => {
                tally.add("failed", 1);
            }
            Some(Status::Passed) if self.results.is_empty() => tally.add("passed", 1),
            _ => {}
        }
        tally.stopped_early |= self.crashed && outcome == Some(Status::Failed);
        tally.closed = true;
    }
}

fn word(status: Status) -> &'static str {
    match status {
        Status::Passed => "passed",
        Status::Skipped => "skipped",
        Status::Failed => "failed",
    }
}

fn result(text: &str) -> Option<(Status, &str)> {
    let (word, name) = text.strip_prefix("--- ")?.split_once(": ")?;
    let status = match word {
        "PASS" => Status::Passed,
        "FAIL" => Status::Failed,
        "SKIP" => Status::Skipped,
        _ => return None,
    };
    Some((status, without_duration(name)))
}

/// What follows the package in `ok  \tpackage\t0.1s`.
fn package_outcome<'a>(line: &'a str, verdict: &str) -> Option<&'a str> {
    let (_, outcome) = line.strip_prefix(verdict)?.split_once('\t')?;
    outcome
        .split([' ', '\t'])
        .next()
        .filter(|time| *time == "(cached)" || is_duration(time))
        .map(|_| outcome)
}

fn compiler_cause(message: &str) -> Cause {
    const MISSING: [&str; 6] = [
        "undefined: ",
        "has no field or method ",
        "unknown field ",
        "too many arguments in call to ",
        "no required module provides package ",
        "not enough arguments in call to ",
    ];
    let after = |marker: &&str| message.split_once(marker)?.1.split([' ', ')', ';', ',']).next();
    let returning = between(message, "assignment mismatch: ", " return")
        .and_then(|text| text.rsplit(' ').next());
    match MISSING.iter().find_map(after).or(returning) {
        Some(name) => cause::missing(
            name.rsplit(if name.contains('/') { '/' } else { '.' }).next().unwrap_or(name),
        ),
        None if ["syntax error", "expected ", "missing ", "illegal "]
            .iter()
            .any(|start| message.starts_with(start)) =>
        {
            Cause::Syntax
        }
        None if message.contains("not terminated") => Cause::Syntax,
        None => Cause::Other,
    }
}
