use serde_json::json;

use super::{id, journal, project, start, status};

#[test]
fn a_run_goes_from_start_to_completion() {
    let repo = project();
    let run = start(&repo, "release", "gift cards");
    repo.run(["advance", "three tasks"]).succeeds().prints("step 2 of 4: build");
    repo.run(["advance"]).fails("the step build cannot end yet");
    repo.write("built.txt", "");
    repo.run(["advance"]).succeeds().prints("review");

    assert_eq!(
        repo.run(["status"]).stdout.replace(&run, "ID"),
        "release ID  running\ngift cards\n\n  \
           ✓ plan      done (claimed)\n  \
           ✓ build     done (observed)\n  \
           ▸ review    running\n  \
           · announce  pending\n\n\
         ██████████░░░░░░░░░░ 2 of 4 steps\n\
         Missing: the step review is not done\n\
         Next: do it, then run `chainward advance \"what you did\"`\n"
    );

    repo.run(["advance"]).fails("chainward set verdict=");
    repo.run(["set", "verdict=pass"]).succeeds();
    repo.run(["advance"]).succeeds().prints("announce");
    repo.run(["advance"]).succeeds().prints("is complete");
    let done = status(&repo, &run);
    assert_eq!(
        json!([done["active"], done["state"], done["step"]]),
        json!([false, "completed", null])
    );
}

#[test]
fn an_agent_skips_and_aborts_only_what_is_not_strict() {
    let repo = project();
    let session = repo.session();
    session.bash("chainward start notes minutes").succeeds();
    session.bash("chainward skip 'nothing to draft'").succeeds().prints("edit");
    assert_eq!(
        session.status()["steps"][0],
        json!({"id": "draft", "state": "skipped", "basis": "claimed"})
    );
    session.bash("chainward abort").succeeds().prints("aborted");

    session.bash("chainward start release cards").succeeds();
    session.run(["skip"]).fails("only a person");
    session.run(["abort"]).fails("only a person");
    assert_eq!(session.status()["step"], "plan");
    repo.run(["skip"]).succeeds();
    assert_eq!(session.status()["steps"][0]["basis"], "approved");
}

#[test]
fn a_blocked_run_is_resumed_where_it_stood() {
    let repo = project();
    let first = repo.session();
    first.bash("chainward start release cards && chainward advance planned").succeeds();
    first.bash("chainward blocked 'no printer'").succeeds();
    let run = id(&first.status());
    repo.run(["status"]).prints("blocked").prints("no printer");

    let second = repo.session();
    second.bash(&format!("chainward resume {}", &run[..4])).succeeds().prints("plan: planned");
    assert_eq!(second.status()["state"], "running");
    second.judge("git commit -m cards").refused("test -f built.txt");
}

#[test]
fn history_shows_every_run_with_its_id_newest_first() {
    let repo = project();
    repo.run(["history"]).succeeds().prints("No run has started");
    let old = start(&repo, "notes", "monday");
    repo.run(["abort"]).succeeds();
    let new = start(&repo, "notes", "tuesday");

    let lines = repo.run(["history"]).stdout;
    assert_eq!(lines.lines().map(|line| &line[..8]).collect::<Vec<_>>(), [&new, &old]);
    let runs = repo.run(["history", "--json"]).json();
    assert_eq!([&runs[0]["state"], &runs[1]["state"]], ["running", "aborted"]);
}

#[test]
fn a_finished_run_is_final() {
    for ending in [&["abort"][..], &["advance"; 3]] {
        let repo = project();
        let run = start(&repo, "notes", "minutes");
        for command in ending {
            repo.run([*command]).succeeds();
        }
        let other = start(&repo, "notes", "agenda");
        let before = (journal(&repo), status(&repo, &run), status(&repo, &other));

        let orders =
            ["advance", "skip", "abort", "resume", "verify", "handoff", "set a=1", "blocked why"];
        for order in orders.into_iter().chain(["bus write draft --summary late"]) {
            repo.run(order.split(' ').chain(["--run", &run])).fails("which is final");
        }
        repo.run(["advance", &run, "late"]).fails("which is final");
        assert_eq!((journal(&repo), status(&repo, &run), status(&repo, &other)), before);
    }
}
