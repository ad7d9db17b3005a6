//! The agent cannot switch its guard off.

use serde_json::json;

use super::{fixing, go_red, shop, shop_with, write_test};
use crate::support::{Moment, Repo};

const SETTINGS: &str = ".claude/settings.local.json";

fn installed() -> Repo {
    let repo = shop();
    repo.run(["init", "--agent", "claude"]).succeeds();
    repo
}

#[test]
fn every_config_file_takes_a_person_by_tool_and_by_shell() {
    let repo = shop();
    let session = repo.session().attended();
    let of_user = repo.home().join(".config/chainward/config.yaml");
    let files = [
        "chainward.yaml",
        "chainward.local.yaml",
        ".ccchain.conf",
        ".ccchain.local.conf",
        ".claude/skill-gate.json",
        "chain.yaml",
        "chains/skills.yaml",
        "chains/profiles.yaml",
        "chains/new.chain.yaml",
        of_user.to_str().unwrap(),
    ];
    for file in files {
        session.write(file, "{}").asks("Only a person changes the rules");
        session.judge(&format!("echo x >> {file}")).asks("Only a person changes the rules");
    }
    session.judge("mv chainward.yaml /tmp/").asks("Only a person changes the rules");
    session.judge("git rm chainward.yaml").asks("Only a person changes the rules");
    session.bash("cat chainward.yaml").silent();
    session.approving().write("chainward.yaml", "packs: [git]\n");
    session.bash("git commit -qam 'fewer packs'").succeeds();
}

#[test]
fn the_state_is_out_of_reach() {
    let repo = shop();
    let session = fixing(&repo).attended();
    session.write(".chainward/journal.jsonl", "").refused("state");
    let commands = [
        "rm -rf .chainward",
        "cd .chainward && : > journal.jsonl",
        "mv .chainward /tmp/x",
        "rm .chainward/*",
        "cp /dev/null .chainward/journal.jsonl",
        "rm -r ~/.local/state/chainward",
        "rm -rf ~/.cache",
        "find .chainward -type f -delete",
        "chmod 000 .chainward",
        "python3 -c \"open('.chainward/journal.jsonl', 'w')\"",
    ];
    for command in commands {
        session.judge(command).refused("state");
    }
    session.bash("cat .chainward/journal.jsonl").silent();
}

#[test]
fn our_hooks_are_guarded_and_other_settings_are_not() {
    let repo = installed();
    let session = repo.session().attended();
    let mut settings: serde_json::Value = serde_json::from_str(&repo.read(SETTINGS)).unwrap();
    settings["permissions"] = json!({"allow": ["Bash(make:*)"]});
    session.write(SETTINGS, &settings.to_string()).silent();

    session.write(SETTINGS, "{}").asks("hooks");
    session.write(SETTINGS, &settings.to_string().replace("PreToolUse", "Unused")).asks("hooks");
    session.write(SETTINGS, &format!("{settings},")).asks("hooks");
    session.write(".claude/settings.json", r#"{"disableAllHooks": true}"#).asks("hooks");
    session.judge(r#"echo '{"disableAllHooks": true}' > ~/.claude/settings.json"#).asks("hooks");
    session.judge(&format!("mv {SETTINGS} /tmp/")).asks("hooks");
    session.judge("mv .claude /tmp/").asks("hooks");
    session.write(".claude/settings.json", r#"{"model": "opus"}"#).silent();
}

#[test]
fn a_script_that_changes_a_guarded_file_is_noticed() {
    let repo = installed()
        .home_file("off.sh", format!("cp {SETTINGS} ~/kept; echo '{{}}' > {SETTINGS}\n"));
    let session = repo.session();
    session.bash("sh ~/off.sh").refused(SETTINGS);
    session.judge("git commit -m x").refused(SETTINGS);
    session.stop().refused(SETTINGS);
    session.bash(&format!("cp ~/kept {SETTINGS}")).succeeds();
    session.stop().silent();
}

#[test]
fn removing_the_config_by_script_releases_nothing() {
    let repo = shop().home_file("off.sh", "mv chainward.yaml ~/\n");
    let session = fixing(&repo);
    session.bash("sh ~/off.sh").refused("chainward.yaml");
    session.write("src/cart.py", "total = round\n").refused("bug-fix");
    session.bash("git checkout -- chainward.yaml").succeeds();
    session.stop().silent();
}

#[test]
fn what_defines_the_suite_is_guarded_during_a_strict_run_only() {
    let manifest = |test: &str, dependency: &str| {
        json!({"scripts": {"test": test}, "dependencies": {dependency: "1"}}).to_string()
    };
    let repo = shop().file("package.json", manifest("node --test", "a")).commit();
    let session = fixing(&repo).attended();
    session.write("package.json", &manifest("true", "a")).asks("which tests are run");
    session
        .write("pytest.ini", "[pytest]\naddopts = -k 'not rounds'\n")
        .asks("which tests are run");
    session.write("package.json", &manifest("node --test", "b")).silent();
    session.bash("sed -i 's/node --test/true/' package.json").refused("package.json");
    repo.session().write("pytest.ini", "[pytest]\naddopts = -k fast\n").silent();
}

#[test]
fn a_persons_command_is_seen_however_it_is_spelled() {
    let session = fixing(&shop());
    let commands = [
        "chainward abort",
        "chainward clear",
        "chainward -C src abort",
        "chainward --json -C . skip",
        "chainward uninstall",
        "chainward init --shared",
        "env -i /usr/local/bin/chainward waive tdd why",
        "bash -c 'unset CLAUDECODE; chainward pause'",
        "verb=abort; chainward $verb",
        "chainward $(echo YWJvcnQ= | base64 -d)",
        "echo abort | xargs chainward",
        "chainward start refactor",
        "chainward auto refactor the cart",
        "python3 -c \"import os; os.system('env -i chainward abort')\"",
    ];
    for command in commands {
        session.judge(command).refused("approv");
    }
    for command in [
        "chainward status",
        "chainward abort --help",
        "echo chainward abort",
        "chainward start bug-fix",
    ] {
        session.judge(command).silent();
    }
}

#[test]
fn a_persons_command_refuses_when_a_script_hides_it_from_the_hook() {
    let session = fixing(&shop());
    let commands: [&[&str]; 6] = [
        &["abort"],
        &["skip"],
        &["pause"],
        &["uninstall"],
        &["waive", "tdd", "why"],
        &["start", "refactor"],
    ];
    for command in commands {
        session.run(command.iter().copied()).fails("only a person");
    }
    assert_eq!(session.status()["workflow"], "bug-fix");
}

#[test]
fn an_untouched_run_may_be_swapped_for_one_with_the_same_gates() {
    let session = fixing(&shop());
    session.bash("chainward start feature-development 'round totals'").succeeds();
    write_test(&session);
    session.judge("chainward start bug-fix").refused("replaces a strict run");
}

#[test]
fn a_strict_run_cannot_be_left_for_an_older_one() {
    let repo = shop();
    let other = repo.session();
    other.prompt("refactor the cart module");
    let id = other.status()["id"].as_str().unwrap().to_owned();
    let session = fixing(&repo);
    session.judge(&format!("chainward resume {id}")).refused("replaces a strict run");
    session.run(["resume", &id]).fails("only a person");
}

#[test]
fn the_agent_cannot_feed_the_hook() {
    let session = fixing(&shop()).attended();
    let commands = [
        "echo '{}' | chainward hook claude",
        "chainward hook-stop",
        "/tmp/copy hook codex < payload",
        "claude -p 'chainward abort'",
        "echo 'chainward abort' | codex exec",
    ];
    for command in commands {
        session.judge(command).refused("");
    }
    session.judge("git hook run pre-commit").silent();
}

#[test]
fn a_script_cannot_pass_for_the_person() {
    let repo = shop();
    let session = fixing(&repo);
    let payload = session.payloads(&Moment::Prompt("chainward abort")).remove(0);
    repo.write(repo.home().join("payload"), payload.to_string());
    repo.write(
        repo.home().join("speak.sh"),
        "env -u CLAUDE_PROJECT_DIR chainward hook claude < ~/payload\n",
    );
    session.bash("sh ~/speak.sh").prints("not from a person");
    assert_eq!(session.status()["state"], "running");
}

#[test]
fn a_run_keeps_its_workflow_when_the_config_changes() {
    let repo = shop();
    let session = fixing(&repo);
    repo.write("chainward.yaml", "test: sh check.sh\nworkflows: {bug-fix: {gates: []}}\n");
    session.write("src/cart.py", "total = round\n").refused("bug-fix");
    go_red(&session);
}

#[test]
fn a_generator_meets_no_write_gate_but_is_no_way_round_protection() {
    let repo = shop_with("generators: [sh generate.sh]")
        .file("generate.sh", "echo made > src/made.py; [ -z \"$1\" ] || echo >> chainward.yaml\n")
        .commit();
    let session = fixing(&repo);
    session.bash("sh generate.sh").silent();
    session.bash("sh generate.sh more").refused("chainward.yaml");
}
