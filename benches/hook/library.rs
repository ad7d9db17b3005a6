//! [`Project`] in the caller's own process.

use chainward::{Actor, Agent, Project, UserFolders, agents};

use crate::calls::{everyday, small_project};
use crate::job::Job;
use crate::row::measure;
use crate::support::{Claude, Repo};

fn open(repo: &Repo) -> Project {
    let folder = |path| repo.home().join(path).display().to_string();
    let user = UserFolders {
        home: repo.home().display().to_string(),
        config: folder(".config/chainward"),
        state: folder(".local/state/chainward"),
        cache: folder(".cache/chainward"),
        claude: folder(".claude"),
        codex: folder(".codex"),
    };
    Project::open_with(repo.root(), user)
}

pub fn requests() {
    // Caches belong to one program, so the binary that is the bound gets a project of its own.
    let [(repo, session), (other, its)] = [small_project(&Claude), small_project(&Claude)];
    for ((name, call), (_, process)) in
        everyday(&repo, &session).into_iter().zip(everyday(&other, &its))
    {
        let job = call.in_process(|repo, payload| {
            let hook = agents::read(Agent::Claude, payload, &|_| None).unwrap();
            hook.reply(&open(repo).handle(&hook.event)).unwrap_or_default()
        });
        measure(&format!("open and handle: {name}"), &repo, &job, &[(1.0, &process)]);
    }
    let command = |args| Job::chainward(&other, args).printing("bug-fix");
    let own = || Job::chainward(&repo, &[]).printing("bug-fix");
    let route =
        own().in_process(|repo, _| open(repo).route("fix the bug").unwrap().workflow.unwrap());
    measure("open and route", &repo, &route, &[(1.0, &command(&["route", "fix the bug"]))]);
    let status = own().in_process(|repo, _| {
        open(repo).runs(Actor::Terminal).status(None).unwrap().unwrap().status.workflow
    });
    measure("open and status", &repo, &status, &[(1.0, &command(&["status"]))]);
    let compile = own().in_process(|repo, _| {
        let project = Project::open_with(repo.root(), UserFolders::default());
        project.workflow("bug-fix").unwrap().name.clone()
    });
    measure("open with no cache", &repo, &compile, &[]);
}
