//! What all commands share: usage, errors, colour and pipes.

use std::io;

use crate::support::Repo;

#[test]
fn wrong_usage_exits_2_and_is_json_too() {
    let output = Repo::new().run(["completions", "tcsh", "--json"]).exits(2);
    assert!(output.stderr.starts_with("error: invalid value 'tcsh'"));
    assert!(output.json()["error"].as_str().unwrap().starts_with("invalid value 'tcsh'"));
}

#[test]
fn control_characters_are_spelled_out() {
    let output =
        Repo::new().env("CLICOLOR_FORCE", "1").run(["-C", "a\x1b[2J\rb", "completions", "zsh"]);
    output.exits(2).prints("\x1b[1;31merror:\x1b[0m cannot work in a\\u{1b}[2J\\rb: ");
}

#[test]
fn a_pipe_gets_no_colour() {
    let output = Repo::new().run(["-C", "missing", "completions", "zsh"]).exits(2);
    assert!(output.stderr.starts_with("error: cannot work in missing: "));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    let repo = Repo::new();
    let output = repo.chainward(["completions", "bash"]).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn completions_name_the_commands() {
    Repo::new().run(["completions", "fish"]).succeeds().prints("complete -c chainward");
}
