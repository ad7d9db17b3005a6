//! Runs of `chains/skills.yaml` and `chains/profiles.yaml`.

use super::Walk;
use crate::support::{Repo, Session};

const SKILLS: &str = "
skills:
  - name: tdd
    provides: [test_written, test_green]
    artifacts: ['tests/*_test.sh']
    tool_policy:
      deny_until:
        write_impl: {until: test_written, reason: Red first}
        commit: {until: test_green, reason: Green first}
  - name: docs
    provides: [documented]
    requires: [test_green]
    artifacts: [{name: plan, type: marker_found, file: PLAN.md, pattern: '\\[x\\]'}]
  - name: tidy
    provides: [clean]
    requires: [documented]
    tool_policy: {deny_until: {push: {until: clean, reason: Tidy first}}}
";

fn session(profile: &str) -> Session {
    let profiles = format!("profiles: [{{name: mend, match: [mend], {profile}}}]");
    let repo: Repo = super::project("").file("chains/skills.yaml", SKILLS);
    let session = repo.file("chains/profiles.yaml", profiles).commit().session();
    session.prompt("please mend the cart");
    session
}

#[test]
fn each_gate_opens_on_its_own_capability() {
    let session = session("strictness: strict, capabilities_required: [test_written, clean]");
    session.write("src/cart.sh", "true\n").refused("Red first");
    session.red("cart");
    session.judge("git commit -am cart").refused("Green first");
    session.green("cart");
    session.judge("git commit -am cart").passes();
    session.write("PLAN.md", "- [x] cart\n").passes();
    session.judge("git push").refused("Tidy first");
    assert_eq!(session.trail(), "running: tdd=observed docs=observed [tidy]");
    session.order("advance tidied");
    session.judge("git push").passes();
    assert_eq!(session.trail(), "completed: tdd=observed docs=observed tidy=claimed");
}

#[test]
fn advisory_warns_and_permissive_is_silent() {
    let write = |strictness: &str| {
        session(&format!("strictness: {strictness}, capabilities_required: [test_written]"))
            .write("src/cart.sh", "true\n")
    };
    write("advisory").passes().says("Red first");
    write("permissive").silent();
}

#[test]
fn all_four_kinds_of_completion_requirement() {
    let session = session(
        "strictness: strict, capabilities_required: [], completion_requirements: [
          {name: notes, type: file_exists, pattern: 'notes/*.md'},
          {name: plan, type: marker_found, file: PLAN.md, pattern: 'd.ne'},
          {name: gone, type: command_success, command: test -f old, expected_exit_code: 1},
          {name: sign-off, type: manual}]",
    );
    session.write("src/cart.sh", "true\n").passes();
    session.stop().refused("notes/*.md");
    session.write("notes/cart.md", "text\n");
    session.stop().refused("PLAN.md");
    session.write("PLAN.md", "done\n");
    session.stop().refused("test -f old");
    session.order("verify");
    let code = session.stop().passes().notifies("sign-off").approval_code();
    session.prompt(&format!("chainward approve {code}"));
    session.stop().passes().notifies("complete");
}

#[test]
fn the_quick_start_of_chain() {
    let profiles = "profiles: [{name: bug-fix, match: [fix, bug], strictness: strict, capabilities_required: [test_written]}]";
    let repo = super::project("")
        .file("chains/skills.yaml", SKILLS)
        .file("chains/profiles.yaml", profiles);
    let write =
        ["hook-pre-tool-use", "--tool", r#"{"tool":"Write"}"#, "--prompt", "fix the login bug"];
    repo.run(write.into_iter().chain(["--no-auto"])).succeeds();
    repo.run(write).exits(2).prints("Red first");
    repo.run(["clear", "--force"]).succeeds();
    repo.run(["activate", "bug-fix"]).succeeds().prints("step 1 of 1: tdd");
}
