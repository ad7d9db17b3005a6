//! `init`, `doctor` and `uninstall`.

use std::fs::File;
use std::time::{Duration, SystemTime};

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{Repo, binary};

const LOCAL: &str = ".claude/settings.local.json";

/// A project on a machine whose `PATH` shows no agent.
fn project() -> Repo {
    let repo = Repo::new().file("Cargo.toml", "[package]\nname = 'a'\n").commit();
    let git = repo.output(repo.command("git").arg("--exec-path"), "").stdout;
    repo.env("PATH", format!("{}:{}", binary().parent().unwrap().display(), git.trim_end()))
}

fn set_up(repo: &Repo) -> Vec<Value> {
    let report = repo.run(["init", "--json"]).succeeds().json();
    report["agents"].as_array().unwrap().iter().map(|agent| agent["agent"].clone()).collect()
}

#[test]
fn init_says_what_it_did_and_what_is_left() {
    let repo = project();
    assert_snapshot!(repo.run(["init", "--agent", "claude", "--agent", "codex"]), @r"
    Config       wrote chainward.yaml
    Tests        cargo test
    Claude Code  hooks in .claude/settings.local.json (yours alone)
                 MCP server in .mcp.json
    Codex        hooks in .codex/hooks.json (yours alone)
                 MCP server in .codex/config.toml

    To do in Codex: the project is not trusted yet.
    Start `codex` here and trust the project, then its hooks. Until then `codex exec` skips them.

    Start the agent in the project's root. `chainward doctor` shows whether its hooks fire.
    ");
    assert_eq!(repo.git(["status", "--short"]), "?? chainward.yaml\n");
    assert_snapshot!(repo.run(["init", "--agent", "claude"]), @r"
    Config       kept chainward.yaml
    Tests        cargo test
    Claude Code  hooks already in .claude/settings.local.json (yours alone)
                 MCP server in .mcp.json

    Start the agent in the project's root. `chainward doctor` shows whether its hooks fire.
    ");
}

#[test]
fn init_picks_the_agents_in_use() {
    assert_eq!(set_up(&project()), ["claude"]);
    assert_eq!(set_up(&project().file("GEMINI.md", "")), ["gemini"]);
    assert_eq!(
        set_up(&project().file("CLAUDE.md", "").home_file(".codex/config.toml", "")),
        ["claude", "codex"]
    );
}

#[test]
fn init_works_from_a_subfolder_and_keeps_a_config() {
    let repo = project().file("src/lib.rs", "").config("# mine\n");
    repo.run(["-C", "src", "init"]).succeeds();
    assert_eq!(repo.read("chainward.yaml"), "# mine\n");
    assert!(repo.path(LOCAL).exists() && !repo.path("src/.claude").exists());
}

#[test]
fn the_examples_in_a_new_config_work() {
    let repo = project().skill("docs-writing");
    repo.run(["init"]).succeeds();
    assert!(!repo.run(["validate"]).succeeds().to_string().contains("warning:"));

    let is_example =
        |line: &&str| line.starts_with(|first: char| first.is_lowercase() || first == ' ');
    let config = repo.read("chainward.yaml");
    let lines = config.lines().filter_map(|line| line.strip_prefix("# ")).filter(is_example);
    let examples: Vec<_> = lines.filter(|line| !line.starts_with("chainward")).collect();
    assert!(examples.contains(&"test: cargo test"));
    repo.write("chainward.yaml", examples.join("\n"));
    repo.run(["validate"]).succeeds();

    let session = repo.session();
    session.write("a.md", "x").refused("docs-writing");
    session.prompt("add a CSV export feature").silent();
    session.prompt("fix the rounding bug").says("bug-fix");
    session.write("src/lib.rs", "fn a() {}").passes().says("test");
}

#[test]
fn malformed_settings_stop_init_before_it_writes() {
    let repo = project().file(LOCAL, "{\n  \"model\": opus\n}");
    repo.run(["init"]).fails("settings.local.json").prints("line 2");
    assert!(!repo.path("chainward.yaml").exists());
}

#[test]
fn uninstall_leaves_the_settings_as_they_were() {
    let settings = "{\n    \"permissions\": {\"allow\": [\"Bash(ls)\"]}\n}";
    let repo = project().file(LOCAL, settings);
    repo.run(["init", "--agent", "claude", "--agent", "gemini"]).succeeds();
    assert_eq!(
        repo.run(["uninstall", "--agent", "gemini", "--json"]).json(),
        json!({"changed": [".gemini/settings.json"]})
    );
    repo.run(["uninstall"]).succeeds().prints(LOCAL);
    assert_eq!(repo.read(LOCAL), settings);
    assert_eq!(repo.git(["status", "--short"]), "?? .claude/\n?? chainward.yaml\n");
    repo.run(["uninstall"]).succeeds().prints("No hooks");
}

#[test]
fn only_a_person_uninstalls() {
    let repo = Repo::new();
    repo.run(["init", "--agent", "claude"]).succeeds();
    let session = repo.session();
    session.run(["uninstall"]).exits(1);
    let code = session.bash("chainward uninstall").refused("chainward approve").approval_code();
    assert!(repo.path(LOCAL).exists());

    session.prompt(&format!("chainward approve {code}"));
    session.bash("chainward uninstall").succeeds();
    assert!(!repo.path(LOCAL).exists());
}

#[test]
fn doctor_says_when_each_hook_last_fired() {
    let repo = project();
    repo.run(["init", "--shared"]).succeeds();
    assert_snapshot!(repo.run(["doctor"]), @r"
    Project
      ok    config     valid
      ok    skills     none is missing
      ok    tests      cargo test

    Claude Code
      ok    hooks      13 events in .claude/settings.json
      ok    binary     chainward
      ok    trust      hooks are switched on
      ok    self-test  a gated command is refused, another passes
      warn  fired      never
                       Start the agent in the project's root, and send a prompt.
    ");

    let session = repo.session();
    session.start();
    session.write("a.txt", "x");
    let mark = File::options().write(true).open(repo.path(".chainward/fired/claude-SessionStart"));
    mark.unwrap().set_modified(SystemTime::now() - Duration::from_hours(3)).unwrap();
    repo.run(["doctor"]).succeeds().prints("SessionStart         3 hours ago");
    let fired = &repo.run(["doctor", "--json"]).json()["agents"][0]["fired"];
    assert!(fired["PreToolUse"].is_u64() && fired["Stop"].is_null());
}

#[test]
fn doctor_gives_a_fix_for_each_failure() {
    assert_snapshot!(Repo::new().run(["doctor"]), @r"
    Project
      fail  config     there is none, so no gate applies
                       Run `chainward init`.
      ok    skills     none is missing
      warn  tests      no runner found, so test gates only warn
                       Set `test:` in chainward.yaml.
      fail  hooks      no agent has them
                       Run `chainward init`.
    --- exit 1
    ");

    let repo = project().config("gates:\n- {write: '*.md', until: {skill: docs}}\ntset: x");
    repo.run(["init", "--shared", "--agent", "codex"]).succeeds();
    repo.write(".codex/hooks.json", repo.read(".codex/hooks.json").replace("\"Stop\"", "\"Halt\""));
    assert_snapshot!(repo.env("PATH", "").run(["doctor"]), @r"
    Project
      fail  config     chainward.yaml:3: unknown key `tset`
                       `chainward validate` shows each problem.
      warn  skills     chainward.yaml:2: the skill `docs` is not installed
                       Install or rename them: until then their gates are open.
      ok    tests      cargo test

    Codex
      fail  hooks      missing, or narrowed by a matcher: Stop
                       Run `chainward init --agent codex`.
      fail  binary     chainward is not on the PATH, so every call passes
                       Add its folder to the PATH with which the agent starts.
      fail  trust      the project is not trusted yet
                       Start `codex` here and trust the project, then its hooks. Until then `codex exec` skips them.
      ok    self-test  a gated command is refused, another passes
      warn  fired      never
                       Start the agent in the project's root, and send a prompt.
    --- exit 1
    ");
}

#[test]
fn an_edit_that_makes_the_settings_unreadable_to_their_agent_needs_a_person() {
    let repo = Repo::new();
    repo.run(["init", "--agent", "claude,codex,gemini"]).succeeds();
    for (file, takes_comments, takes_bom) in [
        (LOCAL, false, true),
        (".codex/hooks.json", false, false),
        (".gemini/settings.json", true, false),
    ] {
        let text = repo.read(file);
        for (start, is_harmless) in [("// note\n", takes_comments), ("\u{feff}", takes_bom)] {
            let reply = repo.session().write(file, &format!("{start}{text}"));
            assert_eq!(reply.ran.is_some(), is_harmless, "{file} with {start:?}");
        }
    }
}
