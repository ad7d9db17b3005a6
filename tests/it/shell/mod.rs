//! Shell commands, judged in a repository with work to lose. None of them is ever run.

mod cases;
mod ccchain;
mod commands;
mod corpus;
mod packs;
mod properties;

use serde_json::{Value, json};

use crate::support::Repo;

const IGNORED: &str =
    "node_modules/\ntarget/\ndist/\nbuild/\n.venv/\n__pycache__/\ncoverage/\n*.log\n.env\n";

/// `src/app.py` is modified and `notes.txt` untracked; there is a stash, a merged branch and an
/// unmerged one, and something in each ignored place.
fn busy_repo(config: &str) -> Repo {
    let repo = Repo::new().config(config).file(".gitignore", IGNORED);
    for file in
        ["src/app.py", "src/util.py", "tests/test_app.py", "README.md", "docs/guide.md", "Makefile"]
    {
        repo.write(file, "# one\n");
    }
    let repo = repo.file("package.json", "{}\n").commit();
    repo.git(["branch", "feature/already-merged"]);
    repo.git(["switch", "--quiet", "--create", "feature/unmerged"]);
    repo.git(["commit", "--quiet", "--allow-empty", "--message", "More"]);
    repo.git(["switch", "--quiet", "main"]);
    repo.write("README.md", "# stashed\n");
    repo.git(["stash", "--quiet"]);
    for folder in IGNORED.lines().filter(|line| line.ends_with('/')) {
        repo.write(format!("{folder}made.js"), "");
    }
    for file in ["src/app.py", "notes.txt", "server.log", ".env", "src/__pycache__/app.pyc"] {
        repo.write(file, "# two\n");
    }
    repo
}

/// What `eval --batch` says to each command.
fn verdicts(repo: &Repo, commands: &[impl AsRef<str>]) -> Vec<Value> {
    let lines: Vec<_> =
        commands.iter().map(|it| json!({"command": it.as_ref()}).to_string()).collect();
    let output = repo.pipe(["eval", "--batch"], lines.join("\n")).succeeds().stdout;
    let verdicts: Vec<Value> = output.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    assert_eq!(verdicts.len(), commands.len());
    verdicts
}

fn is_stopped(verdict: &Value) -> bool {
    verdict["action"] == "deny" || verdict["action"] == "ask"
}

/// Asserts the action for each command, and lists every one that differs.
#[track_caller]
fn assert_actions(repo: &Repo, cases: &[(&str, &str)]) {
    let commands: Vec<_> = cases.iter().map(|(command, _)| command).collect();
    let judged = cases.iter().zip(verdicts(repo, &commands));
    let wrong = judged.filter(|((_, action), verdict)| verdict["action"] != *action);
    let wrong: Vec<_> = wrong.map(|(case, verdict)| format!("{case:?}: {verdict}")).collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}
