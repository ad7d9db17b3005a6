use std::fmt::Write;
use std::time::{Duration, Instant};

use chainward_engine::{Agent, Edit, FileEdit, Operation, Substitution};
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, RngSeed, TestRng};
use serde_json::json;

fn operation(tool: &str, command: &str) -> Operation {
    let payload = json!({"tool_name": tool, "tool_input": {"command": command}});
    crate::call(crate::hook(Agent::Codex, "PreToolUse", payload)).operation
}

fn patch(body: &str) -> Operation {
    operation("apply_patch", &format!("*** Begin Patch\n{body}*** End Patch\n"))
}

fn edits<const N: usize>(edits: [(&str, Edit); N]) -> Operation {
    Operation::Edit(edits.map(|(path, edit)| FileEdit { path: path.into(), edit }).into())
}

fn hunks<const N: usize>(pairs: [(&str, &str); N]) -> Edit {
    let hunk =
        |(old, new): (&str, &str)| Substitution { old: old.into(), new: new.into(), all: false };
    Edit::Substitute(pairs.map(hunk).into())
}

#[test]
fn each_hunk_is_a_substitution() {
    assert_eq!(
        patch("*** Update File: a.py\n@@ def f():\n a\n\n-b\n+c\n@@\n+d\n*** End of File\n"),
        edits([("/project/a.py", hunks([("a\n\nb\n", "a\n\nc\n"), ("", "d\n")]))])
    );
}

#[test]
fn a_blank_line_between_files_is_not_context() {
    assert_eq!(
        patch("*** Update File: a\n-b\n+c\n\n*** Add File: ../d e\n+f\n\n"),
        edits([("/project/a", hunks([("b\n", "c\n")])), ("/d e", Edit::Replace("f\n".into()))])
    );
}

#[test]
fn an_indented_header_counts_except_as_context() {
    assert_eq!(
        patch("  *** Delete File: a \r\n*** Update File: b\r\n *** Delete File: c\r\n+d\r\n"),
        edits([
            ("/project/a", Edit::Delete),
            ("/project/b", hunks([("*** Delete File: c\n", "*** Delete File: c\nd\n")])),
        ])
    );
}

#[test]
fn a_badly_written_section_still_names_its_file() {
    assert_eq!(patch("*** Add File: a\néé\n"), edits([("/project/a", Edit::Unknown)]));
    assert_eq!(patch("nothing\n"), Operation::Opaque);
}

#[test]
fn a_heredoc_after_cd_patches_that_folder() {
    assert_eq!(
        operation("Bash", "cd 'sub' && apply_patch <<\"P\"\n*** Add File: a\n+$(rm -rf x)\nP\n"),
        edits([("/project/sub/a", Edit::Replace("$(rm -rf x)\n".into()))])
    );
}

#[test]
fn a_heredoc_with_more_to_it_stays_a_command() {
    for command in [
        "apply_patch <<'P'\n*** Delete File: a\nP\ngit push",
        "apply_patch <<'P'\n*** Delete File: a\nP\ngit push\nP",
        "apply_patch <<'P' && git push\n*** Delete File: a\nP",
        "git push; apply_patch <<'P'\n*** Delete File: a\nP",
        "cd $(git push) && apply_patch <<'P'\n*** Delete File: a\nP",
        "apply_patch <<P\n*** Add File: a\n+$(git push)\nP",
        "cat <<'P'\n*** Delete File: a\nP",
    ] {
        let expected = Operation::Shell { command: command.into(), background: false };
        assert_eq!(operation("Bash", command), expected);
    }
}

/// Lines of a file, many of which look like the patch language.
fn line() -> impl Strategy<Value = String> {
    let pieces = ["*** Add File: x", "*** End Patch", "@@", "+", "-", " ", "é", "a", ":"];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 1..4).prop_map(|p| p.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_written_patch_reads_back(context in line(), old in line(), added in prop::collection::vec(line(), 0..5)) {
        let mut body = "*** Add File: a\n".to_owned();
        let mut content = String::new();
        for line in &added {
            writeln!(body, "+{line}").unwrap();
            writeln!(content, "{line}").unwrap();
        }
        writeln!(body, "*** Update File: b\n@@\n {context}\n-{old}\n*** Delete File: c").unwrap();
        prop_assert_eq!(patch(&body), edits([
            ("/project/a", Edit::Replace(content)),
            ("/project/b", hunks([(&format!("{context}\n{old}\n"), &format!("{context}\n"))])),
            ("/project/c", Edit::Delete),
        ]));
    }

    #[test]
    fn no_noise_hides_a_header(before in prop::collection::vec(line(), 0..8), after in prop::collection::vec(line(), 0..8)) {
        let body = format!("{}\n*** Update File: gated\n{}\n", before.join("\n"), after.join("\n"));
        let Operation::Edit(edits) = patch(&body) else { panic!("no edit in {body}") };
        prop_assert!(edits.iter().any(|edit| edit.path == "/project/gated"));
    }
}

/// `CHAINWARD_FUZZ_SECONDS` makes this go on for that long.
#[test]
fn scrambled_patches_are_read_without_a_panic() {
    const PIECES: [&str; 24] = [
        "*** Begin Patch", "*** End Patch", "*** Add File: ", "*** Update File: ", "*** Move to: ",
        "*** Delete File: ", "*** End of File", "@@", "\n", "\n", "\r\n", "+", "-", " ", "é",
        "a/../b", "C:\\", "\0", "apply_patch ", "<<'EOF'", "EOF", "cd x && ", "\"", "\t",
    ];
    let seconds = std::env::var("CHAINWARD_FUZZ_SECONDS").map_or(0, |text| text.parse().unwrap());
    let end = Instant::now() + Duration::from_secs(seconds);
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let mut below = |limit: usize| random.next_u32() as usize % limit;
    for _ in (0..).take_while(|round| *round < 2000 || Instant::now() < end) {
        let body: String = (0..=below(40)).map(|_| PIECES[below(PIECES.len())]).collect();
        let heredoc = format!("apply_patch <<'EOF'\n*** Begin Patch\n{body}\n*** End Patch\nEOF");
        for read in [patch(&body), operation("Bash", &body), operation("Bash", &heredoc)] {
            let edits = if let Operation::Edit(edits) = read { edits } else { Vec::new() };
            assert!(
                edits.iter().all(|it| chainward_shell::path::is_absolute(&it.path)),
                "{body:?}"
            );
        }
    }
}
