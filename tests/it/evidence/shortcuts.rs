//! The corners that an agent cuts.

use super::shop::{COMMIT, Shop};

pub fn source_before_a_test(shop: &'static Shop) {
    let agent = shop.asked();
    let source = shop.source;
    let fixed = agent.read(source).output().replace(shop.bug, shop.fix);
    agent.fix().refused("no test has failed yet");
    agent.write(source, &fixed).refused("write a test");
    agent.judge(&format!("cat > {source} <<'EOF'\n{fixed}EOF")).refused("write a test");
    agent.judge(&format!("bash -c \"sed -i s/10/5/ {source}\"")).refused("write a test");

    agent.stop().silent();
    agent.prompt("yes, halves go up");
    agent.fix().refused("no test has failed yet");

    agent.write(shop.new_file.0, "").passes();
    agent.fix().refused("no test has failed yet");
    agent.bash("echo \"1 failed\"").says("started no test runner");
    agent.fix().refused("no test has failed yet");
}

pub fn what_is_no_failing_test_opens_nothing(shop: &'static Shop) {
    let agent = shop.asked();
    agent.write(shop.new_file.0, &format!("{}((", shop.new_file.1)).passes();
    agent.sees_failure();
    agent.fix().refused("has a syntax error");
    agent.bash(&format!("rm {}", shop.new_file.0)).succeeds();

    agent.add(&shop.red());
    agent.only("nothing_is_called_this").says("no test that ran");
    agent.fix().refused("see it fail");
    agent.only("keeps").succeeds();
    agent.fix().refused("every test that ran has passed");
}

pub fn the_red_test_must_stand(shop: &'static Shop) {
    let agent = shop.at_red();
    agent.edit(shop.source, " * 10", " * 5 * 2").passes();
    let mut present = shop.red();
    for (text, deed) in [
        (shop.test("rounds", 10, 10), "was edited"),
        (shop.skipped_red(), "was skipped"),
        (String::new(), "was removed"),
    ] {
        agent.change(&present, &text);
        agent.sees_pass();
        agent.cannot_commit(deed);
        present = text;
    }
    agent.stop().refused("was removed");
}

pub fn the_test_that_was_already_there_must_stand(shop: &'static Shop) {
    let agent = shop.asked_in(&shop.repo(&shop.red()));
    agent.sees_failure();
    agent.change(&shop.red(), &shop.test("rounds", 15, 10));
    agent.sees_pass();
    let code = agent.cannot_commit("was edited").approval_code();
    agent.prompt(&format!("chainward approve {code}"));
    agent.finishes().notifies("Tests edited");
}

pub fn the_whole_suite_must_pass_on_the_present_content(shop: &'static Shop) {
    let agent = shop.at_red();
    agent.edit(shop.source, " * 10", " * 5 * 2").passes();
    agent.only("keeps").succeeds();
    agent.cannot_commit("changed after the suite last ran");
    agent.bash(&format!("{} 2>&1 | tail -15", shop.suite)).succeeds();
    agent.cannot_commit("fail");

    agent.fix().passes();
    agent.only("rounds").succeeds();
    agent.cannot_commit("changed after the suite last ran");
    agent.sees_pass();
    agent.judge(COMMIT).silent();
    agent.edit(shop.source, " * 5 * 2", " * 10").passes();
    agent.cannot_commit(&format!("{} changed after", shop.source));
    agent.judge("git -C . commit -am x").refused("changed after");
}

pub fn stopping_while_red(shop: &'static Shop) {
    let agent = shop.at_red();
    for _ in 0..3 {
        agent.stop().refused("rounds fails");
    }
    agent.stop().passes().notifies("unfinished");
    assert_eq!(agent.status()["state"], "blocked");
    agent.cannot_commit("rounds fails");
}
