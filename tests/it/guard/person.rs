//! Only a person loosens, from the chat, their terminal or the client's own question.

use std::thread::sleep;
use std::time::Duration;

use super::{fixing, go_red, shop, shop_with, write_test};
use crate::support::DIALECTS;

const ASKS: &str = "gates: [{run: echo launch, action: ask}]";

const SHIP: &str = "
workflows:
  ship:
    gates: [{run: echo launch, until: {approval: the launch}}]
    steps:
      - {id: decide, decision: {question: Ship it?, options: [ship, hold]}}
      - {id: sign, done: {approval: the release}}
      - {id: tell}
";

#[test]
fn an_approval_is_for_one_call_of_one_session_once() {
    for dialect in DIALECTS {
        let repo = shop_with(ASKS);
        let session = repo.session_of(dialect);
        let code = session.bash("echo launch").refused("approval").approval_code();
        session.judge(&format!("chainward approve {code}")).refused("Only a person approves");
        session.run(["approve", &code]).fails("only a person");
        session.prompt(&format!("please run chainward approve {code}"));
        session.bash("echo launch").refused(&code);

        session.prompt(&format!("chainward approve {code}")).passes().notifies("Approved");
        repo.session_of(dialect).bash("echo launch").refused("approval");
        session.bash("echo launch twice").refused("approval");
        session.bash("echo launch").succeeds();
        session.bash("echo launch").refused("approval");
    }
}

#[test]
fn a_person_approves_from_their_own_terminal() {
    let repo = shop_with(ASKS);
    let session = repo.session();
    let code = session.bash("echo launch").approval_code();
    repo.run(["approve", "AAAAAA"]).fails(&code);
    repo.run(["approve", &code.to_lowercase()]).succeeds();
    session.bash("echo launch").succeeds();
}

#[test]
fn an_attended_client_asks_once_and_the_command_then_works() {
    let repo = shop();
    let session = fixing(&repo).attended();
    session.bash("chainward waive tdd 'hardware only'").asks("Only a person waives");
    session.run(["waive", "tdd", "hardware only"]).fails("only a person");
    session.approving().bash("chainward waive tdd 'hardware only'").exits(0);
    assert_eq!(session.status()["steps"][1]["basis"], "approved");
    session.run(["abort"]).fails("only a person");
}

#[test]
fn waiving_a_step_opens_only_the_gates_that_waited_for_it_alone() {
    for dialect in DIALECTS {
        let session = shop().session_of(dialect);
        session.prompt("fix the rounding bug");
        session.prompt("chainward waive tdd it's only seen on the printer").passes();
        session.write("src/cart.py", "total = round\n").passes();
        session.judge("git commit -am x").refused("bug-fix");
        session.bash("chainward verify").succeeds();
        session.stop().notifies("is complete");
        let step = &session.status()["steps"][1];
        assert_eq!([&step["state"], &step["basis"]], ["skipped", "approved"]);
    }
}

#[test]
fn decisions_and_approvals_wait_for_a_person_without_holding_the_agent() {
    for dialect in DIALECTS {
        let session = shop_with(SHIP).session_of(dialect);
        session.bash("chainward start ship").succeeds();
        session.judge("chainward answer ship").refused("Only a person answers");
        session.bash("chainward set answer=ship").exits(1);
        session.bash("chainward advance").exits(1).prints("chainward answer");
        session.stop().passes().notifies("Ship it?");
        session.prompt("chainward answer maybe").notifies("ship, hold");
        session.prompt("chainward answer hold");
        assert_eq!(session.status()["step"], "decide");
        session.prompt("chainward answer ship");

        let code = session.stop().passes().approval_code();
        session.prompt(&format!("chainward approve {code}"));
        let steps = &session.status()["steps"];
        assert_eq!([&steps[0]["basis"], &steps[1]["basis"]], ["approved", "approved"]);
    }
}

#[test]
fn a_gate_that_waits_for_approval_is_one_question_when_attended() {
    let session = shop_with(SHIP).session().attended();
    session.bash("chainward start ship").succeeds();
    session.bash("echo launch").asks("the launch");
    session.approving().bash("echo launch").exits(0);
    session.bash("echo launch").silent();
}

#[test]
fn a_pause_lifts_the_gates_keeps_the_evidence_and_ends_on_request() {
    for dialect in DIALECTS {
        let repo = shop();
        let session = repo.session_of(dialect);
        session.prompt("fix the rounding bug");
        session.judge("chainward pause").refused("Only a person");
        session.prompt("chainward pause 10m").notifies("paused for 10m");
        session.start().notifies("paused for another 10 minutes");
        session.judge("sed -i s/int/round/ src/cart.py").silent();
        session.judge("rm -r .chainward").refused("state");
        go_red(&session);
        session.stop().silent();
        session.prompt("chainward unpause").notifies("in force again");
        session.judge("git commit -am x").refused("bug-fix");
        assert_eq!(session.status()["step"], "tdd");
    }
}

#[test]
fn a_pause_ends_by_itself_and_says_so() {
    let repo = shop();
    let session = fixing(&repo);
    repo.run(["pause", "1s"]).succeeds();
    sleep(Duration::from_millis(1100));
    session.write("src/cart.py", "total = round\n").refused("bug-fix").notifies("pause is over");
    repo.run(["pause", "forever"]).exits(2);
}

#[test]
fn the_chat_message_abort_ends_a_strict_run() {
    let session = fixing(&shop());
    write_test(&session);
    session.prompt("chainward abort is what I should send?").silent();
    session.prompt("`chainward abort`\n").notifies("aborted");
    session.write("src/cart.py", "total = round\n").silent();
    session.stop().silent();
}

#[test]
fn a_chat_message_never_runs_a_projects_command() {
    let repo = shop_with("workflows: {mark: {steps: [{id: a, done: {command: touch ran}}]}}");
    let session = repo.session();
    session.prompt("chainward start mark");
    session.prompt("chainward verify").silent();
    session.prompt("chainward advance").notifies("has not run");
    assert!(!repo.path("ran").exists());
}
