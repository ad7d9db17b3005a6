//! What `init` writes, as each agent takes it.

use super::rig::{Client, Kind, edit, read, remove_binary, shell, skill, stop, together, write};
use crate::support::Repo;

stories!(a_teammate_without_the_binary_works_as_ever: Claude, Codex, Gemini);
fn a_teammate_without_the_binary_works_as_ever(kind: Kind) {
    let repo = Repo::new().skill_for_all("docs").config("gates: [{write: '*.md'}]");
    repo.run(["init", "--shared", "--agent", kind.name()]).succeeds();
    remove_binary();

    let mut client = Client::new(kind, &repo);
    client.trust_hooks();
    client.prompt(
        "go",
        &[
            together([skill("docs"), write("a.md", "one\n")]).hears("Do it well"),
            read("a.md").hears("one"),
            edit("a.md", "one", "two"),
            shell("cat a.md").hears("two"),
            stop(),
        ],
    );
}

stories!(a_lost_binary_refuses_tools_and_lets_the_turn_end: Claude, Codex, Gemini);
fn a_lost_binary_refuses_tools_and_lets_the_turn_end(kind: Kind) {
    let repo = Repo::new();
    let mut client = Client::set_up(kind, &repo);
    remove_binary();

    client.prompt("go", &[shell("touch made").refused(""), stop()]);
    assert!(!repo.path("made").exists());
}

stories!(doctor_agrees_with_codex_about_trust: Codex);
fn doctor_agrees_with_codex_about_trust(kind: Kind) {
    let repo = Repo::new().config("gates: [{run: mkdir, reason: Gated.}]");
    let mut client = Client::new(kind, &repo);
    repo.run(["init", "--agent", "codex"]).succeeds().prints("not trusted yet");
    client.prompt("go", &[shell("mkdir a"), stop()]);
    repo.run(["doctor"]).fails("not trusted yet").prints("never");

    client.trust_hooks();
    client.prompt("go on", &[shell("mkdir b").refused("Gated"), stop()]);
    repo.run(["doctor"]).succeeds().prints("just now");

    let hooks = repo.read(".codex/hooks.json");
    repo.write(
        ".codex/hooks.json",
        hooks.replace(r#""onFailure""#, r#""timeout": 5, "onFailure""#),
    );
    client.prompt("go on", &[shell("mkdir c"), stop()]);
    repo.run(["doctor"]).fails("not trusted: PreToolUse");
}
