//! Real one-liners, against Bash's own opinion of their syntax.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use chainward_shell::Unknown;

use crate::show::script;

#[test]
#[ignore = "needs the corpus"]
fn nearly_all_of_nl2bash_that_bash_accepts_is_parsed() {
    let corpus = env::var_os("CHAINWARD_CORPUS").expect("CHAINWARD_CORPUS is set");
    let text = fs::read_to_string(Path::new(&corpus).join("data/nl2bash/all.cm")).unwrap();
    let fails =
        |line: &&str| script(line).unknowns.iter().any(|it| matches!(it, Unknown::Syntax(_)));
    // With `-n` Bash only parses.
    let bash_accepts = |line: &&str| {
        let mut bash = Command::new("bash");
        bash.args(["-n", "-c", "--", line]).stderr(Stdio::null()).status().unwrap().success()
    };
    let failed: Vec<_> = text.lines().filter(fails).collect();
    let wrongly: Vec<_> = failed.iter().copied().filter(bash_accepts).collect();
    println!(
        "{} fail to parse, of which Bash accepts {}:\n{}",
        failed.len(),
        wrongly.len(),
        wrongly.join("\n")
    );
    assert_eq!(text.lines().count(), 12_607);
    assert!(wrongly.len() * 500 <= 12_607 - failed.len() + wrongly.len());
}
