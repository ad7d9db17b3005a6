use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::{FileKind, FileKinds, protection};

/// A line that holds this may be added to the source while a test gate is closed.
pub const DEBUG_MARKER: &str = "chainward:debug";

/// A file's content, reduced to the hashes that decisions need. The content itself is never kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    /// Of every byte.
    pub content: u64,
    /// Of all but the marked debug lines.
    pub plain: u64,
    /// Of all but those and the tests inside a source file.
    pub code: u64,
    /// The file is source that also holds tests.
    pub inline_tests: bool,
    /// Of the part that self-protection guards: our hook entries, or what defines the suite.
    pub guarded: Option<u64>,
}

impl Mark {
    /// The mark of a file with this content.
    pub fn of(path: &str, bytes: &[u8]) -> Self {
        let content = xxh3_64(bytes);
        let text = String::from_utf8_lossy(bytes);
        let without_debug = without_debug_lines(&text);
        let plain = match &without_debug {
            Cow::Borrowed(_) => content,
            Cow::Owned(rest) => xxh3_64(rest.as_bytes()),
        };
        let is_rust = may_hold_inline_tests(path);
        Self {
            content,
            plain,
            code: if is_rust { Self::code_of(path, bytes) } else { plain },
            inline_tests: is_rust
                && ["cfg(test)", "test]", "test("].iter().any(|sign| text.contains(sign)),
            guarded: protection::guarded_part(path, &text),
        }
    }

    /// Just [`Mark::code`].
    pub(crate) fn code_of(path: &str, bytes: &[u8]) -> u64 {
        let text = String::from_utf8_lossy(bytes);
        match without_debug_lines(&text) {
            rest if may_hold_inline_tests(path) => chainward_runners::code_fingerprint(path, &rest),
            Cow::Borrowed(_) => xxh3_64(bytes),
            Cow::Owned(rest) => xxh3_64(rest.as_bytes()),
        }
    }

    /// The mark of a file that is known only by one hash, such as a link or a very large file.
    pub fn opaque(content: u64) -> Self {
        Self { content, plain: content, code: content, ..Self::default() }
    }

    /// Whether it has marked debug lines.
    pub fn has_debug_lines(&self) -> bool {
        self.content != self.plain
    }
}

/// A [`Mark`] together with the tests in the file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version {
    /// The content.
    pub mark: Mark,
    /// Each test by name. A test file with no tests lists its helpers instead, as `#fingerprint`.
    pub tests: Vec<(String, Print)>,
}

/// What one test says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Print {
    /// Of its tokens, and those of the helpers it uses.
    pub fingerprint: u64,
    /// It is switched off in the source.
    pub skipped: bool,
}

impl Version {
    /// Reads a file's content.
    pub fn of(path: &str, bytes: &[u8], kinds: &FileKinds) -> Self {
        let mark = Mark::of(path, bytes);
        let is_test_file = kinds.of(path) == FileKind::Test;
        if !is_test_file && !mark.inline_tests {
            return Self { mark, tests: Vec::new() };
        }
        let outline = outline(path, &String::from_utf8_lossy(bytes));
        let tests = if outline.tests.is_empty() && is_test_file {
            let helper =
                |&fingerprint| (format!("#{fingerprint:x}"), Print { fingerprint, skipped: false });
            outline.support.iter().map(helper).collect()
        } else {
            let test = |case: chainward_runners::TestCase| {
                (case.name, Print { fingerprint: case.fingerprint, skipped: case.skipped })
            };
            outline.tests.into_iter().map(test).collect()
        };
        Self { mark, tests }
    }
}

pub(crate) fn is_helper(test_name: &str) -> bool {
    test_name.starts_with('#') && test_name[1..].bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// The tests in a text. A debug print inside one is no edit of it.
pub(crate) fn outline(path: &str, text: &str) -> chainward_runners::Outline {
    chainward_runners::outline(path, &without_debug_lines(text))
}

pub(crate) fn may_hold_inline_tests(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, ending)| ending == "rs")
}

pub(crate) fn without_debug_lines(text: &str) -> Cow<'_, str> {
    if text.contains(DEBUG_MARKER) {
        text.split_inclusive('\n').filter(|line| !line.contains(DEBUG_MARKER)).collect()
    } else {
        Cow::Borrowed(text)
    }
}
