//! The contract with a subagent.

use insta::assert_snapshot;

use super::{Walk, project};
use crate::support::Session;

fn dispatched(config: &str) -> (Session, Session) {
    let session = project(config).session();
    session.prompt("fix the rounding bug");
    session.order("advance 'found the cause'");
    let subagent = session.subagent();
    (session, subagent)
}

#[test]
fn it_is_given_the_step_and_told_how_to_end() {
    let (session, subagent) = dispatched("");
    let id = session.status()["id"].as_str().unwrap().to_owned();
    assert_snapshot!(subagent.start().message.replace(&id, "ID"), @"
    chainward: you work within the step tdd of the bug-fix run ID.
    Write a test that shows the fault, watch it fail, then fix the source.
    The step ends when a test fails and the tests pass.
    Closed: writing source files until a test fails; commit until the tests pass.
    End your report with two lines: `Status:` and one of DONE, DONE_WITH_CONCERNS, BLOCKED, NEEDS_CONTEXT; `Risks:` and any of cross-module, auth, concurrency, schema migration, public API, or none.
    ");
}

#[test]
fn a_report_with_no_status_is_sent_back_once() {
    let (_, subagent) = dispatched("");
    subagent.start();
    subagent.stop_saying("All done.").refused("NEEDS_CONTEXT");
    subagent.stop_saying("All done.").silent();
}

#[test]
fn its_word_opens_nothing() {
    let (session, subagent) = dispatched("");
    subagent.start();
    subagent.stop_saying("The test failed, then passed.\nStatus: DONE\nRisks: none").silent();
    session.write("src/round.sh", "true\n").refused("test");
    assert_eq!(session.status()["step"], "tdd");
}

#[test]
fn concerns_reach_the_person() {
    let (_, subagent) = dispatched("");
    subagent.start();
    let reply = subagent.stop_saying("Status: DONE_WITH_CONCERNS\nRisks: auth, public API");
    reply.passes().notifies("DONE_WITH_CONCERNS, with risks: auth, public API");
}

#[test]
fn nothing_is_demanded_of_one_that_had_no_contract() {
    let idle = project("").session().subagent();
    idle.start().silent();
    idle.stop_saying("All done.").silent();
    // Claude Code reports a compaction as the stop of a subagent that never started.
    dispatched("").1.stop_saying("A summary.").silent();
    let (_, advised) = dispatched("workflows: {bug-fix: {strictness: advisory}}");
    advised.start().says("Status:");
    advised.stop_saying("All done.").silent();
}
