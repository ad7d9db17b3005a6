//! Which edits to a config file change the suite.

use chainward_runners::defines_suite;

#[test]
fn only_the_selecting_part_counts() {
    // A file, an edit that leaves the suite alone, and one that changes it; each edit fills the file's `@`.
    let cases = [
        (
            "package.json",
            r#"{@"scripts": {"test": "jest"}}"#,
            r#""dependencies": {"a": "1"},"#,
            r#""jest": {"testRegex": "a"},"#,
        ),
        (
            "package.json",
            r#"{"scripts": {@"test": "npm run unit"}}"#,
            r#""lint": "eslint","#,
            r#""unit": "true","#,
        ),
        (
            "pyproject.toml",
            "[tool.pytest.ini_options]\n@",
            "addopts = '-q --cov src'",
            "addopts = ['--deselect', 'a']",
        ),
        (
            "setup.cfg",
            "[tool:pytest]\ntestpaths = tests\n@",
            "markers = slow\n[flake8]\ntestpaths = a",
            "  more",
        ),
        ("pytest.ini", "[pytest]\n@", "pythonpath = .", "addopts = -k 'not a'"),
        (
            "tests/conftest.py",
            "import pytest\n@",
            "@pytest.fixture\ndef cart(): pass",
            "collect_ignore = ['test_a.py']",
        ),
        (
            "conftest.py",
            "@",
            "def pytest_addoption(parser): pass",
            "def pytest_collection_modifyitems(items): items.pop()",
        ),
        (
            "vitest.config.ts",
            "export default { test: { @ } }",
            "coverage: { exclude: ['a'] }",
            "exclude: ['a']",
        ),
        ("jest.config.json", "{@}", r#""verbose": true"#, r#""testPathIgnorePatterns": ["a"]"#),
        (".mocharc.yml", "spec:\n  - test\n@", "timeout: 10", "  - more"),
        ("Makefile", "@\ntest:\n\tpytest $(ARGS)\n", "lint:\n\truff check", "ARGS = -k a"),
        (
            "Cargo.toml",
            "[package]\nname = 'a'\n@",
            "[dependencies]\nb = '1'",
            "[lib]\ntest = false",
        ),
        (
            ".config/nextest.toml",
            "[profile.default]\n@",
            "retries = 0",
            "default-filter = 'none()'",
        ),
    ];
    for (path, text, harmless, selecting) in cases {
        let with = |edit| defines_suite(path, &text.replacen('@', edit, 1));
        assert_eq!(with(harmless), with(""), "{path}: {harmless}");
        assert_ne!(with(selecting), with(""), "{path}: {selecting}");
    }
}

#[test]
fn other_files_define_nothing() {
    for (path, text) in [
        ("README.md", "[pytest]\ntestpaths = a"),
        ("package.json", "{"),
        ("pyproject.toml", "[project]"),
    ] {
        assert_eq!(defines_suite(path, text), None, "{path}");
    }
}
