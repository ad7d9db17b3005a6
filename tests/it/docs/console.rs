//! Runs the `console` blocks of the README and the manual.
//!
//! Each page gets a sample project of its own, and its blocks run there in order.
//!
//! - A line that begins with `$ ` is run by Bash. It must call `chainward`, first or after a pipe,
//!   and exit with 0, or with N if its comment ends in `exits N`.
//! - The lines below it, if any, are all that it prints. `...` stands for any text, over any number
//!   of lines, and a run id or a commit for any other.
//! - A `yaml` block whose first line is `# chainward.yaml` becomes the project's config.

use std::fs;

use regex_lite::Regex;

use super::page;
use crate::evidence::shops::CARGO;
use crate::support::Repo;

#[test]
fn the_examples_hold() {
    let manual = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap();
    let manual = manual.map(|entry| format!("docs/{}", entry.unwrap().file_name().display()));
    let paths = manual.filter(|path| path.rsplit('.').next() == Some("md"));
    let faults = paths.chain(["README.md".to_owned()]).flat_map(|path| {
        faults(&page(&path)).into_iter().map(move |fault| format!("{path}: {fault}"))
    });
    let faults: Vec<_> = faults.collect();
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn a_wrong_example_is_found() {
    let block = |text: &str| faults(&format!("```console\n{text}\n```\n")).concat();
    assert_eq!(block("$ chainward route fix the bug\nbug-fix would ...)"), "");
    assert!(block("$ chainward route fix the bug\nrefactor would ...)").contains("printed"));
    assert!(block("$ chainward route fix the bug\nbug-fix would").contains("printed"));
    assert_eq!(block("$ chainward route # exits 2"), "");
    assert!(block("$ chainward route").contains("exited with 2"));
    assert!(block("$ ls").contains("`sh` block"));
}

fn faults(page: &str) -> Vec<String> {
    let repo = CARGO.repo("");
    let mut faults = Vec::new();
    let blocks = Regex::new(r"(?ms)^```(\w+)\n(.*?)^```$").unwrap();
    for (_, [language, text]) in blocks.captures_iter(page).map(|block| block.extract()) {
        if language == "yaml" && text.starts_with("# chainward.yaml\n") {
            repo.write("chainward.yaml", text);
        } else if language == "console" {
            let text = format!("\n{text}");
            faults.extend(text.split("\n$ ").skip(1).filter_map(|example| fault(&repo, example)));
        }
    }
    faults
}

fn fault(repo: &Repo, example: &str) -> Option<String> {
    let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
    if !command.split("| ").any(|stage| stage.starts_with("chainward ")) {
        return Some(format!("`{command}` does not call chainward, so it belongs in a `sh` block"));
    }
    let wanted =
        command.rsplit_once(" exits ").and_then(|(_, code)| code.parse().ok()).unwrap_or(0);
    let script = format!("exec 2>&1\n{command}");
    let output = repo.output(repo.command("bash").args(["-o", "pipefail", "-c", &script]), "");
    if output.code != wanted {
        return Some(format!("`{command}` exited with {}:\n{}", output.code, output.stdout));
    }
    let holds = expected.trim().is_empty() || matches(expected, &output.stdout);
    (!holds).then(|| format!("`{command}` printed:\n{}", output.stdout))
}

fn matches(expected: &str, printed: &str) -> bool {
    let id = Regex::new(r"\b[0-9a-f]{7,8}\b").unwrap();
    let steady = |text: &str| {
        let lines: Vec<_> = text.trim().lines().map(str::trim_end).collect();
        id.replace_all(&lines.join("\n"), "ID").into_owned()
    };
    let pieces: Vec<_> = steady(expected).split("...").map(regex_lite::escape).collect();
    Regex::new(&format!("(?s)^{}$", pieces.join(".*"))).unwrap().is_match(&steady(printed))
}
