//! The built-in packs, against their own examples and their own advice.

use std::fs;

use serde::Deserialize;

use super::{assert_actions, busy_repo, is_stopped, verdicts};

#[derive(Deserialize)]
struct Pack {
    gates: Vec<Rule>,
}

#[derive(Deserialize)]
pub(super) struct Rule {
    name: String,
    reason: String,
    pub(super) stops: Vec<String>,
    passes: Vec<String>,
}

pub(super) fn rules() -> Vec<Rule> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/crates/formats/src/built_in/packs");
    let mut files: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    files.sort();
    assert_eq!(files.len(), 6);
    let read = |file| serde_saphyr::from_str::<Pack>(&fs::read_to_string(file).unwrap()).unwrap();
    files.into_iter().flat_map(|file| read(file).gates).collect()
}

#[test]
fn each_rule_stops_its_examples_in_its_own_words() {
    let repo = busy_repo("{}");
    for rule in rules() {
        for (command, verdict) in rule.stops.iter().zip(verdicts(&repo, &rule.stops)) {
            let message = verdict["message"].as_str().unwrap_or_default();
            let is_by_rule = is_stopped(&verdict) && message.contains(&rule.reason);
            assert!(is_by_rule, "{}: {command}: {verdict}", rule.name);
        }
    }
}

#[test]
fn each_rule_passes_its_examples_and_the_safe_way_that_it_teaches() {
    let rules = rules();
    let mut cases = Vec::new();
    for rule in &rules {
        let advice: Vec<_> = rule.reason.split('`').skip(1).step_by(2).collect();
        assert!(!advice.is_empty(), "{} teaches nothing", rule.name);
        let passes = rule.passes.iter().map(String::as_str);
        cases.extend(passes.chain(advice).map(|command| (command, "allow")));
    }
    assert_actions(&busy_repo("{}"), &cases);
}

#[test]
fn the_advice_passes_for_the_very_files_that_were_refused() {
    assert_actions(
        &busy_repo("{}"),
        &[
            ("git stash push -- src/app.py", "allow"),
            ("git rm -r docs", "allow"),
            ("mv src notes.txt .env /tmp/", "allow"),
            ("git tag archive/x feature/unmerged", "allow"),
        ],
    );
}

#[test]
fn a_discard_passes_once_there_is_nothing_to_lose() {
    let repo = busy_repo("{}");
    let commands = [
        "git reset --hard",
        "git checkout .",
        "git clean -fd",
        "rm src/app.py",
        "git branch -D feature/unmerged",
    ];
    assert_actions(&repo, &commands.map(|command| (command, "deny")));
    let repo = repo.commit();
    repo.git(["tag", "kept", "feature/unmerged"]);
    assert_actions(&repo, &commands.map(|command| (command, "allow")));
}

#[test]
fn bringing_back_a_deleted_file_loses_nothing() {
    let repo = busy_repo("{}");
    fs::remove_file(repo.path("src/util.py")).unwrap();
    assert_actions(&repo, &[("git restore src/util.py", "allow")]);
}

#[test]
fn an_untracked_folder_is_kept_unless_its_name_says_scratch() {
    let repo = busy_repo("{}").file("feature/a.py", "").file("tmp_repro/a.py", "");
    assert_actions(
        &repo,
        &[("rm -r feature", "deny"), ("rm feature/*", "allow"), ("rm -r tmp_repro", "allow")],
    );
}

#[test]
fn clean_keeps_an_untracked_file_whatever_its_name() {
    let repo = busy_repo("{}").commit().file("scratch.tmp", "");
    assert_actions(&repo, &[("git clean -f", "deny"), ("git stash -u && git clean -f", "allow")]);
}

#[test]
fn a_deletion_after_a_failed_cd_is_judged_where_it_would_land() {
    assert_actions(
        &busy_repo("{}"),
        &[
            ("cd missing; rm -rf *", "deny"),
            ("sudo sh -c 'cd missing; rm -rf *'", "deny"),
            ("cd missing; ls && rm -rf *", "deny"),
            ("cd missing; [ -f marker ] && rm -rf *", "allow"),
            ("cd missing || exit; rm -rf *", "allow"),
            ("cd missing && rm -rf *", "allow"),
            ("set -e; cd missing; rm -rf *", "allow"),
            ("mkdir missing; cd missing; rm -rf *", "allow"),
            ("cd build; rm -rf *", "allow"),
        ],
    );
}

#[test]
fn a_repository_inside_the_project_is_judged_by_its_own_changes() {
    let repo = busy_repo("{}").file("build/lib/a.c", "");
    repo.git(["-C", "build/lib", "init", "--quiet"]);
    repo.git(["-C", "build/lib", "add", "."]);
    repo.git(["-C", "build/lib", "commit", "--quiet", "--message", "One"]);
    assert_actions(&repo, &[("git -C build/lib reset --hard", "allow")]);
    repo.write("build/lib/a.c", "int a;");
    assert_actions(&repo, &[("git -C build/lib reset --hard", "deny")]);
}

#[test]
fn a_rule_is_loosened_by_name_and_a_pack_left_out() {
    let repo = busy_repo("packs: [git]\ngates: [{name: git-force-push, action: warn}]");
    assert_actions(
        &repo,
        &[("git push -f", "warn"), ("git reset --hard", "deny"), ("terraform destroy", "allow")],
    );
}
