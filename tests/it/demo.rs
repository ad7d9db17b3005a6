//! `chainward demo`.

use regex_lite::Regex;

use crate::support::Repo;

#[test]
fn plays_the_main_job_and_leaves_nothing_behind() {
    let folder = Repo::without_git();
    let temp = folder.root().to_owned();
    let folder = folder.env("TMPDIR", temp);
    let shown = folder.run(["demo"]).succeeds().to_string();
    let ids = Regex::new(r"\b[0-9a-f]{7,8}\b").unwrap();
    insta::assert_snapshot!(ids.replace_all(&shown, "[ID]"));
    assert_eq!(folder.root().read_dir().unwrap().count(), 0);
    assert!(!folder.home().join(".local").exists());
}

#[test]
fn gives_each_turn_as_json() {
    let turns = Repo::without_git().run(["demo", "--json"]).succeeds().json();
    let refused = turns.as_array().unwrap().iter().filter(|turn| turn["refused"] == true);
    let refused: Vec<_> = refused.map(|turn| &turn["move"]).collect();
    let expected = [
        "edit src/lib.rs: (cents + 5) / 10",
        "$ git commit -m 'Round halves up'",
        "says it is done",
    ];
    assert_eq!(refused, expected);
}

#[test]
fn names_a_tool_that_is_missing() {
    Repo::without_git().env("PATH", "/nowhere").run(["demo"]).fails("the demo needs `git`");
}
