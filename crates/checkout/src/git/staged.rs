//! Files as the index has them, with the line endings that a checkout would give them.

use std::collections::HashMap;
use std::io::Write;
use std::process::Stdio;
use std::thread;

use memchr::memmem;

use super::command::{command, output, paths};
use crate::hash;

/// After this many files, git is asked for all that differ from the index.
const ASKED_SINGLY: usize = 2;

/// What git has said of one work tree.
#[derive(Default)]
pub(crate) struct Staged {
    asked: usize,
    modified: HashMap<String, Vec<u8>>,
}

impl Staged {
    pub(crate) fn bytes(&mut self, top: &str, relative: &str) -> Option<Vec<u8>> {
        if self.asked == ASKED_SINGLY {
            self.modified = of_modified(top).unwrap_or_default();
        }
        self.asked += 1;
        let singly = || output(top, &["cat-file", "--filters", &format!(":0:{relative}")]);
        self.modified.get(relative).cloned().or_else(singly)
    }
}

fn of_modified(top: &str) -> Option<HashMap<String, Vec<u8>>> {
    let entries = paths(top, &["ls-files", "-z", "--stage", "--modified"])?;
    let files: Vec<_> = entries.iter().filter_map(|entry| plain_file(entry)).collect();
    let request: String = files.iter().flat_map(|(id, path)| [id, " ", path, "\n"]).collect();

    // The size in a heading is that before the filters, so a mark has to part the files.
    let mark = hash::random();
    let mut git = command(top, &["cat-file", "--filters", "--buffer", &format!("--batch={mark}")]);
    let mut git = git.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().ok()?;
    let mut input = git.stdin.take()?;
    thread::Builder::new().spawn(move || input.write_all(request.as_bytes())).ok()?;
    let answer = git.wait_with_output().ok().filter(|it| it.status.success())?.stdout;

    let starts: Vec<_> = memmem::find_iter(&answer, &mark).chain([answer.len()]).collect();
    let contents = starts.windows(2).map(|it| answer.get(it[0] + mark.len() + 1..it[1] - 1));
    let both =
        files.iter().zip(contents).map(|((_, path), it)| Some(((*path).to_owned(), it?.to_vec())));
    (starts.len() == files.len() + 1).then(|| both.collect())?
}

/// The object and the path in `MODE OBJECT STAGE\tPATH`, if a line of a request can hold them.
fn plain_file(entry: &str) -> Option<(&str, &str)> {
    let (head, path) = entry.strip_prefix("100")?.split_once('\t')?;
    let (_, id) = head.strip_suffix(" 0")?.split_once(' ')?;
    (!path.contains(['\n', '\r']) && path.trim_start() == path).then_some((id, path))
}
