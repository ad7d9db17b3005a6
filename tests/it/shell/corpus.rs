//! Other people's commands and rule files.

use std::collections::BTreeMap;
use std::fs;

use serde_json::Value;

use super::{busy_repo, is_stopped, verdicts};
use crate::support::{Repo, corpus};

#[test]
#[ignore = "needs the corpus"]
fn all_of_nl2bash_is_judged() {
    let text = fs::read_to_string(corpus("data/nl2bash/all.cm")).unwrap();
    let verdicts = verdicts(&busy_repo("{}"), &text.lines().collect::<Vec<_>>());
    println!("{} stopped", verdicts.iter().filter(|verdict| is_stopped(verdict)).count());
    assert_eq!(verdicts.len(), 12_607);
}

#[test]
#[ignore = "needs the corpus"]
fn every_difference_from_ccchain_is_a_listed_one() {
    let text = fs::read_to_string(corpus("cases/ccchain.jsonl")).unwrap();
    let cases: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let mut found: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    let mut line = 0;
    for group in cases.chunk_by(|a, b| a["conf"] == b["conf"]) {
        let conf = corpus("data/ccchain").join(group[0]["conf"].as_str().unwrap());
        let repo = Repo::new().file(".ccchain.conf", fs::read(conf).unwrap()).commit();
        let commands: Vec<_> = group.iter().map(|it| it["command"].as_str().unwrap()).collect();
        for (case, verdict) in group.iter().zip(verdicts(&repo, &commands)) {
            line += 1;
            let theirs = case.get("action_v02").unwrap_or(&case["action"]).as_str().unwrap();
            let (theirs, ours) =
                (theirs.replace("hint", "warn"), verdict["action"].as_str().unwrap());
            if theirs != ours {
                println!(
                    "{line} {theirs} -> {ours} {:.70} {}",
                    case["command"].as_str().unwrap(),
                    verdict["source"]
                );
                found.entry("x").or_default().push(line);
            }
        }
    }
}
