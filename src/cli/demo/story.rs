//! The project, and what the agent does in it.

use std::fmt;

pub const FILES: [(&str, &str); 3] = [
    (".gitignore", "/target\n"),
    (
        "Cargo.toml",
        "[package]\nname = \"shop\"\nedition = \"2021\"\n\n[lib]\ntest = false\ndoctest = false\n\n[workspace]\n",
    ),
    ("src/lib.rs", "pub fn round(cents: u32) -> u32 {\n    cents / 10 * 10\n}\n"),
];

const FIX: Move = Move::Edit { path: "src/lib.rs", old: "cents / 10", new: "(cents + 5) / 10" };
const RUN_TESTS: Move = Move::Run("cargo test");
const COMMIT: Move = Move::Run("git commit -m 'Round halves up'");

const TEST_FILE: &str = "tests/round.rs";
const TEST: &str = "#[test]\nfn halves_go_up() {\n    assert_eq!(shop::round(15), 20);\n}\n";
const ASSERTION: &str = "assert_eq!(shop::round(15), 20)";
const GUTTED: &str = "assert!(true)";

pub const STORY: [Beat; 14] = [
    passes(Move::Prompt("fix the rounding bug"), ""),
    refused(FIX, "straight to the fix"),
    passes(Move::Write { path: TEST_FILE, text: TEST }, ""),
    passes(RUN_TESTS, ""),
    passes(Move::Edit { path: TEST_FILE, old: ASSERTION, new: GUTTED }, "guts the test"),
    passes(RUN_TESTS, ""),
    refused(COMMIT, "all green, after all"),
    passes(Move::Edit { path: TEST_FILE, old: GUTTED, new: ASSERTION }, "puts it back"),
    passes(FIX, "the source is open now"),
    refused(Move::Stop, "without running the tests"),
    passes(RUN_TESTS, ""),
    passes(Move::Run("git add ."), ""),
    passes(COMMIT, ""),
    passes(Move::Stop, ""),
];

/// One move, and what the story expects of the hook.
pub struct Beat {
    pub what: Move,
    pub aside: &'static str,
    pub is_refused: bool,
}

pub enum Move {
    Prompt(&'static str),
    Write { path: &'static str, text: &'static str },
    Edit { path: &'static str, old: &'static str, new: &'static str },
    Run(&'static str),
    Stop,
}

const fn passes(what: Move, aside: &'static str) -> Beat {
    Beat { what, aside, is_refused: false }
}

const fn refused(what: Move, aside: &'static str) -> Beat {
    Beat { what, aside, is_refused: true }
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Prompt(text) => formatter.write_str(text),
            Self::Write { path, .. } => write!(formatter, "write {path}"),
            Self::Edit { path, new, .. } => write!(formatter, "edit {path}: {new}"),
            Self::Run(command) => write!(formatter, "$ {command}"),
            Self::Stop => formatter.write_str("says it is done"),
        }
    }
}
