//! Finding a project's test command.

use chainward_runners::{Suite, detect, discover, suite_for};

use crate::project::Project;

fn describe(suite: Option<Suite>) -> String {
    suite.map_or("none".to_owned(), |suite| {
        let place = if suite.dir.is_empty() { String::new() } else { format!("{}: ", suite.dir) };
        format!("{place}{}{}", suite.command, if suite.readable { "" } else { " (by exit code)" })
    })
}

#[track_caller]
fn detects(files: &[(&str, &str)], expected: &str) {
    assert_eq!(describe(detect(&Project(files), "")), expected);
}

#[test]
fn python() {
    detects(&[("pytest.ini", "")], "pytest");
    detects(&[("tests/test_a.py", "def test_a(): pass")], "pytest");
    detects(&[("pyproject.toml", "[tool.pytest.ini_options]"), ("uv.lock", "")], "uv run pytest");
    detects(&[("test_a.py", "class A(TestCase): pass")], "python3 -m unittest");
    detects(
        &[("tests/test_a.py", "class A(TestCase): pass")],
        "python3 -m unittest discover -s tests",
    );
    detects(&[("manage.py", "")], "python3 manage.py test");
    detects(
        &[("pyproject.toml", "[project]\nname = 'a'"), (".venv/lib/test_a.py", ""), ("a.py", "")],
        "none",
    );
}

#[test]
fn javascript() {
    let script = |line| format!(r#"{{"scripts": {{"test": "{line}"}}}}"#);
    detects(&[("package.json", &script("tsc && vitest run"))], "npm test");
    detects(
        &[("package.json", &format!("\u{feff}{}", script("jest"))), ("pnpm-lock.yaml", "")],
        "pnpm test",
    );
    detects(&[("package.json", &script("ava"))], "npm test (by exit code)");
    detects(&[("package.json", &script(r#"echo \"Error: no test specified\" && exit 1"#))], "none");
    detects(&[("package.json", r#"{"devDependencies": {"vitest": "4"}}"#)], "npx vitest run");
    detects(&[("package.json", "{}"), (".mocharc.yml", "")], "npx mocha");
    detects(&[("test/a.js", "require('node:test')")], "node --test");
}

#[test]
fn others() {
    detects(&[("Cargo.toml", "[package]")], "cargo test");
    detects(&[("Cargo.toml", "[workspace]\nmembers = ['a']")], "cargo test --workspace");
    detects(&[("go.mod", "")], "go test ./...");
    detects(&[("pom.xml", "")], "mvn test (by exit code)");
    detects(&[("gradlew", ""), ("build.gradle", "")], "./gradlew test (by exit code)");
    detects(&[("Shop.sln", "")], "dotnet test (by exit code)");
    detects(&[("Gemfile", ""), ("spec/a_spec.rb", "")], "bundle exec rspec (by exit code)");
    detects(&[("phpunit.xml", "")], "vendor/bin/phpunit (by exit code)");
    detects(&[("Makefile", "test:\n\t./check.sh\n")], "make test (by exit code)");
    detects(&[("Makefile", "test:\n\tcd py && pytest\n")], "make test");
    detects(&[("Makefile", "all:\n\tcc a.c\n"), ("README.md", "")], "none");
}

#[test]
fn a_file_belongs_to_the_nearest_package_with_a_suite_in_its_language() {
    let project = Project(&[
        ("package.json", r#"{"scripts": {"test": "vitest"}}"#),
        ("pytest.ini", ""),
        ("packages/api/package.json", r#"{"scripts": {"test": "jest"}}"#),
        ("packages/ui/package.json", "{}"),
        ("services/tax/go.mod", ""),
    ]);
    for (file, expected) in [
        ("packages/api/src/a.ts", "packages/api: npm test"),
        ("packages/ui/src/a.ts", "npm test"),
        ("packages/api/tool.py", "pytest"),
        ("services/tax/rates.sql", "services/tax: go test ./..."),
    ] {
        assert_eq!(describe(suite_for(&project, file)), expected, "{file}");
    }
}

#[test]
fn with_no_suite_at_the_root_the_packages_are_found() {
    let project = Project(&[
        ("services/api/go.mod", ""),
        ("services/api/tools/go.mod", ""),
        ("web/Cargo.toml", ""),
        ("node_modules/other/go.mod", ""),
    ]);
    let dirs: Vec<_> = discover(&project).into_iter().map(|suite| suite.dir).collect();
    assert_eq!(dirs, ["web", "services/api"]);
}
