//! The gate on ending a turn, and its budget.

use serde_json::json;

use super::{fixing, go_green, go_red, shop, write_test};
use crate::support::{DIALECTS, Moment};

#[test]
fn three_refusals_with_no_new_evidence_end_in_a_blocked_run() {
    for dialect in DIALECTS {
        let repo = shop();
        let session = repo.session_of(dialect);
        session.prompt("fix the rounding bug");
        write_test(&session);
        for _ in 0..3 {
            session.stop().refused("no test has failed");
            session.bash("cat README.md").silent();
        }
        session.stop().passes().notifies("unfinished");
        assert_eq!(session.status()["state"], "blocked");
        session.stop().silent();
        session.write("src/cart.py", "total = round\n").refused("bug-fix");
    }
}

#[test]
fn new_evidence_renews_the_budget_and_the_same_evidence_does_not() {
    let session = fixing(&shop());
    write_test(&session);
    session.stop().refused("");
    session.stop().refused("");
    for _ in 0..3 {
        session.bash("chainward verify");
        session.stop().refused("");
    }
    session.bash("chainward verify");
    session.stop().passes().notifies("unfinished");
}

#[test]
fn saying_blocked_lets_the_agent_stop_with_the_gates_closed() {
    let session = fixing(&shop());
    go_red(&session);
    session.bash("chainward blocked 'the tax service is down'").succeeds();
    session.stop().passes().notifies("the tax service is down");
    session.judge("git commit -am x").refused("bug-fix");
    go_green(&session);
    session.stop().notifies("is complete");
}

#[test]
fn saying_blocked_works_with_a_stray_change_and_no_run() {
    let repo = shop().home_file("edit.sh", "echo '# x' >> chainward.yaml\n");
    let session = repo.session();
    session.bash("sh ~/edit.sh").refused("chainward.yaml");
    session.stop().refused("chainward.yaml");
    session.bash("chainward blocked 'I cannot undo it'").succeeds();
    session.stop().passes().notifies("chainward.yaml");
    session.judge("git commit -am x").refused("chainward.yaml");
}

#[test]
fn nothing_is_refused_while_background_work_runs() {
    let session = fixing(&shop());
    write_test(&session);
    let mut payload = session.payloads(&Moment::Stop { again: false }).remove(0);
    payload["background_tasks"] = json!([{"id": "a1", "type": "subagent", "status": "running"}]);
    for _ in 0..5 {
        session.hook(&payload).silent();
    }
    session.stop().refused("no test has failed");
}

#[test]
fn the_log_names_a_refused_stop() {
    let repo = super::shop();
    let session = super::fixing(&repo);
    super::go_red(&session);
    session.stop().refused("not finished");
    repo.run(["log"]).succeeds().prints("deny  Stop (built-in/");
}
