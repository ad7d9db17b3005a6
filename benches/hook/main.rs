//! Times the release binary beside its baselines, from spawn to exit.
//!
//! `cargo bench --bench hook [-- FILTER...]` runs the groups whose names hold a filter.
//! docs/performance.md explains the columns.

mod calls;
mod commands;
mod fixtures;
mod inputs;
mod job;
mod library;
mod memory;
mod outputs;
mod row;
mod scans;
#[path = "../../tests/it/support/mod.rs"]
mod support;

use std::env;

const GROUPS: [(&str, fn()); 14] = [
    ("small", calls::small),
    ("growth", calls::growth),
    ("agents", calls::agents),
    ("formats", calls::formats),
    ("scans-1k", || scans::on_tree_of(1_000)),
    ("scans-50k", || scans::on_tree_of(50_000)),
    ("inputs", inputs::large),
    ("outputs", inputs::test_output),
    ("batch", inputs::batch),
    ("skills", commands::with_many_skills),
    ("gates", commands::with_many_gates),
    ("history", commands::with_many_runs),
    ("library", library::requests),
    ("peer", calls::peer),
];

fn main() {
    let words: Vec<_> = env::args().skip(1).collect();
    if let Some((memory::FLAG, command)) = words.split_first().map(|(it, rest)| (&**it, rest)) {
        return memory::report(command);
    }
    // `cargo test --all-targets` runs this too, without the flag.
    if !words.iter().any(|word| word == "--bench") {
        return;
    }
    let filters: Vec<_> = words.iter().filter(|word| !word.starts_with("--")).collect();
    for (name, run) in GROUPS {
        if filters.is_empty() || filters.iter().any(|filter| name.contains(*filter)) {
            row::print_heading(name);
            run();
        }
    }
}
