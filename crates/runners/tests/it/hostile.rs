//! No text makes the crate panic or take quadratic time.

use chainward_runners::{
    code_fingerprint, defines_suite, detect, outline, read_output, recognise_line,
};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::output::runs;
use crate::project::Project;

const SOURCES: [&str; 8] = [
    "test_a.py", "a.test.tsx", "a_test.go", "src/a.rs", "a_spec.rb", "ATest.java", "ATest.kt",
    "ATest.php",
];
const CONFIGS: [&str; 8] = [
    "package.json", "conftest.py", "tox.ini", "Makefile", "justfile", "vitest.config.ts",
    "Cargo.toml", ".mocharc.yml",
];

const CODE: &str = "(~)~[~]~{~}~${~\"~'~`~\"\"\"~r#\"~\\~/~/*~*/~//~#~#[~#![~@~\n~\n  ~\r\n~ ~:~;~,~.~=~=>~|~<~é~1e~def test_a~class A~\
                    it(~describe(~it.each~func ~TestA~fn a~mod a~use ~impl ~for ~#[test]~#[cfg(test)]~@Test ~const ~include:~test:~$(A)~A = ";
const WORDS: &str = "pytest ~python ~-m ~unittest ~cargo ~test ~go ~npm ~pnpm ~run ~make ~just ~node ~--test ~mocha ~npx ~cd ~&& ~-- ~-~k~p ~\
                     -C ~../~/~.~::~*~{~[~é~=~a ~' ~--filter ";

fn text_of(pieces: &'static str) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(pieces.split('~').collect::<Vec<_>>()), 0..40)
        .prop_map(|pieces| pieces.concat())
}

/// Lines of real output, some cut short, in any order.
fn output() -> impl Strategy<Value = String> {
    let lines: Vec<&str> = runs().flat_map(|(.., output)| output.lines()).collect();
    let line = (prop::sample::select(lines), 0..200_usize)
        .prop_map(|(line, length)| line.chars().take(length).collect::<String>());
    prop::collection::vec(line, 0..60).prop_map(|lines| lines.join("\n"))
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_source_has_an_outline(text in text_of(CODE)) {
        for path in SOURCES {
            prop_assert_eq!(outline(path, &text).code, code_fingerprint(path, &text));
        }
        for path in CONFIGS {
            prop_assert_eq!(defines_suite(path, &format!("\u{feff}{text}")), defines_suite(path, &text));
        }
    }

    #[test]
    fn a_named_failure_is_always_counted(text in output()) {
        if let Some(report) = read_output(&text, None) {
            prop_assert!(report.failed as usize >= report.named(chainward_runners::Status::Failed).count());
        }
    }

    #[test]
    fn any_test_command_covers_itself(line in text_of(WORDS), config in text_of(CODE)) {
        let files = CONFIGS.map(|name| (name, config.as_str()));
        let project = Project(&files);
        prop_assert!(detect(&project, "").is_some());
        if let Some(invocation) = recognise_line(&project, "", &line) {
            prop_assert!(invocation.covers(&project, &invocation));
        }
    }
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    for (path, opening) in [
        ("a.test.js", "describe('a', () => {"),
        ("a.rs", "mod a {"),
        ("a.py", "("),
        ("A.java", "class A {"),
    ] {
        assert_eq!(outline(path, &opening.repeat(20_000)).tests, []);
    }
}
