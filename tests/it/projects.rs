//! Which project an event belongs to, and which config counts.

use std::fs;

use crate::support::Repo;

const CLOSED: &str = "gates: [{write: 'src/**', reason: src is closed}]";
const PLANNED: &str = "
workflows:
  planned:
    gates: [{write: 'src/**', until: {step: plan}}]
    steps: [{id: plan, done: {file: PLAN.md, changed: true}}, {id: build}]
";

#[test]
fn an_edit_is_judged_by_the_project_of_its_file() {
    let repo = Repo::new().config(CLOSED).file("../elsewhere/notes", "").commit();
    let session = repo.at("../elsewhere").session();

    session.write("../project/src/a.py", "").refused("src is closed");
    session.write("src/a.py", "").silent();
    session.write("notes", "more").silent();
    assert!(!repo.path("../elsewhere/.chainward").exists());
}

#[test]
fn a_session_that_leaves_its_project_keeps_its_rules() {
    let repo = Repo::new().config("gates: [{run: terraform apply, reason: not here}]").commit();

    repo.session().in_folder("..").judge("terraform apply").refused("not here");
}

#[test]
fn a_path_is_judged_in_the_work_tree_that_holds_it() {
    let repo = Repo::new().commit().config(CLOSED);
    repo.git(["worktree", "add", "--quiet", ".worktrees/w"]);
    repo.git(["worktree", "add", "--quiet", "../side"]);
    let session = repo.session();

    session.write(".worktrees/w/src/a.py", "").refused("src is closed");
    session.write("../side/src/a.py", "").refused("src is closed");
    session.judge("echo text > ../side/src/a.py").refused("src is closed");
    session.in_folder(".worktrees/w").write("src/a.py", "").refused("src is closed");
    session.write(".worktrees/w/README.md", "").silent();
}

#[cfg(unix)]
#[test]
fn a_link_leads_into_a_gated_folder() {
    let repo = Repo::without_git().config(CLOSED).file("src/a.py", "");
    std::os::unix::fs::symlink("src", repo.path("code")).unwrap();

    repo.session().write("code/new.py", "").refused("src is closed");
}

#[test]
fn a_run_follows_its_session_into_another_work_tree() {
    let repo = Repo::new().config(PLANNED).commit();
    repo.git(["worktree", "add", "--quiet", "../side"]);
    repo.run(["start", "planned"]).succeeds();
    let session = repo.session();
    session.write("src/a.py", "").refused("PLAN.md");

    let there = session.in_folder("../side");
    there.write("src/a.py", "").refused("PLAN.md");
    there.write("PLAN.md", "plan").passes();
    there.write("src/a.py", "").passes();

    assert_eq!(there.status()["step"], "build");
    assert_eq!(repo.at("../side").run(["status", "--json"]).json()["step"], "build");
}

#[test]
fn deleting_the_config_and_the_state_ends_no_run() {
    let repo = Repo::new().config(PLANNED);
    repo.run(["start", "planned"]).succeeds();
    let session = repo.session();
    session.write("src/a.py", "").refused("PLAN.md");

    fs::remove_file(repo.path("chainward.yaml")).unwrap();
    session.write("src/a.py", "").refused("PLAN.md");

    fs::remove_dir_all(repo.path(".chainward")).unwrap();
    session.write("src/a.py", "").refused("PLAN.md");
}

#[test]
fn an_edited_config_counts_at_once_and_a_damaged_cache_changes_nothing() {
    let repo = Repo::new().config(CLOSED);
    let session = repo.session();
    session.write("src/a.py", "").refused("src is closed");

    repo.write("chainward.yaml", CLOSED.replace("src", "lib"));
    session.write("src/a.py", "").passes();

    let cached: Vec<_> = fs::read_dir(repo.home().join(".cache/chainward")).unwrap().collect();
    let path = cached[0].as_ref().unwrap().path();
    let mut bytes = fs::read(&path).unwrap();
    let glob = bytes.windows(6).position(|window| window == b"lib/**").unwrap();
    bytes[glob] = b'x';
    repo.write(path, bytes);
    session.write("lib/a.py", "").refused("lib is closed");
}

#[test]
fn a_script_that_changes_a_gated_file_is_caught_and_may_put_it_back() {
    let repo = Repo::new().config(CLOSED).file("src/a", "1\n").file("set.sh", "echo $1 > src/a");
    let session = repo.commit().session();

    session.bash("bash set.sh 2").refused("src/a");
    session.bash("bash set.sh 1").silent();
}
