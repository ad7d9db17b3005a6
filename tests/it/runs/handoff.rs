use serde_json::json;

use super::{project, start};

const SHA256_OF_ABC: &str = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

#[test]
fn it_gives_the_contract_the_inputs_and_their_hashes() {
    let repo = project();
    let run = start(&repo, "release", "gift cards");
    repo.write("tasks.md", "abc");
    repo.run(["advance", "Three tasks", "--output-path", "tasks.md"]).succeeds();

    let text = repo.run(["handoff"]).succeeds().stdout.replace(&run, "[ID]");
    insta::assert_snapshot!(text);
    let files = || repo.run(["handoff", "--json"]).json()["files"].clone();
    assert_eq!(files(), json!([{"path": "tasks.md", "sha256": SHA256_OF_ABC}]));
    repo.write("tasks.md", "abcd");
    assert_ne!(files()[0]["sha256"], SHA256_OF_ABC);
}

#[test]
fn another_step_can_be_asked_for() {
    let repo = project();
    start(&repo, "release", "gift cards");
    assert_eq!(
        repo.run(["handoff", "--step", "review", "--json"]).json()["next"],
        json!([{"step": "build", "when": "verdict == 'fail'"}, {"step": "announce", "when": null}])
    );
    repo.run(["handoff", "--step", "deploy"]).fails("has no step `deploy`");
}

#[test]
fn only_files_in_the_project_are_hashed() {
    let repo = project().home_file("private.txt", "abc").file("docs/a.md", "");
    start(&repo, "notes", "monday");
    for path in ["missing.md", "docs", "../home/private.txt"] {
        repo.run(["bus", "write", "draft", "--output-path", path]).succeeds();
        let handoff = repo.run(["handoff", "--json"]).succeeds().json();
        assert_eq!(handoff["files"], json!([{"path": path, "sha256": null}]));
    }
}
