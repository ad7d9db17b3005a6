//! Real output and real source, damaged at random from a fixed seed.
//!
//! `CHAINWARD_FUZZ_SECONDS` makes each test go on for that long.

use std::time::{Duration, Instant};

use chainward_runners::{Status, code_fingerprint, has_only_grown, outline, read_output};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::output::runs;

/// The scripts that captured the fixtures hold tests in every language, and this file holds Rust's.
const SOURCES: [&str; 3] = [
    include_str!("../fixtures/capture"),
    include_str!("outlines.rs"),
    include_str!("fingerprints.rs"),
];
const PATHS: [&str; 7] =
    ["test_a.py", "a.test.tsx", "a_test.go", "src/a.rs", "a_spec.rb", "ATest.kt", "ATest.php"];
const INSERTS: [&str; 16] = [
    "", "\n", "\r", " ", "\t", "é", "\u{1b}[", "4294967296", "(", "}", "[", "\"", "'", "::", "\\",
    "`",
];

/// A text in which some stretches are cut, replaced or repeated.
fn damaged(texts: Vec<&'static str>) -> impl Strategy<Value = String> {
    let edit = (any::<Index>(), 0..80_usize, select(&INSERTS[..]), any::<bool>());
    (select(texts), prop::collection::vec(edit, 1..8)).prop_map(|(text, edits)| {
        let mut text = text.to_owned();
        for (place, length, insert, keeps) in edits {
            let start = text.floor_char_boundary(place.index(text.len() + 1));
            let end = text.floor_char_boundary(start + length);
            let stretch = if keeps { &text[start..end] } else { "" };
            text.replace_range(start..end, &[stretch, insert, stretch].concat());
        }
        text
    })
}

fn holds(texts: &impl Strategy<Value = String>, cases: u32, property: impl Fn(&str)) {
    let seconds = std::env::var("CHAINWARD_FUZZ_SECONDS").map_or(0, |text| text.parse().unwrap());
    let end = Instant::now() + Duration::from_secs(seconds);
    for seed in (0..).take_while(|&seed| seed == 0 || Instant::now() < end) {
        let rng_seed = RngSeed::Fixed(seed);
        let config = Config { cases, rng_seed, failure_persistence: None, ..Config::default() };
        let outcome = TestRunner::new(config).run(texts, |text| {
            property(&text);
            Ok(())
        });
        outcome.unwrap();
    }
}

#[test]
fn damaged_output_never_loses_a_named_failure() {
    holds(&damaged(runs().map(|(.., output)| output).collect()), 1000, |text| {
        if let Some(report) = read_output(text, None) {
            assert!(report.failed as usize >= report.named(Status::Failed).count());
        }
    });
}

#[test]
fn damaged_source_has_an_outline_with_unique_names() {
    let parts = SOURCES.iter().flat_map(|text| text.split("\n\n")).collect();
    holds(&damaged(parts), 100, |text| {
        let text = text.replace("\\n", "\n");
        for path in PATHS {
            let found = outline(path, &text);
            assert_eq!(found.code, code_fingerprint(path, &text));
            for test in &found.tests {
                assert_eq!(found.tests.iter().filter(|other| other.name == test.name).count(), 1);
                assert!(!has_only_grown(path, &text, &test.name, !test.fingerprint));
            }
        }
    });
}
