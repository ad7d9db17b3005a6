//! Large payloads, and many commands in one process.

use std::{env, fs};

use serde_json::json;

use crate::calls::before;
use crate::fixtures::{CONFIG, lines, project, running};
use crate::job::Job;
use crate::row::{measure, skip};
use crate::support::{Act, Claude, Moment, Ran, corpus};

const MEGABYTE: usize = 1_000_000;

pub fn large() {
    let repo = project().config(CONFIG).commit();
    let session = running(&repo, &Claude, "refactor");
    let source = |bytes: usize| {
        lines(bytes / 50, |n| format!("def value_{n:06}(items):\n    return items[\"{n:05}\"]"))
    };
    let test_run = |bytes: usize| {
        let (count, act) = (bytes / 62, &Act::Shell("pytest -v"));
        let output = lines(count, |n| {
            format!("tests/test_app.py::test_total_of_basket[{n:06}] PASSED [ 50%]")
        }) + &format!("======== {count} passed in 9.50s ========\n");
        let (opening, ran) = (before(&repo, &session, act), &Ran { output, ..Ran::default() });
        let job = Job::hook(&repo, &session, &Moment::After { id: "call", act, ran });
        job.after(move || opening.check())
    };
    let write = |bytes| {
        before(&repo, &session, &Act::Write { path: repo.path("src/big.py"), text: &source(bytes) })
    };
    let heredoc = |bytes| {
        let command = format!("cat > src/big.py <<'EOF'\n{}EOF", source(bytes));
        before(&repo, &session, &Act::Shell(&command))
    };
    let cases: [(_, _, &dyn Fn(usize) -> Job); 3] =
        [("Write", 1, &write), ("quoted heredoc", 1, &heredoc), ("test output", 10, &test_run)];
    for (name, size, job) in cases {
        let (name, whole) = (format!("{size} MB {name}"), job(size * MEGABYTE));
        measure(&name, &repo, &whole, &[(60.0, &Job::floor(&repo))]);
        let tenth = job(size * MEGABYTE / 10);
        measure(&format!("{name}, against a tenth"), &repo, &whole, &[(12.0, &tenth)]);
    }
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
