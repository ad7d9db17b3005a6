//! One name for a test, whichever runner ran it and from whichever folder.

use chainward_runners::{Cause, Invocation, Report, Runner, TestResult, names_file};
use chainward_shell::path;

use super::Tests;
use crate::Entry;

impl Tests<'_> {
    /// Makes every file root-relative, and gives Python's tests pytest's ids. A file that is not
    /// found in the project stays as it was printed.
    pub(super) fn normalise(&self, report: &mut Report, invocation: &Invocation) {
        let mut found = std::collections::HashMap::new();
        let mut locate = |printed: &str| -> Option<String> {
            let file = found.entry(printed.to_owned());
            file.or_insert_with(|| self.locate(printed, invocation)).clone()
        };
        for error in &mut report.errors {
            error.file = error.file.take().map(|printed| locate(&printed).unwrap_or(printed));
        }
        let unparsed = report.unparsed.as_deref().and_then(&mut locate);
        for error in report.errors.iter_mut().filter(|error| error.cause == Cause::Syntax) {
            error.file = unparsed.clone().or(error.file.take());
        }
        // These name the place of the failed assertion, which may be in any file.
        let is_reliable = !matches!(report.runner, Runner::Cargo | Runner::Nextest | Runner::Go);
        // A file's tests mostly stand together.
        let mut last = (String::new(), None);
        for test in &mut report.tests {
            let Some(printed) = test.file.take().filter(|_| is_reliable) else { continue };
            if printed != last.0 {
                last = (printed.clone(), locate(&printed));
            }
            let file = last.1.as_ref();
            match (test.id.strip_prefix(&printed), file) {
                (Some(rest), Some(file)) if rest.starts_with("::") && *file == printed => {}
                (Some(rest), Some(file)) if rest.starts_with("::") => {
                    test.id = format!("{file}{rest}");
                }
                (Some(rest), Some(file)) if report.runner == Runner::Unittest => {
                    test.id = format!("{file}{}", rest.replace('.', "::"));
                }
                _ => {}
            }
            test.file = Some(file.filter(|file| **file != printed).cloned().unwrap_or(printed));
        }
    }

    fn locate(&self, printed: &str, invocation: &Invocation) -> Option<String> {
        let printed = printed.trim_start_matches("file://");
        if let Some(inside) = path::below(self.facts.root(), printed) {
            return Some(inside.to_owned());
        }
        let spellings = [printed.to_owned(), format!("{}.py", printed.replace('.', "/"))];
        let dirs = [&invocation.dir].into_iter().chain(&invocation.selection.paths);
        let dirs = dirs.flat_map(|dir| {
            let above = dir.rmatch_indices('/').map(|(at, _)| &dir[..at]);
            std::iter::once(dir.as_str()).chain(above)
        });
        let mut candidates = dirs
            .chain([""])
            .flat_map(|dir| spellings.iter().map(move |file| path::join(dir, file)));
        let is_here =
            |file: &String| is_inside(file) && self.facts.entry(file) == Some(Entry::File);
        candidates.find(is_here).or_else(|| {
            let mut changed = self.work().ledger.files.keys();
            changed.find(|file| names_file(printed, file)).cloned()
        })
    }
}

pub(super) fn is_inside(file: &str) -> bool {
    !path::is_absolute(file) && !file.starts_with("..")
}

/// What a failure is known by. JavaScript's titles are only unique in their file.
pub(super) fn id(result: &TestResult) -> String {
    match &result.file {
        Some(file) if !result.id.starts_with(file) => format!("{file} > {}", result.id),
        _ => result.id.clone(),
    }
}
