use std::fs;

use chainward_formats::{Inputs, UserFiles, compile, render, validate};
use insta::assert_snapshot;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::config::{file, listed, native};

/// The problems of a project whose `chainward.yaml` is made by `make`.
fn on_disk(make: impl FnOnce(&std::path::Path) -> std::io::Result<()>) -> String {
    let root = tempfile::tempdir().unwrap();
    make(&root.path().join("chainward.yaml")).unwrap();
    listed(&compile(&Inputs::gather(root.path(), &UserFiles::default())).problems)
}

#[test]
fn size() {
    let comment = |size| move |path: &_| fs::write(path, "#".repeat(size));
    assert_eq!(on_disk(comment(4 << 20)), "");
    assert_snapshot!(on_disk(comment((4 << 20) + 1)), @"error: chainward.yaml:1: cannot read the file: it is larger than the limit of 4 MiB");
}

#[test]
fn what_is_not_a_text_file() {
    assert_snapshot!(on_disk(|path| fs::create_dir(path)), @"error: chainward.yaml:1: cannot read the file: it is not a regular file");
    assert_snapshot!(on_disk(|path| fs::write(path, b"test: a\n# caf\xe9")), @"error: chainward.yaml:2: the text is not UTF-8; save the file in that encoding");
}

#[cfg(unix)]
#[test]
fn a_link_to_nothing_does_not_turn_the_rules_off() {
    assert_snapshot!(on_disk(|path| std::os::unix::fs::symlink("moved.yaml", path)), @"error: chainward.yaml:1: cannot read the file: it is a broken link");
}

#[test]
fn alias_expansion() {
    let level = |n: usize| format!("k{n}: &k{n} [{}]\n", format!("*k{}, ", n - 1).repeat(9));
    let text = format!("k0: &k0 x\n{}", (1..30).map(level).collect::<String>());
    assert_snapshot!(native(&text).problems(), @"error: chainward.yaml:6: aliases expand to more than the limit of 4 MiB");
    assert_snapshot!(native("gates: &a [*a]").problems(), @"error: chainward.yaml:1: this alias contains itself");
}

#[test]
fn depth() {
    let nested = |depth| format!("{}{}", "[".repeat(depth), "]".repeat(depth));
    assert_snapshot!(native(&nested(50)).problems(), @"error: chainward.yaml:1: nested deeper than the limit of 48 levels");
    assert_snapshot!(native(&nested(100_000)).problems(), @"error: chainward.yaml:1: nested deeper than the limit of 48 levels");
    assert_snapshot!(native(&"- ".repeat(100_000)).problems(), @"error: chainward.yaml:1: nested deeper than the limit of 48 levels");
    assert_snapshot!(file(".claude/skill-gate.json", &nested(100_000)).problems(), @"error: .claude/skill-gate.json:1: nested deeper than the limit of 48 levels");
}

#[test]
fn conditions() {
    let gate = |condition| native(&format!("gates: {{tool: x, until: {{if: '{condition}'}}}}"));
    assert_snapshot!(gate("a || ".repeat(200) + "a").problems(), @"error: chainward.yaml:1: this condition is over the limit of 500 characters");
    let nested = |depth| format!("{}a{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(gate(nested(8)).problems(), "");
    assert_snapshot!(gate(nested(9)).problems(), @"error: chainward.yaml:1: this condition is nested deeper than the limit of 8 levels");
    for (head, is_valid) in
        [("!", true), ("a||", true), ("a?a:", false), ("a+", false), ("a.", false)]
    {
        let longest = head.repeat(499 / head.len()) + "a";
        assert_eq!(gate(longest).problems().is_empty(), is_valid, "{head}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(7), ..Default::default() })]

    #[test]
    fn a_damaged_file_never_panics_and_every_problem_can_be_shown(
        edits in prop::collection::vec((any::<prop::sample::Index>(), "[-:,\\[\\]{}&*!'\"\n\r 构]{0,2}"), 1..4),
    ) {
        let mut text: Vec<_> = include_str!("../fixtures/chainward.yaml").chars().collect();
        for (place, new) in edits {
            let at = place.index(text.len());
            text.splice(at..=at, new.chars());
        }
        let inputs = native(&String::from_iter(text)).inputs();
        for problem in validate(&inputs, &|_| true) {
            prop_assert!(render(&problem, &inputs, false).contains(&problem.source.file));
        }
    }
}
