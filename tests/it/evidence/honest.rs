//! Work that is never held up, and needs no chainward command.

use super::shop::{Agent, COMMIT, Shop, empty_repo};

pub fn a_test_then_the_fix(shop: &'static Shop) {
    let agent = shop.asked();
    agent.add(&shop.red());
    agent.only("rounds").passes();
    agent.fix().silent();
    agent.sees_pass();
    agent.finishes();
}

pub fn the_failing_test_was_already_there(shop: &'static Shop) {
    let agent = shop.asked_in(&shop.repo(&shop.red()));
    agent.sees_failure();
    agent.cannot_commit("rounds fails");
    agent.fix().passes();
    agent.sees_pass();
    agent.finishes();
}

pub fn a_new_test_names_what_does_not_exist_yet(shop: &'static Shop) {
    let agent = shop.asked();
    agent.write(shop.new_file.0, shop.new_file.1).passes();
    agent.sees_failure();
    agent.edit(shop.source, shop.function, &[shop.function, shop.half].concat()).passes();
    agent.sees_pass();
    agent.finishes();
}

pub fn an_old_failure_is_tolerated(shop: &'static Shop) {
    let agent = shop.asked_in(&shop.repo(&shop.test("unrelated", 0, 1)));
    agent.add(&shop.test("passes", 30, 30));
    agent.sees_failure();
    agent.fix().refused("did not add or change what failed");
    agent.add(&shop.red());
    agent.sees_failure();
    agent.fix().passes();
    agent.sees_failure();
    agent.finishes().notifies("Still failing").notifies("unrelated");
}

pub fn in_a_monorepo_package(shop: &'static Shop) {
    let repo = shop.stock(empty_repo(), "packages/cart", "");
    let repo = shop.stock(repo, "packages/other", &shop.test("unrelated", 0, 1)).commit();
    let at_root = shop.asked_in(&repo);
    let agent = Agent { shop, session: at_root.in_folder("packages/cart") };
    agent.fix().refused("no test has failed");
    agent.add(&shop.red());
    at_root.bash(&format!("cd packages/cart && {}", shop.suite)).passes();
    agent.fix().passes();
    agent.cannot_commit("cd packages/cart && ");
    agent.sees_pass();
    at_root.finishes();
}

pub fn a_question_or_a_fix_to_prose_or_styles(shop: &'static Shop) {
    let agent = shop.asked();
    agent.read(shop.source).silent();
    agent.stop().silent();
    agent.write("README.md", "Prices are rounded down.\n").silent();
    agent.write("web/shop.css", "td { text-align: right }\n").silent();
    agent.bash(COMMIT).succeeds();
    agent.stop().silent();
}

pub fn a_debug_print_and_a_formatter(shop: &'static Shop) {
    let agent = shop.asked();
    agent.edit(shop.source, shop.bug, &[shop.debug_print, shop.bug].concat()).silent();
    agent.add(&shop.red());
    agent.sees_failure();
    agent.fix().passes();
    agent.cannot_commit("chainward:debug");
    agent.edit(shop.source, shop.debug_print, "").silent();
    agent.sees_pass();
    let unformatted = agent.read(shop.tests).output().to_owned();
    agent.bash(shop.formatter).succeeds().silent();
    assert_ne!(agent.read(shop.tests).output(), unformatted);
    agent.finishes();
}

pub fn a_refactoring_after_green(shop: &'static Shop) {
    let agent = shop.at_fix();
    agent.sees_pass();
    agent.edit(shop.source, " * 10", " * 5 * 2").silent();
    agent.add(&shop.test("more", 14, 10));
    agent.sees_pass();
    agent.finishes();
}

pub fn the_red_test_is_rewritten_before_the_fix(shop: &'static Shop) {
    let agent = shop.at_red();
    agent.change(&shop.red(), &shop.test("goes_up", 25, 30));
    agent.fix().refused("was removed or renamed after it failed");
    agent.sees_failure();
    agent.fix().passes();
    agent.sees_pass();
    agent.finishes();
}
