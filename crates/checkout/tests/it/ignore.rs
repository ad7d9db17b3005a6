use chainward_engine::{Facts, Watch};

use crate::sandbox::{Sandbox, settle};

#[test]
fn every_source_of_rules_gives_gits_own_answer() {
    let rules = "\u{feff}*.log\r\n!keep.log\r\n/top\r\nbuild/\r\n!build/in\r\na/**/z\r\n\\#hash\r\nend  \r\n";
    let sandbox = Sandbox::with(&[(".gitignore", rules), ("sub/.gitignore", "!again.log\n/own")]);
    sandbox.write(".git/info/exclude", "private\n!mine.bak");
    sandbox.write("../home/.gitconfig", "[include]\n\tpath = more");
    sandbox.write("../home/more", "[Core]\n  excludesFile = \"~/my ignores\" ; note");
    sandbox.write("../home/my ignores", "*.bak");
    let paths = [
        "x.log", "keep.log", "top", "sub/top", "build/in", "build/forced", "sub/build", "a/b/c/z",
        "#hash", "end", "sub/again.log", "sub/x.log", "sub/own", "own", "private", "x.bak",
        "mine.bak", "forced.log", "X.LOG",
    ];
    for path in paths {
        sandbox.write(path, "");
    }
    sandbox.git("add -f forced.log build/forced");
    let expected = sandbox.git_output("ls-files --others --ignored --exclude-standard");
    assert_eq!(expected.lines().count(), 10);

    sandbox.recording(Facts::pin_ignore_rules);
    for pinned in [false, true] {
        let checkout = sandbox.checkout();
        let mut ignored = paths.to_vec();
        ignored.retain(|path| checkout.git_ignores(path, pinned));
        ignored.sort_unstable();
        assert_eq!(ignored, expected.lines().collect::<Vec<_>>());
    }
}

#[test]
fn a_project_in_a_subfolder_goes_by_the_rules_above_it() {
    let sandbox = Sandbox::with(&[(".gitignore", "/app/dist"), ("app/chainward.yaml", "")]);
    sandbox.remove("chainward.yaml");
    let checkout = sandbox.checkout_at("app");
    checkout.pin_ignore_rules();

    assert!(checkout.git_ignores("dist/a.js", false) && checkout.git_ignores("dist/a.js", true));
}

#[test]
fn a_rule_added_during_a_run_hides_nothing() {
    let sandbox = Sandbox::with(&[("src/a.py", "")]);
    sandbox.scan(&Watch::Tree);

    sandbox.write(".gitignore", "new.py").write("src/.gitignore", "*");
    sandbox.write(".git/info/exclude", "lib").write("src/new.py", "").write("lib/b.py", "");

    assert_eq!(sandbox.scan(&Watch::Tree), "+.gitignore +lib/b.py +src/.gitignore +src/new.py");
    assert!(!sandbox.checkout().git_ignores("src/new.py", true));
    assert!(sandbox.checkout().git_ignores("src/new.py", false));
}

#[test]
fn new_rules_neither_create_nor_delete_files() {
    let sandbox = Sandbox::with(&[(".gitignore", "old")]);
    sandbox.write("old/deep/a", "").write("new/deep/a", "");
    settle();
    sandbox.scan(&Watch::Tree);

    sandbox.write(".gitignore", "new").recording(Facts::pin_ignore_rules);
    assert_eq!(sandbox.scan(&Watch::Tree), "~.gitignore");

    sandbox.write("old/deep/a", "2").write("new/deep/a", "2");
    assert_eq!(sandbox.scan(&Watch::Tree), "~old/deep/a");
}

#[test]
fn a_file_that_is_changed_and_ignored_at_once_is_still_reported() {
    let sandbox = Sandbox::with(&[]);
    let watch = Watch::Globs(vec!["src/**".into()]);
    sandbox.write("src/a.py", "").scan(&watch);

    sandbox.write(".gitignore", "src").write("src/a.py", "2");

    assert_eq!(sandbox.scan(&watch), "~src/a.py");
}

#[test]
fn tracked_files_are_followed_wherever_they_are() {
    let sandbox = Sandbox::with(&[(".gitignore", "dist"), ("node_modules/own/a.js", "")]);
    sandbox.write("dist/kept.js", "").git("add -f dist/kept.js");
    let watches = [Watch::Tree, Watch::Globs(vec!["**/*.js".into()])];
    assert_eq!(watches.each_ref().map(|watch| sandbox.scan(watch)), ["first"; 2]);

    for path in ["dist/kept.js", "dist/built.js", "node_modules/own/a.js", "node_modules/x/a.js"] {
        sandbox.write(path, "2");
    }

    let expected = "~dist/kept.js ~node_modules/own/a.js";
    assert_eq!(watches.each_ref().map(|watch| sandbox.scan(watch)), [expected; 2]);
}

#[test]
fn a_file_that_is_added_by_force_is_followed_from_then_on() {
    let sandbox = Sandbox::with(&[(".gitignore", "*.gen")]);
    let watch = Watch::Globs(vec!["*.gen".into()]);
    sandbox.write("a.gen", "");
    settle();
    sandbox.scan(&watch);

    assert_eq!(sandbox.git("add -f a.gen").scan(&watch), "");
    assert_eq!(sandbox.write("a.gen", "2").scan(&watch), "~a.gen");
}

#[test]
fn other_repositories_and_folders_that_tools_fill_are_not_entered() {
    let sandbox = Sandbox::with(&[("src/a.py", "")]);
    sandbox.scan(&Watch::Tree);

    sandbox.git("worktree add -q .worktrees/w").git("init -q vendor/lib");
    for path in ["vendor/lib/a.c", "src/__pycache__/a.pyc", "env/pyvenv.cfg", "out/CACHEDIR.TAG"] {
        sandbox.write(path, "");
    }
    assert_eq!(sandbox.scan(&Watch::Tree), "");

    sandbox.git("init -q src").write("src/a.py", "2");
    assert_eq!(sandbox.scan(&Watch::Tree), "~src/a.py");
}

#[test]
fn a_project_that_is_no_repository_is_made_of_those_in_it() {
    let sandbox = Sandbox::without_git();
    sandbox.git("init -q app").write("app/.gitignore", "dist").scan(&Watch::Tree);

    sandbox.write("app/a.py", "").write("app/dist/a.js", "");

    assert_eq!(sandbox.scan(&Watch::Tree), "+app/a.py");
}
