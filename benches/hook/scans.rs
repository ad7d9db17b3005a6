//! The hooks that look at the whole work tree.

use std::cell::Cell;

use crate::calls::before;
use crate::fixtures::{CONFIG, pass_tests, project, running, settle};
use crate::job::Job;
use crate::row::measure;
use crate::support::{Act, Claude, Moment, Ran};

const SCRIPT: Act = Act::Shell("python scripts/report.py");

pub fn on_tree_of(files: usize) {
    let repo = project().config(CONFIG);
    for n in 0..files {
        let path = format!("src/area{}/part{}/file{n}.py", n / 500, n / 10 % 50);
        repo.write(path, format!("def value():\n    return {n}\n"));
    }
    settle();
    let repo = repo.commit();
    settle();
    let session = running(&repo, &Claude, "bug-fix");
    let (git, small) = (Job::git_status(&repo), Act::Shell("ls"));
    let bound = [(1.2, &git), (1.0, &before(&repo, &session, &small))];
    measure("git status --porcelain", &repo, &git, &[]);

    let opening = Moment::Before { id: "call", act: &SCRIPT };
    let job = Job::hook(&repo, &session, &opening);
    measure("before a script", &repo, &job, &bound);
    let closing = Moment::After { id: "call", act: &SCRIPT, ran: &Ran::default() };
    let closing = Job::hook(&repo, &session, &closing).after(move || job.check());
    measure("after it", &repo, &closing, &bound);

    repo.write("README.md", "Uncommitted\n");
    let reset = before(&repo, &session, &Act::Shell("git reset --hard")).printing("deny");
    measure("refused: git reset --hard", &repo, &reset, &[(2.0, &Job::floor(&repo)), (1.0, &git)]);

    repo.run(["abort"]).succeeds();
    let (agent, edits) = (session.clone(), Cell::new(0));
    let refactor = move || {
        agent.run(["start", "refactor", "Tidy"]).succeeds();
        agent.write("src/app.py", &format!("total = {}\n", edits.replace(edits.get() + 1)));
        pass_tests(&agent);
    };
    refactor();
    let commit = before(&repo, &session, &Act::Shell("git commit -am Tidy"));
    measure("commit gate, on a fresh pass", &repo, &commit, &bound);
    session.stop().passes();
    let stop = Job::hook(&repo, &session, &Moment::Stop { again: false });
    let stop = stop.printing("complete").after(refactor);
    measure("Stop that completes a run", &repo, &stop, &bound);
}
