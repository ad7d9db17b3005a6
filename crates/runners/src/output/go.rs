//! The output of `go test`, plain, verbose or as JSON.

use foldhash::{HashMap, HashSet};

use super::tally::Tally;
use super::text::{between, cut, indented, is_duration, without_duration, without_position};
use super::{Cause, Status, cause};

pub(super) fn may_end(line: &str) -> bool {
    ["ok  \t", "FAIL\t", "?   \t"].iter().any(|verdict| line.starts_with(verdict)) || is_event(line)
}

pub(super) fn read(lines: &[&str], tally: &mut Tally) {
    if !lines.iter().any(|line| is_event(line)) {
        return read_text(lines, tally);
    }
    let text: String = lines
        .iter()
        .filter(|line| line.starts_with('{'))
        .filter_map(|line| printed(line))
        .collect();
    read_text(&text.lines().collect::<Vec<_>>(), tally);
}

fn is_event(line: &str) -> bool {
    line.starts_with("{\"Time\"") || line.starts_with("{\"ImportPath\"")
}

/// What an event says was printed. Inside a JSON string, the key's quotes would be escaped.
fn printed(event: &str) -> Option<String> {
    const KEY: &str = "\"Output\":";
    let mut capitals = memchr::memchr_iter(b'O', event.as_bytes());
    let value = capitals.find_map(|at| event.get(at.checked_sub(1)?..)?.strip_prefix(KEY))?;
    serde_json::Deserializer::from_str(value).into_iter().next()?.ok()
}

fn read_text(lines: &[&str], tally: &mut Tally) {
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
            (package.current, in_build) = (name.trim_ascii_start(), false);
        } else if let Some(outcome) = package_outcome(line, "ok  \t") {
            std::mem::take(&mut package)
                .close(tally, (!outcome.contains("[no tests to run]")).then_some(Status::Passed));
            in_build = false;
        } else if line.starts_with("FAIL\t") && line.ends_with(" failed]") {
            if tally.errors.is_empty() {
                tally.error(None, Cause::Other);
            }
            (tally.closed, in_build) = (true, false);
        } else if package_outcome(line, "FAIL\t").is_some() {
            std::mem::take(&mut package).close(tally, Some(Status::Failed));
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
                cut(text, ": ").or_else(|| Some((text.strip_suffix(':')?, "")))
            && let file = without_position(location)
            && file.len() < location.len()
            && crate::path::extension(file) == "go"
        {
            if indent == 0 {
                tally.error(Some(file), compiler_cause(message));
            } else {
                package.logs.entry(package.current).or_insert(file);
            }
        }
    }
    // Results with no line for their package: the output was cut, or a test ended the process.
    if !package.results.is_empty() && tally.closed {
        package.close(tally, None);
    }
    if any_failed && tally.errors.is_empty() {
        tally.failed = tally.failed.max(1);
    }
}

#[derive(Default)]
struct Package<'a> {
    results: Vec<(&'a str, Status)>,
    /// Each test that logged, and the first file from which it did.
    logs: HashMap<&'a str, &'a str>,
    current: &'a str,
    crashed: bool,
}

impl Package<'_> {
    fn close(self, tally: &mut Tally, outcome: Option<Status>) {
        tally.next_unit();
        // A test with subtests only repeats their outcome.
        let mut parents = HashSet::default();
        for &(name, status) in &self.results {
            let ends = memchr::memchr_iter(b'/', name.as_bytes()).take(16);
            parents.extend(ends.map(|end| (&name[..end], status)));
        }
        let own = || self.results.iter().filter(|result| !parents.contains(result));
        for &(name, status) in own() {
            tally.record(name, None, status);
            tally.add(word(status), 1);
            if status == Status::Failed
                && let Some(file) = self.logs.get(name)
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
    let (word, name) = cut(text.strip_prefix("--- ")?, ": ")?;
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
