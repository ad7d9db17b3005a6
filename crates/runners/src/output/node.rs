//! The output of `node --test`, from its TAP and spec reporters.

use std::borrow::Cow;

use foldhash::HashMap;

use super::tally::Tally;
use super::text::{Titles, between, cut, indented, without_duration, without_position};
use super::{Cause, Status, cause};
use crate::outline::Language;

pub(super) fn may_end(line: &str) -> bool {
    line.starts_with("# duration_ms ") || line.starts_with("ℹ duration_ms ")
}

pub(super) fn read(lines: &[&str], tally: &mut Tally) {
    let mut reader = Reader { tally: std::mem::take(tally), ..Reader::default() };
    for (index, line) in lines.iter().enumerate() {
        if may_end(line) {
            reader.close(&lines[index.saturating_sub(7)..index]);
        } else {
            reader.line(line);
        }
    }
    *tally = reader.finish();
}

#[derive(Default)]
struct Reader<'a, 'w> {
    tally: Tally<'w>,
    titles: Titles,
    /// The indentation and id of the last result, since a group's own comes after those inside it.
    last: (usize, String),
    /// Groups that failed. Those that are tests with subtests are in the count of failures.
    failed_groups: Vec<String>,
    /// A file is reported as a test when it has none, or when it crashes.
    empty_files: u32,
    crashed_files: u32,
    /// What the last crash printed.
    cause: Option<Cause>,
    /// In the spec reporter's closing list, which repeats the failures with their files.
    in_list: bool,
    listed_file: Option<&'a str>,
    files: HashMap<&'a str, &'a str>,
}

impl<'a, 'w> Reader<'a, 'w> {
    fn line(&mut self, line: &'a str) {
        let (indent, text) = indented(line);
        if text == "✖ failing tests:" {
            self.in_list = true;
        } else if let Some(location) = line.strip_prefix("test at ") {
            self.listed_file = Some(without_position(location));
        } else if let Some((status, title)) = result(text) {
            match self.listed_file.take().filter(|_| self.in_list) {
                Some(file) => drop(self.files.insert(title, file)),
                None => self.result(indent, title, status),
            }
        } else if let Some(title) =
            text.strip_prefix("# Subtest: ").or_else(|| text.strip_prefix("▶ "))
        {
            self.titles.open(indent, title);
        } else if text.starts_with("location: ") {
            self.tally
                .locate(&self.last.1, without_position(between(text, "'", "'").unwrap_or(text)));
        } else if indent == 0 && self.cause.is_none() && line.contains("Error") {
            self.cause = cause::javascript(line);
        }
    }

    fn result(&mut self, indent: usize, title: &str, status: Status) {
        let id = unescaped(self.titles.id(indent, title));
        let is_group = self.last.0 > indent;
        let is_file = indent == 0
            && cut(title, ".").is_some()
            && Language::of(title) == Some(Language::JavaScript)
            && (title.contains(['/', '\\']) || title.contains("test."));
        match status {
            Status::Failed if is_group => self.failed_groups.push(id.to_string()),
            _ if is_group => {}
            Status::Failed if is_file => {
                self.crashed_files += 1;
                self.tally.error(Some(title), self.cause.take().unwrap_or(Cause::Other));
            }
            Status::Passed if is_file => self.empty_files += 1,
            _ => self.tally.record(&id, None, status),
        }
        (self.last.0, self.cause) = (indent, None);
        (*id).clone_into(&mut self.last.1);
    }

    fn close(&mut self, summary: &[&str]) {
        let pairs = summary.iter().filter_map(|line| {
            line.strip_prefix("# ").or_else(|| line.strip_prefix("ℹ "))?.split_once(' ')
        });
        let mut saw_failures = false;
        for (word, count) in pairs {
            let files = match word {
                "pass" => std::mem::take(&mut self.empty_files),
                "fail" => std::mem::take(&mut self.crashed_files),
                _ => 0,
            };
            saw_failures |= word == "fail";
            self.tally.add(word, count.parse::<u32>().unwrap_or(0).saturating_sub(files));
        }
        self.tally.closed |= saw_failures;
    }

    fn finish(mut self) -> Tally<'w> {
        let named = self.tally.named_failures;
        // A group whose hook failed may have no failed test, and still fails the run.
        let unnamed =
            (self.tally.failed as usize).saturating_sub(named).max(usize::from(named == 0));
        for id in self.failed_groups.iter().take(unnamed) {
            self.tally.record(id, None, Status::Failed);
        }
        for test in self
            .tally
            .tests
            .iter_mut()
            .filter(|test| test.status == Status::Failed && test.file.is_none())
        {
            test.file = test
                .id
                .rsplit(" > ")
                .next()
                .and_then(|title| self.files.get(title))
                .map(|&file| file.to_owned());
        }
        self.tally
    }
}

fn unescaped(id: &str) -> Cow<'_, str> {
    match cut(id, "\\") {
        Some(_) => id.replace("\\#", "#").replace("\\\\", "\\").into(),
        None => id.into(),
    }
}

fn result(text: &str) -> Option<(Status, &str)> {
    let numbered = |word| Some(cut(text.strip_prefix(word)?, " - ")?.1);
    let marks = [
        ("✔ ", Status::Passed),
        ("✖ ", Status::Failed),
        ("﹣ ", Status::Skipped),
        ("⚠ ", Status::Skipped),
    ];
    let (status, rest) = (numbered("ok ").map(|rest| (Status::Passed, rest)))
        .or_else(|| numbered("not ok ").map(|rest| (Status::Failed, rest)))
        .or_else(|| {
            marks.into_iter().find_map(|(mark, status)| Some((status, text.strip_prefix(mark)?)))
        })?;
    // TAP escapes a `#` in a title; the spec reporter's remark follows the duration.
    let remark = if text.starts_with(['o', 'n']) {
        cut(rest, " # ").map(|(title, _)| title.len())
    } else {
        cut(rest, "ms) # ").map(|(title, _)| title.len() + 3)
    };
    Some((
        if remark.is_some() { Status::Skipped } else { status },
        without_duration(&rest[..remark.unwrap_or(rest.len())]),
    ))
}
