use chainward_engine::{Facts, Isolation};

use crate::sandbox::Sandbox;

/// On `main`, with a branch `other` that changes `a`, adds `new` and removes `old`.
fn two_branches() -> Sandbox {
    let sandbox = Sandbox::with(&[("a", "1"), ("b", "1"), ("old", "1")]);
    sandbox.git("switch -q -c other").write("a", "2").write("new", "").remove("old").commit();
    sandbox.git("switch -q main");
    sandbox
}

fn brought(sandbox: &Sandbox, work: impl FnOnce(&Sandbox) -> &Sandbox) -> Vec<String> {
    let position = sandbox.checkout().head_position();
    work(sandbox).checkout().brought_since(position)
}

#[test]
fn a_move_of_head_brings_the_files_that_differ() {
    for command in
        ["switch -q other", "merge -q other", "reset -q --hard other", "cherry-pick other"]
    {
        assert_eq!(
            brought(&two_branches(), |it| it.git(command)),
            ["a", "new", "old"],
            "{command}"
        );
    }
}

#[test]
fn what_is_written_after_the_move_was_not_brought() {
    let work: fn(&Sandbox) -> &Sandbox =
        |it| it.git("switch -q other").write("a", "3").write("old", "3");
    assert_eq!(brought(&two_branches(), work), ["new"]);
}

#[test]
fn a_commit_of_ones_own_changes_brings_nothing() {
    assert_eq!(brought(&two_branches(), |it| it.write("b", "2").commit()), [""; 0]);

    let there_and_back: fn(&Sandbox) -> &Sandbox =
        |it| it.write("b", "2").commit().git("switch -q other").git("switch -q main");
    assert_eq!(brought(&two_branches(), there_and_back), [""; 0]);

    let then_rebase: fn(&Sandbox) -> &Sandbox =
        |it| it.write("b", "2").commit().git("rebase -q other");
    assert_eq!(brought(&two_branches(), then_rebase), ["a", "new", "old"]);
}

#[test]
fn a_move_that_leaves_the_files_alone_brings_nothing() {
    assert_eq!(brought(&two_branches(), |it| it.git("reset -q --soft other")), [""; 0]);
    assert_eq!(brought(&two_branches(), |it| it.git("switch -q -c third")), [""; 0]);
}

#[test]
fn isolation_follows_the_branch_and_the_work_tree() {
    let sandbox = two_branches();
    assert_eq!(sandbox.checkout().isolation(), Isolation::Current);

    sandbox.git("switch -q other").git("worktree add -q ../side");
    assert_eq!(sandbox.checkout().isolation(), Isolation::Branch);
    assert_eq!(sandbox.checkout_at("../side").isolation(), Isolation::Worktree);

    sandbox.git("symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/other");
    assert_eq!(sandbox.checkout().isolation(), Isolation::Current);
}

#[test]
fn git_tells_what_is_not_saved() {
    let sandbox =
        Sandbox::with(&[("src/a", "1\n"), ("src/b", "1"), ("c", "1"), (".gitignore", "*.o")]);
    sandbox.write("src/a", "2\n").git("add src/a").write("src/a", "3\n");
    sandbox.write("c", "2").write("src/new", "").write("src/x.o", "");
    let (checkout, src) = (sandbox.checkout(), sandbox.path("src"));

    assert_eq!(sandbox.shorts(&checkout.modified_under(&src)), ["src/a"]);
    assert_eq!(sandbox.shorts(&checkout.untracked_under(&src)), ["src/new"]);
    assert_eq!(checkout.staged_bytes("src/a").unwrap(), b"2\n");
    assert_eq!(checkout.staged_bytes("src/new"), None);
}

#[test]
fn a_branch_is_held_elsewhere_once_another_name_has_its_commits() {
    let sandbox = two_branches();
    let is_held = |branch| sandbox.checkout().is_held_elsewhere(branch);
    assert_eq!([is_held("main"), is_held("other"), is_held("none")], [true, false, false]);

    sandbox.git("tag kept other");
    assert!(is_held("other"));
}

#[test]
fn without_git_there_is_nothing_to_tell() {
    let sandbox = Sandbox::without_git();
    let checkout = sandbox.checkout();

    assert_eq!((checkout.head_position(), checkout.brought_since(0)), (0, vec![]));
    assert_eq!(checkout.modified_under(""), [""; 0]);
    assert_eq!(checkout.isolation(), Isolation::Current);
}

#[test]
#[ignore = "needs git 2.46"]
fn refs_that_are_kept_in_tables_give_the_same_answers() {
    let sandbox = two_branches();
    sandbox.remove(".git/logs").git("refs migrate --ref-format=reftable").git("switch -q other");
    assert_eq!(sandbox.checkout().isolation(), Isolation::Branch);

    assert_eq!(brought(&sandbox, |it| it.git("switch -q main")), ["a", "new", "old"]);
    assert_eq!(brought(&sandbox, |it| it.write("b", "2").commit()), [""; 0]);
    assert_eq!(brought(&sandbox, |it| it.git("rebase -q other")), ["a", "new", "old"]);
    assert_eq!(sandbox.checkout().isolation(), Isolation::Current);
}

#[test]
fn many_staged_files_are_what_a_checkout_would_leave() {
    let files = ["a", "b", "c d", "empty", "é.bat", " e", "same", "z"];
    let sandbox = Sandbox::with(&[("README.md", "")]);
    sandbox.write(".gitattributes", "*.bat eol=crlf\n");
    for file in files {
        sandbox.write(file, &if file == "empty" { String::new() } else { format!("{file}\n\n") });
    }
    sandbox.git("add --all");
    for file in files.into_iter().filter(|file| *file != "same") {
        sandbox.write(file, "changed");
    }
    let checkout = sandbox.checkout();
    assert_eq!(
        files.map(|file| String::from_utf8(checkout.staged_bytes(file).unwrap()).unwrap()),
        ["a\n\n", "b\n\n", "c d\n\n", "", "é.bat\r\n\r\n", " e\n\n", "same\n\n", "z\n\n"]
    );
}
