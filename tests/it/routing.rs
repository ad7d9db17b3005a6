//! How well the built-in workflows are picked, on model-labelled prompts.

use std::fs;

use chainward_engine::{Mode, route};
use chainward_formats::{Inputs, compile};
use serde::Deserialize;

#[derive(Deserialize)]
struct Case {
    prompt: String,
    expect: Option<String>,
}

/// Asserts the share of prompts that name the right workflow, and that at most 3% of those that
/// set no task start a run. `--nocapture` shows the figures and each miss.
#[track_caller]
fn measure(set: &str, least_percent: usize) {
    let policy = compile(&Inputs::from_texts([("chainward.yaml", "")])).policy;
    let path = format!("{}/tests/cases/prompts/{set}.jsonl", env!("CARGO_MANIFEST_DIR"));
    let text = fs::read_to_string(path).unwrap();
    let cases: Vec<Case> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let (mut right, mut started, mut wrongly_started, mut false_starts) = (0, 0, 0, 0);
    for Case { prompt, expect } in &cases {
        let route = route(&policy, prompt);
        let is_right = route.workflow == *expect;
        right += usize::from(is_right);
        match (route.mode, expect) {
            (Mode::Immediate, None) => false_starts += 1,
            (Mode::Immediate, Some(_)) if is_right => started += 1,
            (Mode::Immediate, Some(_)) => wrongly_started += 1,
            _ => {}
        }
        if !is_right || route.mode == Mode::Suggestion {
            println!("{prompt:?}\n    expected {expect:?}, got {route:?}");
        }
    }
    let (all, chats) = (cases.len(), cases.iter().filter(|case| case.expect.is_none()).count());
    println!(
        "{set}: {right} of {all} right; of {} tasks {started} start the right workflow and \
         {wrongly_started} another; of {chats} others {false_starts} start one",
        all - chats
    );
    assert!(right * 100 >= all * least_percent);
    assert!(false_starts * 100 <= chats * 3);
}

#[test]
fn basic_prompts() {
    measure("basic", 90);
}

#[test]
fn varied_prompts() {
    measure("varied", 90);
}

#[test]
fn later_prompts() {
    measure("later", 90);
}

/// No cue was chosen with these in view. Whoever tunes on them must write a new set.
#[test]
fn held_out_prompts() {
    measure("held-out", 80);
}
