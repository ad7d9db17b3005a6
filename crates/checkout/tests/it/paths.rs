use chainward_engine::{Entry, Facts, Files};

use crate::sandbox::Sandbox;

/// Each name of a path: relative where it has a place in the project, else in brackets.
fn names(sandbox: &Sandbox, path: &str) -> Vec<String> {
    let locations = sandbox.checkout().locate(&sandbox.path(path)).into_iter();
    let outside = |path: &str| format!("[{}]", sandbox.short(path));
    locations.map(|it| it.relative.unwrap_or_else(|| outside(&it.absolute))).collect()
}

#[test]
fn a_path_is_placed_in_the_work_tree_that_holds_it() {
    let sandbox = Sandbox::with(&[]);
    sandbox.git("worktree add -q .worktrees/w").git("worktree add -q ../side").git("init -q lib");

    assert_eq!(names(&sandbox, "src/new.py"), ["src/new.py"]);
    assert_eq!(names(&sandbox, ".worktrees/w/src/new.py"), ["src/new.py"]);
    assert_eq!(names(&sandbox, "../side/src/new.py"), ["src/new.py"]);
    assert_eq!(names(&sandbox, "lib/a.c"), ["lib/a.c"]);
    assert_eq!(names(&sandbox, "../repo2/a.py"), ["[../repo2/a.py]"]);
}

#[cfg(unix)]
#[test]
fn a_path_through_links_has_each_of_its_names() {
    let sandbox = Sandbox::with(&[("src/a.py", "")]);
    sandbox.link("docs/code", "../src").link("dangling", "src/new.py").link("../alias", "repo");
    sandbox.link("src/out.py", "../../elsewhere.py").link("loop", "loop");

    assert_eq!(names(&sandbox, "docs/code/new/b.py"), ["docs/code/new/b.py", "src/new/b.py"]);
    assert_eq!(names(&sandbox, "dangling"), ["dangling", "src/new.py"]);
    assert_eq!(names(&sandbox, "../alias/src/out.py"), ["src/out.py", "[../elsewhere.py]"]);
    assert_eq!(names(&sandbox, "loop"), ["loop"]);
}

#[test]
fn a_glob_expands_as_in_a_shell() {
    let sandbox =
        Sandbox::with(&[("a/x.py", ""), ("a/.y.py", ""), ("a/b/z.py", ""), ("[id]/p", "")]);
    let expand = |glob| sandbox.shorts(&sandbox.checkout().expand(&sandbox.path(glob)));

    assert_eq!(expand("a/*.py"), ["a/x.py"]);
    assert_eq!(expand("a/.*.py"), ["a/.y.py"]);
    assert_eq!(expand("*/b"), ["a/b"]);
    assert_eq!(expand("a/**/*.py"), ["a/b/z.py", "a/x.py"]);
    assert_eq!(expand("[[]id]/*"), ["[id]/p"]);
    assert_eq!(expand("none/*"), [""; 0]);
}

#[test]
fn the_files_under_a_folder_leave_out_what_git_ignores() {
    let sandbox = Sandbox::with(&[(".gitignore", "dist\n*.log"), ("src/a.py", "")]);
    sandbox.write("dist/x.js", "").write("src/b.log", "").write("../other.txt", "");
    let under = |folder| sandbox.shorts(&sandbox.checkout().files_under(&sandbox.path(folder)));

    assert_eq!(under("src"), ["src/a.py"]);
    assert_eq!(under("dist"), [""; 0]);
    assert_eq!(under(".."), ["../other.txt", ".gitignore", "chainward.yaml", "src/a.py"]);
}

#[cfg(unix)]
#[test]
fn a_pipe_or_a_device_has_no_content_and_is_not_waited_for() {
    let sandbox = Sandbox::with(&[("src/a.py", "text")]);
    assert!(
        std::process::Command::new("mkfifo").arg(sandbox.path("pipe")).status().unwrap().success()
    );
    sandbox.link("code", "src");
    let checkout = sandbox.checkout();

    assert_eq!(checkout.bytes("pipe"), None);
    assert_eq!(checkout.bytes("/dev/zero"), None);
    assert_eq!(checkout.read("code/a.py").as_deref(), Some("text"));
    assert_eq!(checkout.list(""), [".git/", "chainward.yaml", "code/", "pipe", "src/"]);
    assert_eq!(checkout.entry("code"), Some(Entry::Folder));
    assert_eq!(sandbox.scan(&chainward_engine::Watch::Tree), "first");
}
