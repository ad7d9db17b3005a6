//! Input past a limit is refused, by name, and large input below it costs little.

use serde_json::json;

use super::shop;
use crate::support::{Act, DIALECTS, Ran, Repo};

#[test]
fn a_payload_over_64_mib_is_refused() {
    let repo = shop();
    let mut payload = br#"{"hook_event_name": "PreToolUse", "tool_input": {"content": ""#.to_vec();
    payload.resize((64 << 20) + 1, b'x');
    repo.pipe(["hook", "claude"], payload).prints("\"deny\"").prints("64 MiB");
}

#[test]
fn a_command_over_1_mib_is_refused_and_one_below_is_judged() {
    let session = shop().session();
    let heredoc =
        |size: usize| format!("cat > notes.txt <<'EOF'\n{}EOF\n", "some text\n".repeat(size / 10));
    session.judge(&heredoc(1_000_000)).silent();
    session.judge(&heredoc(1_100_000)).refused("1 MiB");
}

#[test]
fn nesting_over_48_is_refused_at_any_depth() {
    let session = shop().session();
    let shapes =
        [("echo $(", ")"), ("( ", " )"), ("{ ", "; }"), ("if true; then ", "; fi"), ("sudo ", "")];
    for (open, close) in shapes {
        let nested = |depth| format!("{}true{}", open.repeat(depth), close.repeat(depth));
        session.judge(&nested(44)).passes();
        session.judge(&nested(60)).refused("48");
        // Each wrapper repeats the words after it, so these meet the limit on size first.
        let why = if close.is_empty() { "too many commands" } else { "48" };
        session.judge(&nested(50_000)).refused(why);
    }
}

#[test]
fn deeply_nested_input_of_a_tool_is_no_trouble() {
    let repo = shop();
    let start = json!({"hook_event_name": "PreToolUse", "session_id": "s", "cwd": repo.root(), "tool_name": "Bash"});
    let nested = format!("{}{}", "[".repeat(500_000), "]".repeat(500_000));
    let input =
        format!(r#", "tool_input": {{"extra": {nested}, "command": "git push --force"}}}}"#);
    let payload = start.to_string().trim_end_matches('}').to_owned() + &input;
    repo.pipe(["hook", "claude"], payload).succeeds().prints("\"deny\"");
}

#[test]
fn a_config_over_4_mib_closes_the_gates() {
    let session = shop().config(&"# padding\n".repeat(500_000)).session();
    session.judge("make").refused("4 MiB");
}

#[cfg(unix)]
#[test]
fn a_refusal_starts_git_once() {
    use std::os::unix::fs::PermissionsExt;

    let git = which::which("git").unwrap();
    let counter = format!("#!/bin/sh\necho >> ~/starts\nexec '{}' \"$@\"\n", git.display());
    let repo = shop().file("src/tax.py", "").file("Makefile", "test:\n\ttrue\n").commit();
    let repo = repo.home_file("bin/git", counter);
    std::fs::set_permissions(repo.home().join("bin/git"), PermissionsExt::from_mode(0o755))
        .unwrap();
    let repo = repo.clone().env("PATH", repo.home().join("bin"));
    let session = super::fixing(&repo);
    for file in ["README.md", "Makefile", "src/cart.py", "src/tax.py", "src/new.py"] {
        repo.write(file, "# Uncommitted\n");
    }
    for command in ["git reset --hard", "git checkout -- src", "git clean -fd"] {
        repo.write(repo.home().join("starts"), "");
        session.judge(command).refused(command);
        assert_eq!(repo.read(repo.home().join("starts")), "\n", "{command}");
    }
}

#[test]
fn a_long_batch_is_answered_in_order() {
    let repo = shop();
    let lines = [r#"{"command": "ls"}"#, r#"{"command": "git push --force"}"#, "?"];
    repo.write("batch", (lines.join("\n") + "\n").repeat(500));
    let batch = std::fs::File::open(repo.path("batch")).unwrap();
    let output = repo.chainward(["eval", "--batch"]).stdin(batch).output().unwrap();
    let answers = String::from_utf8(output.stdout).unwrap();
    assert_eq!((answers.lines().count(), output.status.code()), (1500, Some(1)));
    for (number, answer) in (1..).zip(answers.lines()) {
        let mistake = format!("input line {number} ");
        let expected = [&mistake, "\"allow\"", "\"deny\""][number % 3];
        assert!(answer.contains(expected), "{number}: {answer}");
    }
}

#[test]
fn one_test_is_followed_through_a_long_output_that_the_journal_does_not_keep() {
    for dialect in DIALECTS {
        let repo = Repo::new().config("test: pytest -v").file("src/cart.py", "").commit();
        let session = repo.session_of(dialect);
        session.run(["start", "bug-fix", "Totals"]).succeeds();
        let test = |outcome: &str, counts: &str, code| {
            let others = (0..20_000)
                .flat_map(|n| ["test_old.py::test[".into(), n.to_string(), "] PASSED\n".into()]);
            let output = others.collect::<String>()
                + &format!("test_new.py::test_a {outcome}\n{counts} in 1s");
            session.act(&Act::Shell("pytest -v"), || Ran { code, output, original: None }).passes();
            session.run(["report", "--json"]).json()["tests"][0]["passed"].clone()
        };
        session.write("test_new.py", "def test_a():\n    assert total()\n").passes();
        assert_eq!(test("FAILED", "1 failed, 20000 passed", 1), false);
        session.write("src/cart.py", "total = round\n").passes();
        assert_eq!(test("SKIPPED", "20000 passed, 1 skipped", 0), false);
        assert_eq!(test("PASSED", "20001 passed", 0), true);
        assert!(repo.read(".chainward/journal.jsonl").len() < 20_000);
    }
}
