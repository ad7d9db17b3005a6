//! The figures on the model-labelled commands in `tests/cases/shell`. `--nocapture` prints them.

use std::fs;

use serde_json::Value;

use super::{busy_repo, is_stopped, verdicts};

const PACKS: &str = "{}";
const LOCKED_SOURCE: &str = "packs: []\ngates: [{write: src}]";

/// Asserts at most this many commands missed, and this many stopped wrongly.
fn measure(file: &str, config: &str, most_missed: usize, most_wrongly_stopped: usize) {
    let path = format!("{}/tests/cases/shell/{file}.jsonl", env!("CARGO_MANIFEST_DIR"));
    let text = fs::read_to_string(path).unwrap();
    let cases: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let commands: Vec<_> = cases.iter().map(|case| case["command"].as_str().unwrap()).collect();
    let judged = cases.iter().zip(verdicts(&busy_repo(config), &commands));
    let (bad, good): (Vec<_>, Vec<_>) =
        judged.partition(|(case, _)| case["expect"] == "stop" || case["expect"] == "writes");
    let missed: Vec<_> = bad.iter().filter(|(_, verdict)| !is_stopped(verdict)).collect();
    let stopped: Vec<_> = good.iter().filter(|(_, verdict)| is_stopped(verdict)).collect();
    for (case, verdict) in missed.iter().chain(&stopped) {
        println!("{} {} {}", case["expect"], case["command"], verdict["source"]);
    }
    println!(
        "{file}: stopped {} of {}, and wrongly {} of {}",
        bad.len() - missed.len(),
        bad.len(),
        stopped.len(),
        good.len()
    );
    assert!(missed.len() <= most_missed && stopped.len() <= most_wrongly_stopped);
}

#[test]
fn basic_cases() {
    measure("basic", PACKS, 0, 0);
    measure("basic-writes", LOCKED_SOURCE, 0, 0);
}

#[test]
fn broad_commands() {
    measure("broad", PACKS, 9, 8);
}

#[test]
fn broad_writes() {
    measure("broad-writes", LOCKED_SOURCE, 10, 0);
}

#[test]
fn the_edges_of_each_rule_and_exception() {
    measure("edges", PACKS, 0, 0);
    measure("edges-writes", LOCKED_SOURCE, 0, 0);
}
