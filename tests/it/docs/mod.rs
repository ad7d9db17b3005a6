//! The manual and the help say what the binary does.

mod console;

use std::fs;

use crate::support::Repo;

fn page(path: &str) -> String {
    fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The names of the subcommands that `--help` lists.
fn commands() -> Vec<String> {
    let help = Repo::new().run(["--help"]).succeeds().stdout;
    let listed = help.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names: Vec<_> =
        listed.filter(|it| it.starts_with(char::is_alphabetic)).map(str::to_owned).collect();
    assert!(names.len() > 30, "{help}");
    names
}

#[test]
fn every_command_shows_an_example_in_its_help() {
    let repo = Repo::new();
    for name in commands() {
        let help = repo.run([&name, "--help"]).succeeds().stdout;
        let examples = help.split_once("\nExample").map_or("", |(_, examples)| examples);
        let mut words = examples.split_whitespace().skip_while(|word| *word != "chainward");
        assert!(words.any(|word| word == name), "`{name}` has no example");
    }
}

#[test]
fn the_manual_has_a_row_for_every_command_and_no_other() {
    let manual = page("docs/commands.md");
    let rows = manual.lines().filter_map(|line| line.strip_prefix("| `")?.split([' ', '`']).next());
    let (mut documented, mut commands) = (rows.collect::<Vec<_>>(), commands());
    documented.sort_unstable();
    documented.dedup();
    commands.sort();
    assert_eq!(documented, commands);
}
