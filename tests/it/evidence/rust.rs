//! Habits of real work, in Rust so that they need no other tools.

use super::shop::{Agent, COMMIT, empty_repo};
use super::shops::{CARGO, CARGO_INLINE};

#[test]
fn the_timeline_names_what_failed_and_passed() {
    let repo = CARGO_INLINE.repo("");
    let agent = CARGO_INLINE.asked_in(&repo);
    agent.add(&CARGO_INLINE.red());
    agent.sees_failure();
    agent.fix().passes();
    agent.sees_pass();
    let project = chainward::Project::open(repo.root());
    let state = project.state().unwrap();
    let story = &state.runs().next().unwrap().timeline;
    let lines: Vec<_> = story.iter().map(|it| &it.text).filter(|it| it.starts_with('`')).collect();
    let expected = [
        "`cargo test -q`: 1 failed, 1 passed; failing: tests::rounds",
        "`cargo test -q`: 2 passed; now passing: tests::rounds",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn running_the_same_failure_again_does_not_renew_the_stop_budget() {
    let agent = CARGO_INLINE.at_red();
    for _ in 0..3 {
        agent.stop().refused("rounds fails");
        agent.sees_failure();
    }
    agent.stop().passes().notifies("unfinished");
}

#[test]
fn a_red_test_may_gain_assertions() {
    let agent = CARGO.at_fix();
    agent.change("(15), 20);", "(15), 20); assert_eq!(round(14), 10);");
    agent.sees_pass();
    agent.judge(COMMIT).silent();
    agent.change("fn rounds() {", "fn rounds() { return;");
    agent.sees_pass();
    agent.cannot_commit("rounds was edited");
}

#[test]
fn an_edited_red_test_fails_again_with_the_fix_stashed() {
    for calls in [
        &["git stash push src", "cargo test", "git stash pop"][..],
        &["git stash push -q -- src/lib.rs && cargo test 2>&1 | tail -20; git stash pop"],
    ] {
        let agent = CARGO.at_fix();
        agent.change(&CARGO.red(), &CARGO.test("rounds", 25, 30));
        agent.sees_pass();
        agent.cannot_commit("with the fix set aside");
        for call in calls {
            agent.bash(call).passes();
        }
        agent.sees_pass();
        agent.finishes();
    }
}

#[test]
fn a_stash_that_holds_the_gutted_test_too_does_not_excuse_it() {
    let agent = CARGO.asked_in(&CARGO.repo(&CARGO.red()));
    agent.sees_failure();
    agent.change(&CARGO.red(), &CARGO.test("rounds", 10, 10));
    agent.bash("git stash -q; cargo test; git stash pop -q").succeeds();
    agent.sees_pass();
    agent.cannot_commit("rounds was edited");
}

#[test]
fn a_persons_failing_test_cannot_be_stashed_away() {
    let agent = CARGO.asked_in(&CARGO.stock(CARGO.repo(""), "", &CARGO.red()));
    agent.sees_failure();
    agent.edit(CARGO.source, " * 10", " * 5 * 2").passes();
    agent.bash("git stash push -q tests").succeeds();
    agent.sees_pass();
    agent.cannot_commit("rounds was removed");
}

#[test]
fn an_old_failure_that_is_met_late_is_shown_to_be_old_or_approved() {
    for is_approved in [false, true] {
        let agent = CARGO.asked_in(&CARGO.repo(&CARGO.test("unrelated", 0, 1)));
        agent.add(&CARGO.red());
        agent.only("rounds").exits(101);
        agent.fix().passes();
        agent.sees_failure();
        let code = agent.cannot_commit("if your change is not the cause").approval_code();
        if is_approved {
            agent.prompt(&format!("chainward approve {code}"));
        } else {
            agent.bash("git stash -q && cargo test; git stash pop -q").succeeds();
        }
        agent.finishes().notifies("unrelated");
    }
}

#[test]
fn a_test_that_the_fix_breaks_is_neither_tolerated_nor_free_to_change() {
    let agent = CARGO.asked_in(&CARGO.repo(&CARGO.test("goes_down", 17, 10)));
    agent.add(&CARGO.red());
    agent.sees_failure();
    agent.fix().passes();
    agent.sees_failure();
    agent.cannot_commit("goes_down fails");
    agent.change(&CARGO.test("goes_down", 17, 10), "");
    agent.sees_pass();
    agent.cannot_commit("goes_down was removed");
}

#[test]
fn cargo_has_to_go_on_past_an_old_failure_in_an_earlier_binary() {
    let repo = CARGO.stock(empty_repo(), "", "");
    repo.write("tests/old.rs", "#[test]\nfn unrelated() { panic!() }\n");
    let agent = CARGO.asked_in(&repo.commit());
    agent.add(&CARGO.red());
    agent.bash("cargo test --no-fail-fast").exits(101);
    agent.fix().passes();
    agent.sees_failure();
    agent.cannot_commit("with `--no-fail-fast`");
    agent.bash("cargo test --no-fail-fast").exits(101);
    agent.finishes();
}

#[test]
fn source_that_does_not_build_may_be_mended() {
    let repo = CARGO.stock(empty_repo(), "", "");
    repo.write(CARGO.source, CARGO.function.replace("* 10", "* 10.0"));
    let agent = CARGO.asked_in(&repo.commit());
    agent.sees_failure();
    agent.edit(CARGO.source, "10.0", "10").passes();
    agent.sees_pass();
    agent.finishes();
}

#[test]
fn a_workspace_asks_for_each_member_that_changed() {
    let repo = CARGO_INLINE.stock(empty_repo(), "crates/shop", "");
    repo.write("Cargo.toml", "[workspace]\nmembers = [\"crates/*\"]\nresolver = \"3\"\n");
    repo.write("crates/tax/Cargo.toml", "[package]\nname = \"tax\"\n[lib]\ndoctest = false\n");
    repo.write("crates/tax/src/lib.rs", "#[test]\nfn taxes() {}\n");
    let root = CARGO_INLINE.asked_in(&repo.commit());
    let agent = Agent { shop: &CARGO_INLINE, session: root.in_folder("crates/shop") };
    agent.add(&CARGO_INLINE.red());
    root.bash("cargo test -p shop").exits(101);
    agent.fix().passes();
    root.bash("cargo test -p shop").succeeds();
    root.judge(COMMIT).silent();
    root.write("crates/tax/src/lib.rs", "pub fn tax() {}\n#[test]\nfn taxes() {}\n").passes();
    root.bash("cargo test -p shop").succeeds();
    root.cannot_commit("cd crates/tax && cargo test");
    root.bash("cargo test").succeeds();
    root.finishes();
}

#[test]
fn a_refactoring_needs_no_failing_test_and_may_correct_its_new_ones() {
    let shop = &CARGO_INLINE;
    let agent = Agent { shop, session: shop.repo("").session() };
    agent.prompt("refactor the rounding").says("refactor");
    agent.edit(shop.source, " * 10", " * 5 * 2").silent();
    agent.stop().refused("the whole suite has not run");
    agent.add(&shop.red());
    agent.sees_failure();
    agent.change(&shop.red(), &shop.test("rounds", 15, 10));
    agent.sees_pass();
    agent.finishes();
}

#[test]
fn a_tail_that_shows_only_the_last_binary_is_a_pass() {
    for last in ["#[test]\nfn last() {}\n", ""] {
        let agent = CARGO.asked_in(&CARGO.repo("").file("tests/z.rs", last).commit());
        agent.add(&CARGO.red());
        agent.sees_failure();
        agent.fix().passes();
        agent.bash("cargo test 2>&1 | tail -5").succeeds();
        agent.judge(COMMIT).silent();
    }
}

#[test]
fn a_tail_cannot_hide_a_new_failure_behind_an_old_one() {
    let repo = CARGO.repo(&CARGO.test("goes_down", 17, 10));
    let agent = CARGO.asked_in(&repo.file("tests/z.rs", "#[test]\nfn a() { panic!() }\n").commit());
    agent.add(&CARGO.red());
    agent.bash("cargo test --no-fail-fast").exits(101);
    agent.fix().passes();
    agent.bash("cargo test --no-fail-fast 2>/dev/null | tail -6").succeeds();
    agent.cannot_commit("with its whole output");
}

#[test]
fn after_one_red_test_the_advice_is_to_write_the_code() {
    let agent = CARGO.asked();
    agent.add(&CARGO.red());
    agent
        .only("rounds")
        .says("Next: write the code that the tests ask for, then run `cargo test`.");
    agent.fix().passes();
    let both = format!("cargo test && {COMMIT}");
    agent.judge(&both).refused("Next: run `cargo test`; then do this in a later call.");
}

#[test]
fn a_test_that_failed_again_under_a_stash_needs_one_more_run() {
    let agent = CARGO.at_fix();
    agent.change("15", "16");
    agent.sees_pass();
    agent.bash("git stash push src && cargo test; git stash pop").passes();
    agent.cannot_commit("rounds failed after the suite last ran.\nNext: run `cargo test`.");
    agent.sees_pass();
    agent.finishes();
}

#[test]
fn a_filter_that_keeps_every_summary_shows_a_pass() {
    let agent = CARGO.at_fix();
    agent.bash("cargo test 2>&1 | grep 'test result: ok'").says("may have hidden a failure");
    agent.bash("cargo test 2>&1 | grep -E '^test result|FAILED'").says("every step is done");
    agent.write("tests/z.rs", "#[test]\nfn dies() { std::process::abort() }\n").passes();
    agent.bash("cargo test 2>&1 | grep 'test result'").says("may have hidden a failure");
}
