//! Several runs in one checkout, and the ids that tell them apart.

use std::thread;

use super::{bus_file, id, journal, project, start, status};

#[test]
fn each_session_moves_its_own_run_and_its_own_bus() {
    let repo = project();
    let (one, other) = (repo.session(), repo.session());
    one.bash("chainward start notes monday").succeeds();
    other.bash("chainward start notes tuesday").succeeds();
    one.write("monday.md", "one").passes();
    other.write("tuesday.md", "other").passes();
    other.bash("chainward advance 'for tuesday'").succeeds();
    one.bash("chainward advance 'for monday'").succeeds();

    for (session, day) in [(&one, "monday"), (&other, "tuesday")] {
        let draft = &session.run(["bus", "--json"]).json()["shared_context"]["draft"];
        assert_eq!(draft["summary"], format!("for {day}"));
        assert_eq!(draft["affected_files"], serde_json::json!([format!("{day}.md")]));
    }
    let file = bus_file(&repo);
    assert_eq!(file["session_id"], one.status()["id"]);
    assert_eq!(file["other_runs"][0]["shared_context"]["draft"]["summary"], "for tuesday");

    one.bash("chainward abort").succeeds();
    assert_eq!(bus_file(&repo)["session_id"], other.status()["id"]);
}

#[test]
fn with_several_runs_a_command_lists_them_and_changes_nothing() {
    let repo = project();
    let runs = [start(&repo, "notes", "monday"), start(&repo, "release", "tuesday")];
    let before = journal(&repo);
    for command in ["advance", "skip", "abort", "bus", "handoff"] {
        repo.run([command]).fails("--run ID").prints(&runs[0]).prints(&runs[1]);
    }
    assert_eq!(journal(&repo), before);
}

#[test]
fn a_unique_prefix_names_a_run_as_an_option_or_as_the_first_argument() {
    let repo = project();
    let (run, other) = (start(&repo, "notes", "monday"), start(&repo, "notes", "tuesday"));
    let prefix = (1..=8).map(|end| &run[..end]).find(|it| !other.starts_with(it)).unwrap();

    repo.run(["advance", prefix, "drafted"]).succeeds().prints("draft: drafted");
    repo.run(["advance", prefix]).succeeds().prints("step 3 of 3");
    repo.run(["bus", "write", "file", "--summary", "filed", "--run", prefix]).succeeds();
    repo.run(["bus", prefix]).succeeds().prints("filed");
    repo.run(["skip", prefix, "no cabinet"]).succeeds();
    assert_eq!(status(&repo, prefix)["state"], "completed");
    assert_eq!(status(&repo, &other)["step"], "draft");
}

#[test]
fn a_wrong_id_changes_nothing() {
    let repo = project();
    let run = start(&repo, "notes", "monday");
    let wrong = if run.starts_with('1') { "2abcdef0" } else { "1abcdef0" };
    let before = journal(&repo);
    for command in ["advance", "skip", "abort", "resume", "status", "bus", "handoff"] {
        for id in [wrong, &wrong[..4]] {
            repo.run([command, id]).fails("no run has the id");
            repo.run([command, "--run", id]).fails("no run has the id");
        }
    }
    repo.run(["advance", "", "drafted"]).fails("no run has the id ``");
    repo.run(["advance", "monday", "drafted"]).fails("no run has the id `monday`");
    assert_eq!(journal(&repo), before);
}

#[test]
fn a_word_of_hexadecimal_letters_is_a_summary() {
    let repo = project();
    start(&repo, "notes", "monday");
    repo.run(["advance", "defaced"]).succeeds().prints("draft: defaced");
}

#[test]
fn runs_started_at_once_all_survive_and_a_shared_prefix_is_refused() {
    let repo = project();
    // One more than there are first digits.
    let runs: Vec<_> = thread::scope(|scope| {
        let start = |number: usize| {
            let (session, task) = (repo.session(), format!("task {number}"));
            scope.spawn(move || id(&session.run(["start", "notes", &task, "--json"]).json()))
        };
        let threads: Vec<_> = (0..17).map(start).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    assert_eq!(repo.run(["history", "--json"]).json().as_array().unwrap().len(), 17);
    assert_eq!(bus_file(&repo)["other_runs"].as_array().unwrap().len(), 16);

    let is_shared = |digit: &&str| runs.iter().filter(|run| run.starts_with(digit)).count() > 1;
    let digit = runs.iter().map(|run| &run[..1]).find(is_shared).unwrap();
    repo.run(["advance", digit]).fails("could be any of the runs");
}
