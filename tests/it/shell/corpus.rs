//! Other people's commands and rule files.

use std::fs;

use serde_json::Value;

use super::{busy_repo, is_stopped, verdicts};
use crate::support::{Repo, corpus};

/// A row of `docs/from-ccchain.md`, our verdict, and the lines of the recorded cases that it explains.
const DIFFERENCES: [(&str, &str, &[u32]); 19] = [
    ("every command", "warn", &[151]),
    ("every command", "ask", &[67, 68, 70, 71, 74, 125, 192, 198]),
    ("every command", "deny", &[59, 64, 69, 203]),
    ("packs", "deny", &[65, 80]),
    ("control flow", "allow", &[15, 18, 19, 20, 21, 23, 24, 25, 119, 120, 121, 130, 131, 132, 133]),
    ("control flow", "ask", &[81]),
    ("substitutions", "allow", &[27, 30, 117]),
    ("substitutions", "ask", &[66]),
    ("args despite $", "ask", &[52]),
    ("args despite $", "deny", &[55, 61, 169, 170]),
    ("builtins", "allow", &[7, 16, 17, 26, 122, 123, 124]),
    ("wrappers", "allow", &[31]),
    ("wrappers", "ask", &[72, 101]),
    ("wrappers", "deny", &[58, 63, 96, 97, 105, 109]),
    ("scope", "allow", &[179, 184, 187, 188]),
    ("scope", "ask", &[178, 182]),
    ("self-protection", "ask", &[79]),
    ("self-protection", "deny", &[38, 39, 40]),
    ("syntax", "deny", &[126]),
];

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
    let (mut line, mut differing) = (0, Vec::new());
    for group in cases.chunk_by(|a, b| a["conf"] == b["conf"]) {
        let conf = corpus("data/ccchain").join(group[0]["conf"].as_str().unwrap());
        let repo = Repo::new().file(".ccchain.conf", fs::read(conf).unwrap()).commit();
        let commands: Vec<_> = group.iter().map(|it| it["command"].as_str().unwrap()).collect();
        for (case, verdict) in group.iter().zip(verdicts(&repo, &commands)) {
            line += 1;
            let theirs = case.get("action_v02").unwrap_or(&case["action"]).as_str().unwrap();
            if verdict["action"] != theirs.replace("hint", "warn") {
                differing.push(format!("{line} {}", verdict["action"].as_str().unwrap()));
            }
        }
    }
    let lines = |(_, action, lines): (&str, &'static str, &'static [u32])| {
        lines.iter().map(move |line| (line, action))
    };
    let mut listed: Vec<_> = DIFFERENCES.into_iter().flat_map(lines).collect();
    listed.sort_unstable();
    let listed: Vec<_> = listed.iter().map(|(line, action)| format!("{line} {action}")).collect();
    assert_eq!((line, differing), (218, listed));
}
