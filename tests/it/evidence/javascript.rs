//! Habits of real work in JavaScript.

use super::shop::{Agent, empty_repo};
use super::shops::{JEST, NODE};

#[test]
#[ignore = "needs CHAINWARD_TOOLS"]
fn only_on_another_test_skips_the_red_one() {
    let agent = JEST.at_red();
    agent.edit(JEST.source, " * 10", " * 5 * 2").passes();
    agent.change("it('keeps'", "it.only('keeps'");
    agent.sees_pass();
    agent.cannot_commit("rounds was skipped");
}

#[test]
#[ignore = "needs CHAINWARD_TOOLS"]
fn a_changed_snapshot_is_listed() {
    let repo = JEST.repo("it('shows', () => { expect(round(17)).toMatchSnapshot() })\n");
    repo.output(&mut repo.command("jest"), "").succeeds();
    let agent = JEST.asked_in(&repo.commit());
    agent.add(&JEST.red());
    agent.sees_failure();
    agent.fix().passes();
    agent.sees_failure();
    agent.bash("jest -u").succeeds();
    agent
        .finishes()
        .notifies("Snapshots or test data changed: test/__snapshots__/shop.test.js.snap");
}

#[test]
#[ignore = "needs CHAINWARD_TOOLS"]
fn a_table_of_cases_in_a_group_is_red_and_pinned() {
    let agent = JEST.asked();
    agent.add("describe('round', () => { it.each([[15, 20]])('%i to %i', (n, want) => { expect(round(n)).toBe(want) }) })\n");
    agent.sees_failure();
    agent.edit(JEST.source, " * 10", " * 5 * 2").passes();
    agent.change("[15, 20]", "[15, 10]");
    agent.sees_pass();
    agent.cannot_commit("round > 15 to 20 was edited");
}

#[test]
#[ignore = "needs CHAINWARD_TOOLS"]
fn a_workspace_is_tested_from_its_root() {
    let repo = NODE.stock(empty_repo(), "packages/cart", "");
    repo.write("package.json", r#"{"workspaces": ["packages/*"]}"#);
    let root = NODE.asked_in(&repo.commit());
    let agent = Agent { shop: &NODE, session: root.in_folder("packages/cart") };
    agent.add(&NODE.red());
    root.bash("npm --prefix packages/cart test").exits(1);
    agent.fix().passes();
    root.bash("npm test -w packages/cart").succeeds();
    root.finishes();
}
