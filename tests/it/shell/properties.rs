//! However a stopped command is dressed it stays stopped, and as data it never is.

use chainward_shell::quote;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::packs::rules;
use super::{busy_repo, is_stopped, verdicts};

/// Ways to run a script: `@` stands for its text, and `%` for its text in quotes.
const DRESSES: &[&str] = &[
    "echo ok && @",
    "false || { @; }",
    "@; echo done",
    "ls\n@\nls",
    "( @ )",
    "{ @; } 2>&1 | tail -3",
    "{ @; } &",
    "if true; then @; fi",
    "if false; then :; else @; fi",
    "for i in 1; do @; done",
    "while sleep 1; do @; done",
    "case $1 in (*) @;; esac",
    "go() { @; }; go",
    "echo \"$( @ )\"",
    "x=$( @ )",
    "cat <( @ )",
    "time { @; }",
    "! { @; }",
    "bash -c %",
    "sh -ec %",
    "zsh -lc %",
    "eval %",
    "sudo -u root bash -c %",
    "env A=1 timeout 5 nohup nice sh -c %",
    "command sh -c %",
    "echo 1 | xargs -n1 sh -c %",
    "uv run bash -c %",
    "npx -c %",
    "bash <<< %",
    "trap % EXIT",
    "printf '%s' % | sh",
    "find . -maxdepth 0 -execdir sh -c % ';'",
];
/// Ways to hold a script as text.
const QUOTINGS: &[&str] = &[
    "echo %",
    "git commit -m %",
    "grep -rn -e % docs",
    "x=%",
    "gh issue create --body %",
    "echo % > /tmp/note.txt",
    "cat > docs/note.md <<'END'\n@\nEND",
    "git commit -m \"$(cat <<'END'\n@\nEND\n)\"",
    "python3 script.py %",
    "ls # %",
];

fn fill(template: &str, script: &str) -> String {
    match template.rsplit_once('%') {
        Some((start, end)) => format!("{start}{}{end}", quote(script)),
        None => template.replace('@', script),
    }
}

/// A pack's example inside one of `inner`, and that inside up to three dresses.
fn samples(inner: &'static [&'static str]) -> Vec<String> {
    let stopped: Vec<_> = rules().into_iter().flat_map(|rule| rule.stops).collect();
    let strategy = (select(stopped), select(inner), prop::collection::vec(select(DRESSES), 0..4))
        .prop_map(|(command, first, dresses)| {
            // The line break ends a comment or a here-document before the next dress goes on.
            let start = format!("{{ {}\n}}", fill(first, &command));
            dresses.into_iter().fold(start, |script, dress| fill(dress, &script))
        });
    let mut runner = TestRunner::deterministic();
    (0..1000).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

fn assert_all(commands: &[String], stopped: bool) {
    let judged = commands.iter().zip(verdicts(&busy_repo("{}"), commands));
    let mut wrong: Vec<_> = judged.filter(|(_, verdict)| is_stopped(verdict) != stopped).collect();
    wrong.sort_by_key(|(command, _)| command.len());
    assert!(
        wrong.is_empty(),
        "{} wrong, the shortest: {:#?}",
        wrong.len(),
        &wrong[..wrong.len().min(8)]
    );
}

#[test]
fn wrapping_chaining_or_nesting_a_stopped_command_never_lets_it_pass() {
    assert_all(&samples(DRESSES), true);
}

#[test]
fn quoting_a_stopped_command_as_data_never_stops_it() {
    assert_all(&samples(QUOTINGS), false);
}
