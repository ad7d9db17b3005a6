use std::collections::BTreeMap;
use std::fs::{self, File};

use chainward_engine::{Facts, FileKinds, Scan, Watch};

use crate::sandbox::{Sandbox, scan, settle};

/// A repository whose tree was scanned after its stamps had settled.
fn scanned(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::with(files);
    settle();
    assert_eq!(sandbox.scan(&Watch::Tree), "first");
    sandbox
}

fn globs(globs: &[&str]) -> Watch {
    Watch::Globs(globs.iter().map(ToString::to_string).collect())
}

#[test]
fn each_change_is_reported_once() {
    let sandbox = scanned(&[("a", "1"), ("b", "1"), ("old/deep/c", "1"), ("turns", "")]);
    sandbox.write("a", "2").remove("b").remove("turns").write("turns/folder", "");
    fs::rename(sandbox.path("old"), sandbox.path("new")).unwrap();

    assert_eq!(sandbox.scan(&Watch::Tree), "~a -b +new/deep/c -old/deep/c -turns +turns/folder");
    assert_eq!(sandbox.scan(&Watch::Tree), "");
    assert_eq!(sandbox.write("a", "3").scan(&Watch::Tree), "~a");
}

#[test]
fn content_decides_and_not_time() {
    let sandbox = scanned(&[("touched", "1"), ("disguised", "1")]);
    let time = fs::metadata(sandbox.path("disguised")).unwrap().modified().unwrap();
    sandbox.write("touched", "1").write("disguised", "2");
    File::options()
        .write(true)
        .open(sandbox.path("disguised"))
        .unwrap()
        .set_modified(time)
        .unwrap();

    assert_eq!(sandbox.scan(&Watch::Tree), "~disguised");
}

#[test]
fn a_change_names_the_tests_that_differ() {
    let sandbox = scanned(&[("test_a.py", "def test_kept():\n    assert 1\n")]);
    sandbox.write("test_a.py", "def test_kept():\n    assert 1\ndef test_new():\n    assert 2\n");

    let scan = sandbox.recording(|it| it.scan(&Watch::Tree, &FileKinds::default()));

    let Scan::Changes(changes) = scan else { panic!("{scan:?}") };
    assert_eq!(changes[0].tests.keys().collect::<Vec<_>>(), ["test_new"]);
}

#[cfg(unix)]
#[test]
fn large_files_and_links_are_known_by_one_hash() {
    let large = "x".repeat(5 << 20);
    let sandbox = Sandbox::without_git();
    sandbox.write("same", &large).write("other", &large).link("link", "same").link("loop", ".");
    sandbox.scan(&Watch::Tree);

    sandbox.write("same", &large).write("other", large.replacen('x', "y", 1));
    sandbox.remove("link").link("link", "other");

    assert_eq!(sandbox.scan(&Watch::Tree), "~link ~other");
}

#[test]
fn globs_cover_only_what_they_match() {
    let sandbox = Sandbox::with(&[(".gitignore", ".env*")]);
    let watch = globs(&["src/*.py", "{app/ui,lib}/**/*.ts", ".env", "~/notes/*.md"]);
    sandbox.scan(&watch);

    let matching = ["src/a.py", "app/ui/x/b.ts", "lib/c.ts", ".env", "../home/notes/n.md"];
    for path in matching.into_iter().chain(["src/deep/a.py", "app/d.ts", "src/.env.py"]) {
        sandbox.write(path, "");
    }

    assert_eq!(
        sandbox.scan(&watch),
        "+.env +../home/notes/n.md +app/ui/x/b.ts +lib/c.ts +src/a.py"
    );
}

#[cfg(unix)]
#[test]
fn guarded_files_are_followed_when_ignored_or_linked() {
    let sandbox = Sandbox::with(&[(".gitignore", "chains")]);
    sandbox.write("../dotfiles/claude.json", "{}");
    sandbox.link("../home/.claude/settings.json", "../../dotfiles/claude.json");
    sandbox.scan(&Watch::Guarded);

    sandbox.write("../dotfiles/claude.json", "{ }").write("chains/a.chain.yaml", "");
    sandbox.remove("chainward.yaml").write("src/a.py", "");

    assert_eq!(
        sandbox.scan(&Watch::Guarded),
        "~../home/.claude/settings.json +chains/a.chain.yaml -chainward.yaml"
    );
}

#[test]
fn a_second_scan_in_one_transaction_compares_with_the_first() {
    let sandbox = Sandbox::with(&[]);
    let scans = sandbox.recording(|checkout| {
        ["a", "b", "c"].map(|name| {
            sandbox.write(name, "");
            scan(checkout, &Watch::Tree)
        })
    });

    assert_eq!(scans, ["first", "+b", "+c"]);
}

#[test]
fn changes_that_were_not_recorded_are_found_again() {
    let sandbox = scanned(&[]);
    let checkout = sandbox.write("a", "").checkout();

    let (seen, _) = checkout.transact(None, |_| (scan(&checkout, &Watch::Tree), vec![])).unwrap();

    assert_eq!([seen, scan(&checkout, &Watch::Tree), sandbox.scan(&Watch::Tree)], ["+a"; 3]);
}

#[test]
fn an_index_that_is_damaged_or_from_another_journal_is_not_believed() {
    let sandbox = scanned(&[("a", "")]);
    for name in sandbox.names_in(".chainward/scans") {
        let path = format!(".chainward/scans/{name}");
        let mut bytes = fs::read(sandbox.path(&path)).unwrap();
        bytes[30] ^= 1;
        sandbox.write(&path, bytes);
    }
    assert_eq!(sandbox.scan(&Watch::Tree), "first");

    sandbox.remove(".chainward/journal.jsonl");
    assert_eq!(sandbox.scan(&Watch::Tree), "first");
}

#[test]
fn a_tree_that_is_scanned_on_several_threads_gives_the_same_answer() {
    let sandbox = Sandbox::without_git();
    for number in 0..600 {
        sandbox.write(&format!("wide/{number}"), "").write(&format!("many/{}/a", number % 60), "");
    }
    sandbox.scan(&Watch::Tree);

    sandbox.write("wide/599", "2").write("many/7/a", "2").remove("many/8");

    assert_eq!(sandbox.scan(&Watch::Tree), "~many/7/a -many/8/a ~wide/599");
}

/// Edits come as fast as they can, so that many fall within one tick of the file system's clock.
#[test]
fn scans_agree_with_a_model_over_random_edits() {
    let sandbox = Sandbox::without_git();
    sandbox.scan(&Watch::Tree);
    let mut random = fastrand::Rng::with_seed(1);
    let mut files = BTreeMap::<String, u8>::new();
    for round in 0..300 {
        let before = files.clone();
        for _ in 0..random.u8(..4) {
            let folder = format!("{}/{}", random.u8(..2), random.u8(..2));
            if random.u8(..6) == 0 && sandbox.has(&folder) {
                sandbox.remove(&folder);
                files.retain(|path, _| !path.starts_with(&folder));
            } else {
                let (path, content) = (format!("{folder}/{}", random.u8(..3)), random.u8(..3));
                sandbox.write(&path, [content]);
                files.insert(path, content);
            }
        }
        if round % 60 == 0 {
            settle();
        }
        let signs = before.keys().chain(files.keys()).filter_map(|path| {
            match (before.get(path), files.get(path)) {
                (None, _) => Some((path, '+')),
                (_, None) => Some((path, '-')),
                (old, new) => (old != new).then_some((path, '~')),
            }
        });
        let signs: BTreeMap<_, _> = signs.collect();
        let expected: Vec<_> = signs.iter().map(|(path, sign)| format!("{sign}{path}")).collect();
        assert_eq!(sandbox.scan(&Watch::Tree), expected.join(" "), "round {round}");
    }
}
