use chainward_engine::{Facts, Owner, Record, Start};

use crate::sandbox::{Sandbox, record, started};

#[test]
fn a_subfolder_or_a_file_that_does_not_exist_leads_to_the_root() {
    let sandbox = Sandbox::with(&[("src/deep/a.py", "")]);
    for start in ["", "src/deep", "src/deep/a.py", "not/yet/there.py"] {
        assert_eq!(sandbox.tree(start).root(), sandbox.path(""), "{start}");
    }
}

#[test]
fn a_config_in_a_subfolder_does_not_displace_the_repositorys() {
    let sandbox = Sandbox::with(&[("src/chainward.yaml", "")]);
    assert_eq!(sandbox.tree("src").root(), sandbox.path(""));

    sandbox.remove("chainward.yaml");
    assert_eq!(sandbox.tree("src").root(), sandbox.path("src"));
}

#[test]
fn a_config_above_a_repository_is_not_its_own() {
    let sandbox = Sandbox::with(&[("src/a.py", "")]);
    sandbox.remove("chainward.yaml").write("../chainward.yaml", "");

    let tree = sandbox.tree("src");
    assert_eq!((tree.root(), tree.is_configured()), (&*sandbox.path(""), false));
}

#[test]
fn without_git_the_config_or_else_the_state_marks_the_root() {
    let sandbox = Sandbox::without_git();
    sandbox.write("src/a.py", "");
    assert_eq!(sandbox.tree("src").root(), sandbox.path(""));

    sandbox.record(None, vec![Record::Paused(None)]);
    sandbox.remove("chainward.yaml");
    assert_eq!(sandbox.tree("src").root(), sandbox.path(""));
}

#[test]
fn a_linked_work_tree_without_a_config_uses_the_main_ones() {
    let sandbox = Sandbox::with(&[]);
    sandbox.git("worktree add -q .worktrees/w");
    assert_eq!(sandbox.tree(".worktrees/w").config_root(), sandbox.path(".worktrees/w"));

    sandbox.remove(".worktrees/w/chainward.yaml");
    let tree = sandbox.tree(".worktrees/w/src");
    assert_eq!(tree.root(), sandbox.path(".worktrees/w"));
    assert_eq!(tree.config_root(), sandbox.path(""));
    assert_eq!(tree.main_root(), sandbox.path(""));
}

#[test]
fn a_submodule_without_a_config_belongs_to_its_superproject() {
    let (sandbox, library) = (Sandbox::with(&[]), Sandbox::with(&[("a.c", "")]));
    library.remove("chainward.yaml").commit();
    sandbox
        .git(&format!("-c protocol.file.allow=always submodule add -q {} lib", library.path("")));

    assert_eq!(sandbox.tree("lib").root(), sandbox.path(""));
}

#[test]
fn a_session_finds_its_run_from_another_work_tree() {
    let sandbox = Sandbox::with(&[]);
    sandbox.git("worktree add -q ../side");
    sandbox.record(Some("s"), vec![started("aaaaaaaa", "s")]);

    let side = sandbox.checkout_at("../side");
    record(&side, Some("s"), vec![Record::Paused(Some(7))]);

    assert_eq!(side.root(), sandbox.path("../side"));
    assert_eq!(sandbox.state().paused_until(), Some(7));
    assert!(!sandbox.has("../side/.chainward"));
}

#[test]
fn another_session_in_another_work_tree_has_its_own_state() {
    let sandbox = Sandbox::with(&[]);
    sandbox.git("worktree add -q ../side");
    sandbox.record(Some("s"), vec![started("aaaaaaaa", "s")]);

    record(&sandbox.checkout_at("../side"), Some("t"), vec![started("bbbbbbbb", "t")]);

    assert_eq!(sandbox.state().runs().count(), 1);
    assert!(sandbox.has("../side/.chainward/journal.jsonl"));
}

#[test]
fn a_session_without_a_run_goes_over_to_one_that_waits_in_another_work_tree() {
    let sandbox = Sandbox::with(&[]);
    sandbox.git("worktree add -q ../side");
    sandbox.record(Some("s"), vec![Record::Paused(None)]);
    let waiting = Start { id: "cccccccc".into(), owner: Owner::Next, ..Start::default() };
    record(&sandbox.checkout_at("../side"), None, vec![Record::Started(waiting.into())]);

    let side = sandbox.checkout_at("../side");
    side.follow("s", || None);

    assert_eq!(side.state_folder().path(), sandbox.path("../side/.chainward"));
}

#[test]
fn a_terminal_in_a_linked_work_tree_sees_the_run_that_works_there() {
    let sandbox = Sandbox::with(&[]);
    sandbox.git("worktree add -q ../side").git("worktree add -q ../idle");
    let start = Start { id: "cccccccc".into(), tree: sandbox.path("../side"), ..Start::default() };
    sandbox.record(None, vec![Record::Started(start.into())]);

    let state_root = |start| {
        let checkout = sandbox.checkout_at(start);
        checkout.follow_visiting_run();
        checkout.state_folder().root().to_owned()
    };

    assert_eq!(["../side", "../idle"].map(state_root), [sandbox.path(""), sandbox.path("../idle")]);
}

#[test]
fn a_file_outside_any_project_holds_no_sessions_business() {
    let sandbox = Sandbox::with(&[]);
    sandbox.write("../notes.txt", "");

    assert!(!sandbox.checkout_at("../notes.txt").state_folder().follows("s"));
}
