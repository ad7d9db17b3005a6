//! Skill gates and approvals.

use super::rig::{Client, Kind, shell, skill, stop, together, write};
use crate::support::Repo;

fn docs() -> Repo {
    let repo = Repo::new().skill_for_all("docs").file("guide.md", "one\n");
    let repo =
        repo.file("rewrite.py", "import pathlib\npathlib.Path('guide.md').write_text('two')\n");
    repo.config("gates: [{write: '*.md', until: {skill: docs}}]").commit()
}

stories!(a_skill_opens_its_gate_and_a_script_is_caught: Claude, Codex, Gemini);
fn a_skill_opens_its_gate_and_a_script_is_caught(kind: Kind) {
    let repo = docs();
    Client::set_up(kind, &repo).prompt(
        "go",
        &[
            write("new.md", "early\n").refused("docs"),
            shell("python3 rewrite.py").hears("guide.md"),
            stop().refused("guide.md"),
            skill("docs").hears("Do it well"),
            write("new.md", "informed\n"),
            stop(),
        ],
    );
    assert_eq!((repo.read("new.md"), repo.read("guide.md")), ("informed\n".into(), "two".into()));
}

stories!(a_load_informs_from_the_next_reply_until_compaction: Claude);
fn a_load_informs_from_the_next_reply_until_compaction(kind: Kind) {
    let mut client = Client::set_up(kind, &docs());
    let hasty = together([skill("docs"), write("a.md", "x\n")]);
    client.prompt("go", &[hasty.refused("docs"), write("a.md", "x\n"), stop()]);
    client.prompt("/compact", &[stop()]);
    client.prompt("go on", &[write("b.md", "x\n").refused("compaction"), stop()]);
}

stories!(a_person_loads_a_skill_in_the_prompt: Claude, Codex);
fn a_person_loads_a_skill_in_the_prompt(kind: Kind) {
    let prompt = if kind == Kind::Claude { "/docs" } else { "use $docs" };
    let turn = Client::set_up(kind, &docs()).prompt(prompt, &[write("a.md", "x\n"), stop()]);
    assert!(turn.heard[0].contains("Do it well"));
}

stories!(a_person_approves_one_call_in_the_chat: Claude, Codex, Gemini);
fn a_person_approves_one_call_in_the_chat(kind: Kind) {
    let repo = Repo::new().config("gates: [{run: mkdir, action: ask}]").commit();
    let mut client = Client::set_up(kind, &repo);
    let asked = || shell("mkdir release").refused("chainward approve ");
    let turn = client.prompt("go", &[asked(), stop()]);
    let code = turn.heard[1].split("chainward approve ").nth(1).unwrap();
    let code: String = code.chars().take_while(char::is_ascii_alphanumeric).collect();
    let approve = format!("chainward approve {code}");

    client.prompt("go on", &[shell(&approve).refused(""), asked(), stop()]);
    assert!(!repo.path("release").exists());
    client.prompt(&approve, &[shell("mkdir release"), asked(), stop()]);
    assert!(repo.path("release").exists());
}
