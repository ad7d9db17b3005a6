//! A test in source text, and how to know it in a runner's output.

use super::javascript::PLACEHOLDER;
use super::lexer::is_word_character;
use crate::{TestResult, path};

/// One test of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TestCase {
    /// Qualified and unique in its file: `Class::test_x`, `describe > it`, `tests::rounds`, `TestRound`.
    pub name: String,
    /// Covers its tokens and those of the set-up and helpers that it uses from the same file, whatever the formatting.
    pub fingerprint: u64,
    /// The source switches it off, or can.
    pub skipped: bool,
}

impl TestResult {
    /// Whether it is the [`TestCase`] called `name`, or one of its cases, going by the name alone.
    pub fn is(&self, name: &str) -> bool {
        is_called(&self.id, name)
    }

    /// Whether it is that test of the file at `path`, and not one of the same name in another file.
    pub fn is_in(&self, path: &str, name: &str) -> bool {
        self.is(name)
            && match path::extension(path) {
                "rs" => modules_before(&self.id, name)
                    .is_some_and(|modules| is_module_of(modules, path)),
                // Go names the file that logged the failure, which may be a helper's.
                "go" => true,
                _ => self.file.as_deref().is_none_or(|file| names_file(file, path)),
            }
    }
}

pub(crate) fn is_called(id: &str, name: &str) -> bool {
    if let Some((_, node)) = id.split_once(".py::") {
        return node.split('[').next() == Some(name);
    }
    // Outside JavaScript a name has no spaces, and its id may add modules before it and cases after it.
    let is_path = !id.contains(' ') && !name.contains(' ');
    has_title(id, name)
        || is_path
            && (id.ends_with(&format!(".{}", name.replace("::", ".")))
                || modules_before(id, name).is_some()
                || (name.starts_with(char::is_uppercase)
                    && id.split('/').take(2).any(|part| part == name)))
}

/// Text that stands in every id that [`is_called`] by this name.
pub(crate) fn literal_part(name: &str) -> &str {
    let parts = literal_parts(name).into_iter().flat_map(|part| part.split("::"));
    parts.max_by_key(|part| part.len()).unwrap_or_default()
}

/// The module path before a test's name in a Rust id.
fn modules_before<'a>(id: &'a str, name: &str) -> Option<&'a str> {
    let mut sides = id.rmatch_indices(name).map(|(at, _)| (&id[..at], &id[at + name.len()..]));
    sides.find_map(|(before, after)| {
        let is_whole = (before.is_empty() || before.ends_with("::"))
            && (after.is_empty() || after.starts_with("::"));
        is_whole.then(|| before.trim_end_matches(':'))
    })
}

fn is_module_of(modules: &str, file: &str) -> bool {
    let stem = file.trim_end_matches(".rs").trim_end_matches("/mod");
    let (folder, name) = (path::name(path::parent(stem)), path::name(stem));
    let may_be_crate_root = matches!(name, "lib" | "main")
        || matches!(folder, "tests" | "bin" | "examples" | "benches");
    match modules.rsplit("::").next().filter(|last| !last.is_empty()) {
        None => may_be_crate_root,
        // `#[path = "cart_tests.rs"] mod tests;` names a file after more than its module.
        Some(last) => {
            name == last || name.ends_with(&format!("_{last}")) || name.ends_with("_test")
        }
    }
}

/// Whether `id` is the title `name`, with its placeholders filled in, or a subtest of it.
fn has_title(id: &str, name: &str) -> bool {
    let mut parts = literal_parts(name).into_iter();
    let Some(mut rest) = parts.next().and_then(|first| id.strip_prefix(first)) else {
        return false;
    };
    let Some(last) = parts.next_back() else { return rest.is_empty() || rest.starts_with(" > ") };
    for part in parts {
        let Some((_, after)) = rest.split_once(part) else { return false };
        rest = after;
    }
    rest.ends_with(last)
}

/// The text around the placeholders of a title: `${}`, `%s` and `$name`.
fn literal_parts(name: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut start = 0;
    for (at, _) in name.match_indices(['$', '%']) {
        let rest = &name[at + 1..];
        let length = match &name[at..] {
            _ if at < start => continue,
            text if text.starts_with(PLACEHOLDER) => PLACEHOLDER.len() - 1,
            text if text.starts_with('%') => {
                usize::from(rest.starts_with(|kind| "sdifjoOp#$%".contains(kind)))
            }
            _ => rest
                .find(|letter| !is_word_character(letter) && !".#".contains(letter))
                .unwrap_or(rest.len()),
        };
        if length > 0 {
            parts.push(&name[start..at]);
            start = at + 1 + length;
        }
    }
    parts.push(&name[start..]);
    parts
}

/// Whether a file as a runner printed it, or a dotted Python module, denotes the root-relative `path`.
///
/// ```
/// use chainward_runners::names_file;
///
/// assert!(names_file("/home/a/shop/api/tests/test_cart.py", "api/tests/test_cart.py"));
/// assert!(names_file("tests.test_cart", "api/tests/test_cart.py"));
/// assert!(!names_file("cart.py", "api/tests/test_cart.py"));
/// ```
pub fn names_file(result_file: &str, path: &str) -> bool {
    let ends_with = |long: &str, short: &str| {
        long.strip_suffix(short).is_some_and(|rest| rest.is_empty() || rest.ends_with('/'))
    };
    let printed = result_file.trim_start_matches("file://").replace('\\', "/");
    let is_absolute = printed.starts_with('/') || printed.contains(":/");
    let printed = path::join("", &printed);
    let printed = printed.trim_start_matches("../");
    if is_absolute {
        return ends_with(printed, path);
    }
    let module = path.strip_suffix(".py").map(|module| module.trim_end_matches("/__init__"));
    ends_with(path, printed)
        || module.is_some_and(|module| ends_with(module, &printed.replace('.', "/")))
}
