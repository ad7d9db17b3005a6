//! How a run starts, passes between sessions, gives way and ends.

use super::{fixing, go_green, go_red, shop, shop_with, write_test};
use crate::support::{Moment, Repo};

fn states(repo: &Repo) -> Vec<String> {
    let history = repo.run(["history", "--json"]).json();
    let line = |run: &serde_json::Value| format!("{} {}", run["workflow"], run["state"]);
    history.as_array().unwrap().iter().map(|run| line(run).replace('"', "")).collect()
}

#[test]
fn a_project_with_no_config_has_no_gates_and_no_state() {
    let repo = Repo::new().file("src/cart.py", "").commit();
    let session = repo.session();
    session.start().silent();
    session.prompt("fix the rounding bug").silent();
    session.write("src/cart.py", "total = round\n").silent();
    session.judge("git reset --hard").silent();
    session.stop().silent();
    assert!(!repo.path(".chainward").exists());
}

#[test]
fn a_refusal_says_what_why_and_what_next() {
    let session = fixing(&shop());
    let first = session.write("src/cart.py", "total = round\n").notifies("`chainward abort`");
    insta::assert_snapshot!(first.message, @r#"
    chainward: writing src/cart.py has to wait (workflow bug-fix).
    Why: no test has failed yet.
    Next: write a test for the wanted behaviour, then run `chainward verify` and see it fail.
    If you cannot go on, say why with `chainward blocked "why"`.
    "#);
    assert_eq!(session.write("src/cart.py", "total = round\n").refused("").notice, "");
}

#[test]
fn a_throw_away_script_has_a_place_before_any_test_fails() {
    let session = fixing(&shop());
    session.write("examples/repro.py", "print(1)\n").silent();
    session.judge("rm -r examples").silent();
    session.write("try_it.py", "print(1)\n").refused("A throw-away script can go in tmp/.");
    session.write("tmp/try_it.py", "print(1)\n").silent();
}

#[test]
fn a_test_that_has_not_run_only_has_to_be_run() {
    let session = fixing(&shop());
    session
        .write("tests/test_cart.py", "def test_rounds():\n    assert total(1.6) == 2\n")
        .passes();
    session.bash("sh check.sh");
    let next = "Next: run `chainward verify` and see your test fail.";
    session.write("src/cart.py", "total = round\n").refused(next);
}

#[test]
fn a_run_is_bound_to_its_session_and_its_subagents() {
    let repo = shop();
    let session = fixing(&repo);
    session.subagent().write("src/cart.py", "total = round\n").refused("bug-fix");
    repo.session().write("src/other.py", "x = 1\n").silent();
    session.stop().silent();
}

#[test]
fn a_run_from_a_terminal_goes_to_the_next_session_that_acts() {
    let repo = shop();
    repo.run(["start", "refactor", "split the cart"]).succeeds();
    let (idle, working) = (repo.session(), repo.session());
    idle.start().says("refactor run");
    working.prompt("fix the rounding bug").says("refactor run");
    working.judge("git commit -m x").refused("refactor");
    idle.judge("git commit -m x").silent();
}

#[test]
fn clearing_the_conversation_keeps_the_run() {
    let repo = shop();
    write_test(&fixing(&repo));
    let successor = repo.session();
    successor.send(&Moment::Start("clear")).says("bug-fix run");
    successor.write("src/cart.py", "total = round\n").refused("bug-fix");
}

#[test]
fn a_new_session_is_offered_unfinished_runs_and_resumes_with_their_evidence() {
    let repo = shop();
    go_red(&fixing(&repo));
    let later = repo.session();
    later.start().says("fix the rounding bug").says("chainward resume");
    later.bash("chainward resume").succeeds().prints("tdd");
    later.judge("git commit -am x").refused("bug-fix");
    go_green(&later);
    later.stop().notifies("is complete");
}

#[test]
fn a_run_that_changed_nothing_stays_and_still_gates() {
    let repo = shop();
    let session = fixing(&repo);
    session.stop_saying("Half up, or half to even?").silent();
    session.prompt("half up").silent();
    session.write("src/cart.py", "total = round\n").refused("bug-fix");
    assert_eq!(states(&repo), ["bug-fix running"]);
}

#[test]
fn a_run_that_changed_only_unwatched_files_may_commit_and_lapses() {
    let repo = shop();
    let session = fixing(&repo);
    session.write("README.md", "A better shop.\n").silent();
    session.judge("echo x > tests/test_new.sh && git commit -am x").refused("bug-fix");
    session.bash("git commit -qam typo").succeeds();
    session.stop().silent();
    assert_eq!(states(&repo), ["bug-fix lapsed"]);
}

#[test]
fn a_new_task_replaces_an_untouched_run() {
    let repo = shop();
    fixing(&repo).prompt("refactor the cart module").says("refactor run");
    assert_eq!(states(&repo), ["refactor running", "bug-fix lapsed"]);
}

#[test]
fn a_new_task_never_replaces_a_run_in_progress() {
    let repo = shop();
    let session = fixing(&repo);
    write_test(&session);
    session.prompt("refactor the cart module").silent();
    assert_eq!(states(&repo), ["bug-fix running"]);
}

#[test]
fn a_new_task_parks_a_blocked_run() {
    let repo = shop();
    let session = fixing(&repo);
    write_test(&session);
    session.bash("chainward blocked 'no database'").succeeds();
    session.prompt("refactor the cart module").says("refactor run");
    session.write("src/cart.py", "total = float\n").passes();
    assert_eq!(states(&repo), ["refactor running", "bug-fix blocked"]);
}

#[test]
fn a_run_completes_only_on_evidence_that_is_still_fresh() {
    let repo = shop();
    let session = fixing(&repo);
    go_red(&session);
    go_green(&session);
    assert_eq!(states(&repo), ["bug-fix running"]);
    session.judge("sed -i s/round/abs/ src/cart.py && git commit -am x").refused("call of its own");
    session.write("src/cart.py", "total = round  # half to even\n").passes();
    session.stop().refused("src/cart.py changed");
    session.bash("chainward advance").succeeds().prints("is complete");
    assert_eq!(states(&repo), ["bug-fix completed"]);
}

#[test]
fn the_users_own_edit_voids_a_pass_too() {
    let repo = shop();
    let session = fixing(&repo);
    go_red(&session);
    go_green(&session);
    repo.write("src/cart.py", "total = abs\n");
    session.judge("git commit -am x").refused("src/cart.py changed");
    repo.write("src/cart.py", "total = round\n");
    session.judge("git commit -am x").silent();
}

const RELEASE: &str = "
workflows:
  release:
    gates: [{write: '**', until: {step: notes}}, {intent: push, until: {step: lint}}]
    steps:
      - {id: notes, done: {file: docs/notes.md, contains: '## Risks', changed: true}}
      - {id: lint, done: {command: sh -n check.sh}}
      - {id: announce, instructions: Tell the team.}
";

#[test]
fn files_and_commands_end_steps_with_no_order_given() {
    let repo = shop_with(RELEASE);
    let session = repo.session();
    session.bash("chainward start release").succeeds();
    session.write("README.md", "New.\n").refused("write docs/notes.md");
    session.write("docs/notes.md", "# Notes\n").silent();
    session.write("docs/notes.md", "# Notes\n## Risks\n").says("step 2 of 3: lint");
    session.bash("sh -n check.sh || true").silent();
    session.bash("echo 'sh -n check.sh'").silent();
    session.bash("sh -n check.sh 2>&1").says("step 3 of 3: announce");
    session.judge("git push").silent();
    session.write("README.md", "New.\n").silent();
    session.judge("git push").refused("ran before the latest change");
    session.stop().refused("chainward advance");
    session.bash("chainward advance 'told them'").succeeds().prints("is complete");
}

#[test]
fn an_advisory_run_warns_and_a_permissive_one_only_records() {
    let advisory = shop_with("workflows: {bug-fix: {strictness: advisory}}");
    let session = fixing(&advisory);
    session.write("src/cart.py", "total = round\n").passes().says("no test has failed");
    session.stop().passes().notifies("unfinished");

    let permissive = shop_with("workflows: {bug-fix: {strictness: permissive}}");
    let session = permissive.session();
    session.prompt("fix the rounding bug").silent();
    session.write("src/cart.py", "total = round\n").silent();
    session.stop().silent();
    permissive.run(["log"]).prints("src/cart.py");
}

#[test]
fn a_steps_skill_must_be_loaded_only_if_it_is_installed() {
    let repo = shop().skill("cm-tdd").commit();
    let session = fixing(&repo);
    go_red(&session);
    go_green(&session);
    session.stop().refused("load cm-tdd with the Skill tool");
    session.skill("cm-tdd").passes();
    session.stop().notifies("is complete");
}

#[test]
fn a_step_that_is_entered_again_must_write_its_file_again() {
    let config = "workflows: {essay: {steps: [
        {id: draft, done: {file: draft.md}},
        {id: read, next: [{if: \"verdict == 'again'\", to: draft}, {to: send}]},
        {id: send}]}}";
    let session = shop_with(config).session();
    session.bash("chainward start essay").succeeds();
    session.write("draft.md", "One.\n").says("step 2 of 3: read");
    session.bash("chainward set verdict=again && chainward advance").succeeds();
    assert_eq!(session.status()["step"], "draft");
    session.write("draft.md", "Two.\n").says("step 2 of 3: read");
}

#[test]
fn a_loop_through_a_step_that_is_left_out_still_meets_the_retry_limit() {
    let config = "workflows: {circle: {steps: [
        {id: extra, optional: true, keywords: [never]},
        {id: look, done: {file: README.md}, next: [{if: 'file_count == 0', to: extra}, {to: end}]},
        {id: end}]}}";
    let status = shop_with(config).run(["start", "circle", "--json"]).json();
    assert_eq!(status["state"], "blocked");
}

#[test]
fn a_subagents_call_that_never_ended_does_not_take_the_blame_for_the_user() {
    let repo = shop();
    let session = fixing(&repo);
    session.subagent().judge("sh build.sh").passes();
    session.stop().silent();
    repo.write("src/cart.py", "total = float\n");
    session.stop().silent();
}
