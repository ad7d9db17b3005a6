use std::fmt::Write;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_owned).collect()
}

/// Skills end with `;`. After the name, `+x` provides, `?x` requires and `!b` conflicts.
fn skills(text: &str) -> Vec<Skill> {
    let skill = |text: &str| {
        let words = words(text);
        let marked =
            |mark| words.iter().filter_map(|w| w.strip_prefix(mark)).map(str::to_owned).collect();
        let level = |key: &str| match words.iter().find_map(|word| word.strip_prefix(key)) {
            Some("low") => Level::Low,
            Some("high") => Level::High,
            _ => Level::Medium,
        };
        Skill {
            name: words[0].clone(),
            provides: marked('+'),
            requires: marked('?'),
            conflicts: marked('!'),
            risk: level("risk="),
            cost: level("cost="),
            ..Skill::default()
        }
    };
    text.split_terminator(';').map(skill).collect()
}

/// The steps, then each warning.
fn outcome(needs: &str, text: &str) -> String {
    let chain = resolve(&words(needs), &skills(text));
    let ids: Vec<_> = chain.steps.iter().map(|step| step.id.as_str()).collect();
    chain.resolution.warnings.iter().fold(ids.join(" "), |text, unmet| format!("{text} / {unmet}"))
}

fn repeated(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect()
}

#[test]
fn risk_then_cost_then_name() {
    assert_eq!(outcome("x", "cheap +x cost=low; safe +x risk=low cost=high"), "safe");
    assert_eq!(outcome("x", "a +x; b +x cost=low"), "b");
    assert_eq!(outcome("x", "Zed +x; Ant +x; ant +x; bee +x"), "ant");
}

#[test]
fn providers_come_first_and_the_order_of_needs_plays_no_part() {
    assert_eq!(outcome("x y", "z +x; a +y"), "a z");
    assert_eq!(outcome("x", "a +x ?y risk=low; z +y risk=high"), "z a");
}

#[test]
fn a_losing_provider_leaves_nothing_behind() {
    assert_eq!(outcome("x", "good +x risk=low; bad +x ?y; helper +y"), "good");
    assert_eq!(outcome("x z", "a +x ?y !c; b +x; helper +y; c +z"), "b c");
}

#[test]
fn conflicts_are_solved_where_they_can_be() {
    assert_eq!(outcome("x y", "a +x !b; b +y; c +y"), "a c");
    assert_eq!(outcome("x y", "a +x; b +x; c +y !a"), "b c");
    assert_eq!(
        outcome("x y z", "a +x; b +y !a; c +z"),
        "a c / `y` cannot be met: b conflicts with a"
    );
}

#[test]
fn what_cannot_be_met_is_named() {
    assert_eq!(outcome("x y", "a +x"), "a / no skill provides `y`");
    assert_eq!(
        outcome("x", "a +x ?y"),
        " / `x` cannot be met: no skill provides `y`, which a requires"
    );
    assert_eq!(
        outcome("w", "top +w ?x; a +x ?y; b +y ?x"),
        " / `w` cannot be met: skills form a cycle, a -> b -> a"
    );
}

#[test]
fn a_cycle_with_a_way_out_resolves() {
    assert_eq!(outcome("x", "a +x ?y; b +y ?x; c +y"), "c a");
}

#[test]
fn test_capabilities_need_no_skill() {
    assert_eq!(outcome("test_green test_written", ""), "test_written test_green");
    let chain = resolve(&words("docs"), &skills("writer +docs ?test_green"));
    assert_eq!(chain.steps[0].done, [Evidence::Tests(TestGoal::Pass)]);
    assert_eq!(chain.resolution.chain.len(), 1);
    assert_eq!(chain.checks["docs"], [Evidence::Step("writer".into())]);
}

#[test]
fn a_step_proves_only_the_test_capabilities_that_are_wanted() {
    let mut all = skills("tdd +test_written +test_green +tidy");
    let notes = Evidence::Read("NOTES.md".into());
    all[0].done = vec![notes.clone()];
    let chain = resolve(&words("test_green"), &all);
    assert_eq!(chain.steps[0].done, [Evidence::Tests(TestGoal::Pass), notes.clone()]);
    assert_eq!(chain.checks["test_written"], [Evidence::Tests(TestGoal::Fail)]);
    assert_eq!(chain.checks["tidy"], [notes]);
}

#[test]
fn a_very_long_chain_needs_no_stack() {
    let text = repeated(20_000, |i| format!("s{i} +c{i} ?c{};", i + 1)) + "last +c20000";
    assert_eq!(resolve(&words("c0"), &skills(&text)).steps.len(), 20_001);
}

#[test]
fn unrelated_choices_are_not_tried_again() {
    let text = repeated(500, |i| format!("a{i} +c{i}; b{i} +c{i};")) + "z +last !a0";
    let chain = outcome(&(repeated(500, |i| format!("c{i} ")) + "last"), &text);
    assert!(chain.starts_with("a1 a10 ") && chain.ends_with(" b0 z"), "{chain}");
}

#[test]
fn a_maze_of_cycles_still_resolves() {
    let text = repeated(400, |i| format!("s{i} +c{} ?c{};", i / 20, i % 20)) + "z +c0";
    assert_eq!(outcome("c0", &text), "z");
}

#[test]
fn a_hopeless_puzzle_is_given_up() {
    // Thirteen needs, twelve slots, and no two needs in one slot.
    let mut text = String::new();
    for (need, slot) in (0..13 * 12).map(|i| (i / 12, i % 12)) {
        let rivals = repeated(need, |other| format!(" !s{other}-{slot}"));
        write!(text, "s{need}-{slot} +c{need}{rivals};").unwrap();
    }
    let chain = resolve(&words(&repeated(13, |i| format!("c{i} "))), &skills(&text));
    assert_eq!(
        chain.resolution.warnings,
        [Unmet { need: "c12".into(), cause: Obstacle::TooTangled }]
    );
}

/// Whether these skills, in some order, meet the needs with no conflict.
fn works(mut waiting: Vec<&Skill>, needs: &[String]) -> bool {
    let clash = |a: &&Skill| waiting.iter().any(|b| a != b && a.conflicts.contains(&b.name));
    if waiting.iter().any(clash) {
        return false;
    }
    let mut held = Vec::new();
    while let Some(at) = waiting.iter().position(|s| s.requires.iter().all(|c| held.contains(c))) {
        held.extend(waiting.remove(at).provides.clone());
    }
    waiting.is_empty() && needs.iter().all(|need| held.contains(need))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 1000, ..Default::default() })]

    #[test]
    fn finds_a_chain_exactly_when_there_is_one(
        lines in prop::collection::vec(r"( \+[v-z]){1,2}( \?[v-z]){0,2}( !s[0-7]){0,2}", 8),
    ) {
        let all = skills(&repeated(8, |i| format!("s{i}{};", lines[i])));
        let needs = words("x y z");
        let subset = |bits: u32| (0..8).filter(|i| bits >> i & 1 == 1).map(|i| &all[i]).collect();
        let chain = resolve(&needs, &all);
        let is_met = chain.resolution.warnings.is_empty();
        prop_assert_eq!(is_met, (0..256).any(|bits| works(subset(bits), &needs)));
        let chosen = all.iter().filter(|s| chain.steps.iter().any(|step| step.id == s.name));
        prop_assert_eq!(works(chosen.collect(), &needs), is_met);
    }
}
