//! A path meets its gate however it is spelled and wherever the agent stands.

use serde_json::json;

use crate::support::{Act, DIALECTS, Moment, Repo};

fn gated() -> Repo {
    let repo = Repo::new().skill_for_all("style").file("src/deep/a.py", "x\n");
    repo.config("gates: [{write: 'src/**', until: {skill: style}}]").commit()
}

#[test]
fn from_a_subfolder() {
    for dialect in DIALECTS {
        let session = gated().session_of(dialect).in_folder("src/deep");
        session.write("a.py", "y\n").refused("src/deep/a.py");
        session.bash("echo y > ../b.py").refused("src/b.py");
        session.bash("echo y > ../../b.py").silent();
        session.write("../../other/../src/c.py", "y\n").refused("src/c.py");
    }
}

#[test]
fn in_a_worktree_beside_or_inside_the_main_one() {
    for folder in ["../beside", ".claude/worktrees/w", ".worktrees/w"] {
        let repo = gated();
        repo.git(["worktree", "add", "--quiet", folder]);
        let outside = repo.session();
        let inside = outside.in_folder(folder);
        inside.write("src/b.py", "y").refused("style");
        inside.write("b.py", "y").silent();
        outside.write(&format!("{folder}/src/b.py"), "y").refused("style");
        outside.bash(&format!("cd {folder} && echo y > src/b.py")).refused("style");
        inside.write(repo.path("src/b.py").to_str().unwrap(), "y").refused("style");

        // The load belongs to the conversation, wherever it goes.
        outside.skill("style");
        inside.write("src/b.py", "y").silent();
        outside.write(&format!("{folder}/src/c.py"), "y").silent();
    }
}

#[test]
fn in_a_worktree_of_a_worktree() {
    let repo = gated();
    repo.git(["worktree", "add", "--quiet", ".worktrees/a"]);
    repo.at(".worktrees/a").git(["worktree", "add", "--quiet", ".worktrees/b"]);
    let session = repo.session();
    session.write(".worktrees/a/.worktrees/b/src/b.py", "y").refused("style");
    session.write(".worktrees/a/.worktrees/b/b.py", "y").silent();
}

#[test]
fn a_worktree_follows_a_config_that_is_not_committed() {
    let repo = Repo::new().skill("style").commit();
    repo.write("chainward.yaml", "gates: [{write: 'src/**', until: {skill: style}}]");
    repo.git(["worktree", "add", "--quiet", "../beside"]);
    repo.at("../beside").session().write("src/b.py", "y").refused("style");
}

#[test]
fn a_script_is_caught_in_a_worktree() {
    let repo = gated().file("fix", "echo y > src/deep/a.py").commit();
    repo.git(["worktree", "add", "--quiet", ".worktrees/w"]);
    repo.session().in_folder(".worktrees/w").bash("sh fix").says("src/deep/a.py");

    repo.git(["worktree", "add", "--quiet", "../beside"]);
    let session = repo.session();
    session.bash("cd ../beside && sh fix").says("src/deep/a.py");
    session.stop().refused("src/deep/a.py");
    session.bash("git -C ../beside restore src").succeeds();
    session.stop().silent();
}

#[cfg(unix)]
#[test]
fn through_a_symlink() {
    use std::os::unix::fs::symlink;

    let repo = gated();
    symlink("src", repo.path("folder")).unwrap();
    symlink("src/deep/a.py", repo.path("file")).unwrap();
    symlink("src/new.py", repo.path("dangling")).unwrap();
    symlink(repo.root(), repo.path("../alias")).unwrap();
    for dialect in DIALECTS {
        let session = repo.session_of(dialect);
        for path in ["folder/b.py", "folder/new/b.py", "file", "dangling", "../alias/src/b.py"] {
            session.write(path, "y\n").refused("style");
            session.bash(&format!("echo y >> {path}")).refused("style");
        }
    }
    let session = repo.session();
    session.judge("rm folder/deep/a.py").refused("style");
    session.judge("rm -r folder/deep").refused("style");
    session.bash("rm file folder").silent();
}

#[test]
fn with_backslashes() {
    let repo = gated();
    let session = repo.session();
    let write = |path: String| {
        let act = Act::Tool { name: "Write", input: json!({"file_path": path, "content": "y"}) };
        session.send(&Moment::Before { id: "1", act: &act })
    };
    write(r"src\deep\a.py".into()).refused("src/deep/a.py");
    write(format!(r"{}\src\b.py", repo.root().display())).refused("src/b.py");
    write(r"src\..\b.py".into()).silent();
    write(r"Z:\elsewhere\src\b.py".into()).silent();
}
