//! Clients that report less than the tested versions do.

use serde_json::json;

use super::{fixing, shop, shop_with};
use crate::support::{Act, Moment, Ran, Reply, Session};

const DOCS: &str = "gates: [{write: '**/*.md', until: {skill: docs}}]";

fn send_without(key: &str, session: &Session, moment: &Moment) -> Reply {
    let mut payload = session.payloads(moment).remove(0);
    payload.as_object_mut().unwrap().remove(key);
    session.hook(&payload)
}

#[test]
fn a_load_waits_for_the_end_of_the_reply_only_where_that_is_reported() {
    for reports in [false, true] {
        let repo = shop_with(DOCS).skill("docs");
        let session = repo.session();
        let send = |moment: &Moment| send_without("prompt_id", &session, moment);
        if reports {
            send(&Moment::BatchEnd).silent();
        }
        send(&Moment::After { id: "1", act: &Act::Skill("docs"), ran: &Ran::default() }).silent();
        let write = Act::Write { path: repo.path("a.md"), text: "x" };
        let reply = send(&Moment::Before { id: "2", act: &write });
        if reports {
            reply.refused("before the skill docs arrived");
        } else {
            reply.silent();
        }
    }
}

#[test]
fn a_declined_call_is_not_blamed_for_what_the_person_changes_later() {
    let repo = shop();
    let session = fixing(&repo);
    let ask = |id, command| {
        send_without("prompt_id", &session, &Moment::Before { id, act: &Act::Shell(command) })
    };
    ask("1", "make build").silent();
    repo.write("src/cart.py", "total = float\n");
    ask("2", "make lint").silent();
    session.stop().silent();
}

#[test]
fn a_typed_skill_counts_from_the_prompt_alone() {
    let session = shop_with(DOCS).skill("docs").session();
    session.prompt("see /docs for more");
    session.write("a.md", "x").refused("docs");
    session.prompt("/docs the cart");
    session.write("a.md", "x").silent();
}

#[test]
fn a_payload_with_no_folder_is_judged_where_the_hook_runs() {
    let session = fixing(&shop());
    let ask = |command| {
        send_without("cwd", &session, &Moment::Before { id: "1", act: &Act::Shell(command) })
    };
    ask("ls").silent();
    ask("echo x > src/cart.py").refused("no test has failed");
}

#[test]
fn a_payload_with_no_session_still_adopts_a_run() {
    let repo = shop();
    repo.run(["start", "bug-fix"]).succeeds();
    let write = Moment::Before { id: "1", act: &Act::Shell("echo x > src/cart.py") };
    send_without("session_id", &repo.session(), &write).refused("no test has failed");
}

#[test]
fn a_failing_test_that_no_hook_saw_written_still_holds_the_stop() {
    let repo = shop();
    let session = fixing(&repo);
    repo.write("tests/test_rounds.sh", "grep -q round src/cart.py\n");
    session.stop().silent();
    session.bash("chainward verify").succeeds();
    session.stop().refused("not finished");
}

#[test]
fn changes_before_a_run_is_adopted_are_its_work_unless_a_prompt_comes_first() {
    for prompts in [false, true] {
        let repo = shop();
        repo.run(["start", "refactor"]).succeeds();
        repo.write("src/cart.py", "total = float\n");
        let session = repo.session();
        if prompts {
            session.prompt("what does total do?");
            session.stop().silent();
        } else {
            session.stop().refused("not finished");
        }
    }
}

#[test]
fn a_file_server_meets_the_write_gates_before_it_runs() {
    let session = fixing(&shop());
    let call = |tool, path| session.tool(tool, json!({"path": path, "content": "x"}));
    call("mcp__files__write_file", "src/cart.py").refused("no test has failed");
    call("mcp__files__write_file", "tests/test_b.sh").passes();
    call("mcp__files__read_file", "src/cart.py").passes();
}

#[test]
fn a_sandbox_that_names_no_session_is_still_the_agents() {
    let repo = shop();
    fixing(&repo);
    repo.env("CODEX_SANDBOX", "seatbelt").run(["abort"]).fails("only a person");
}
