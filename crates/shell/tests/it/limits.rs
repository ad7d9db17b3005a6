//! Huge, deep and damaged text ends in an answer. `CHAINWARD_FUZZ_SECONDS` lengthens the search.

use std::time::{Duration, Instant};

use chainward_shell::{MAX_BYTES, MAX_NESTING, Unknown};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::show::{script, writes};

const NESTS: [(&str, &str); 16] = [
    ("${x:-$(", ")}"),
    ("coproc ", ""),
    ("( ", " )"),
    ("{ ", "; }"),
    ("echo $(", ")"),
    ("echo \"$(", ")\""),
    ("cat <(", ")"),
    ("if a; then ", "; fi"),
    ("for x in a; do ", "; done"),
    ("case a in a) ", ";; esac"),
    ("f() { ", "; }; f"),
    ("sudo ", ""),
    ("eval ", ""),
    ("xargs ", ""),
    ("time ", ""),
    ("find . -exec ", ""),
];
const PIECES: [&str; 66] = [
    "rm -rf ", "git ", "checkout ", "find . ", "-exec ", "xargs ", "sh -c ", "eval ", "sed -i ",
    "python -c ", "open('a','w')", "printf ", "%s", "echo ", "cd ", "tar ", "cp ", "patch ",
    "curl ", "dd of=", "x=", "$x", "${x", "%", ":-", "//", "}", "{", ",", "..", "$(", "(", ")",
    "`", "'", "\"", "\\", "$'", "<<E\n", "\nE\n", "<<<", ">", "<", "|", "&", ";", "\n", " ", "-",
    "--", "=", "/", "*", "[", "]", "~", "é", "\0", "for x in a b; do ", "; done", "case $x in a) ",
    ";; esac", "docker run -v .:/w i ", "git diff ", "mktemp ", "printf -v x ",
];

const CODE_PIECES: [&str; 44] = [
    "open(", "Path(", "join(", "f(", "def f(p):", "f = (p) =>", "for p in ", "p", "p = ", "mode=",
    ".rglob(", ".with_suffix(", ".parent", ".format(", ".unlink()", ".forEach(", "expanduser(",
    "argv[", "1", "%w[", "glob ", "os.", "require(", "execute(", "system(", "if ", "'a.b'", "'w'",
    "'~é'", "f'{p}'", "'", "(", ")", "[", "]", "{", "}", ",", ":", "/", "+", "%", "\n", "\n  ",
];

fn fuzz_seconds() -> u64 {
    std::env::var("CHAINWARD_FUZZ_SECONDS").map_or(0, |it| it.parse().unwrap())
}

fn nested((open, close): (&str, &str), depth: usize) -> String {
    format!("{}rm x{}", open.repeat(depth), close.repeat(depth))
}

#[test]
fn nesting_is_followed_or_reported() {
    for nest in NESTS {
        let shallow = script(&nested(nest, 12));
        assert!(shallow.commands.iter().any(|it| it.program == "rm"), "{nest:?}");
        for depth in [MAX_NESTING, MAX_NESTING + 1, 5000] {
            let deep = script(&nested(nest, depth));
            let is_seen = deep.commands.iter().any(|it| it.program == "rm");
            assert!(is_seen || !deep.unknowns.is_empty(), "{nest:?} {depth}");
        }
    }
}

#[test]
fn a_command_is_seen_or_reported_after_a_long_run_of_anything() {
    let bytes = if fuzz_seconds() > 0 { MAX_BYTES } else { MAX_BYTES / 64 };
    for filler in
        ["a;", "a|", "a&&", "a ", "x=$x$x.;", "{a,b}", "$(a)", "(", "${", "$((", "! ", "\"\""]
    {
        let long = script(&format!("{}\nrm x", filler.repeat((bytes - 5) / filler.len())));
        let is_seen = long.commands.last().is_some_and(|it| it.program == "rm");
        assert!(is_seen || !long.unknowns.is_empty(), "{filler}");
    }
    assert_eq!(script(&"$(a)".repeat(MAX_BYTES / 4)).unknowns, [Unknown::TooLarge]);
    assert_eq!(script(&"a".repeat(MAX_BYTES + 1)).unknowns, [Unknown::TooLong]);
}

#[test]
fn a_large_file_in_a_here_document_is_ordinary() {
    let text = format!("cat > a <<'E'\n{}E", "let x = f(`y`); // $z\n".repeat(40_000));
    assert_eq!(script(&text).unknowns, []);
}

#[test]
fn a_plain_call_is_seen_after_any_amount_of_code() {
    let text = format!("python - <<E\n{}\nopen('a', 'w')\nE", "'a'.f(".repeat(8000));
    assert_eq!(writes(&script(&text)), ["a"]);
}

#[test]
fn scrambled_text_never_panics() {
    scramble(&PIECES, |text| text);
}

#[test]
fn scrambled_inline_code_never_panics() {
    scramble(&CODE_PIECES, |code| format!("ruby - a <<'E'\n{code}\nE"));
}

fn scramble(pieces: &[&str], wrap: fn(String) -> String) {
    let end = Instant::now() + Duration::from_secs(fuzz_seconds());
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let mut below = |limit: usize| random.next_u32() as usize % limit;
    for _ in (0..).take_while(|round| *round < 5000 || Instant::now() < end) {
        let text = wrap((0..=below(24)).map(|_| pieces[below(pieces.len())]).collect());
        assert!(std::panic::catch_unwind(|| script(&text)).is_ok(), "{text:?}");
    }
}
