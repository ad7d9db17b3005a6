//! Large payloads, and many commands in one process.

use std::{env, fs};

use serde_json::json;

use crate::calls::before;
use crate::fixtures::{CONFIG, lines, project, running};
use crate::job::Job;
use crate::outputs::{FAILURES, PYTEST, SAMPLES, Sample};
use crate::row::{measure, skip};
use crate::support::{Act, Claude, Codex, Dialect, Gemini, Moment, Ran, Repo, corpus};

const MEGABYTE: usize = 1_000_000;

pub fn large() {
    let repo = project().config(CONFIG).commit();
    let session = running(&repo, &Claude, "refactor");
    let source = |bytes: usize| {
        lines(bytes / 50, |n| format!("def value_{n:06}(items):\n    return items[\"{n:05}\"]"))
    };
    let write = |bytes| {
        before(&repo, &session, &Act::Write { path: repo.path("src/big.py"), text: &source(bytes) })
    };
    let heredoc = |reader, bytes| {
        let command = format!("{reader} <<'EOF'\n{}EOF", source(bytes));
        before(&repo, &session, &Act::Shell(&command))
    };
    at_two_sizes("1 MB Write", &repo, MEGABYTE, write);
    at_two_sizes("1 MB quoted heredoc", &repo, MEGABYTE, |it| heredoc("cat > src/big.py", it));
    at_two_sizes("1 MB of inline Python", &repo, MEGABYTE, |it| heredoc("python3 -", it));
}

pub fn test_output() {
    for sample in &SAMPLES {
        test_run(sample.name, &Claude, None, sample);
    }
    test_run("pytest -v, from Codex", &Codex, None, &PYTEST);
    test_run("pytest -v, from Gemini CLI", &Gemini, None, &PYTEST);
    test_run("pytest -v, once failing", &Claude, Some(&FAILURES), &PYTEST);
}

fn test_run(name: &str, dialect: &'static dyn Dialect, earlier: Option<&Sample>, sample: &Sample) {
    let repo = project().config(&CONFIG.replace("pytest -q", sample.command)).commit();
    let session = running(&repo, dialect, "refactor");
    let hook = |sample: &Sample, bytes| {
        let ran = &Ran { code: sample.exit_code, output: sample.output(bytes), original: None };
        let act = &Act::Shell(sample.command);
        let opening = before(&repo, &session, act);
        let job = Job::hook(&repo, &session, &Moment::After { id: "call", act, ran });
        job.after(move || opening.check())
    };
    let earlier = earlier.map(|sample| hook(sample, MEGABYTE));
    at_two_sizes(&format!("10 MB of {name}"), &repo, 10 * MEGABYTE, |bytes| {
        let earlier = earlier.clone();
        hook(sample, bytes).after(move || earlier.iter().for_each(Job::check))
    });
    assert!(
        session.run(["report", "--json"]).succeeds().stdout.contains(sample.command),
        "it was not read"
    );
}

fn at_two_sizes(name: &str, repo: &Repo, bytes: usize, job: impl Fn(usize) -> Job) {
    let whole = job(bytes);
    measure(name, repo, &whole, &[(60.0, &Job::floor(repo))]);
    measure("  against a tenth", repo, &whole, &[(12.0, &job(bytes / 10))]);
}

pub fn batch() {
    const VARIABLE: &str = "CHAINWARD_CORPUS";
    if env::var_os(VARIABLE).is_none() {
        return skip("NL2Bash", VARIABLE);
    }
    let repo = project().config(CONFIG).commit();
    running(&repo, &Claude, "bug-fix");
    let text = fs::read_to_string(corpus("data/nl2bash/all.cm")).unwrap();
    let commands: Vec<_> = text.lines().collect();
    let input = lines(commands.len(), |n| json!({"command": commands[n]}).to_string());
    let job = Job::chainward(&repo, &["eval", "--batch"]).reading(&input).printing("deny");
    let count = u32::try_from(commands.len()).unwrap();
    let bound = [(f64::from(count) / 20.0, &Job::floor(&repo))];
    measure(&format!("eval --batch, {count} NL2Bash commands"), &repo, &job, &bound);
}
