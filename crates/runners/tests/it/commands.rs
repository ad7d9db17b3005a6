//! Which commands run tests, and which of them run the whole suite.

use chainward_runners::{Invocation, recognise, recognise_line};

use crate::project::Project;

const PYTHON: Project = Project(&[
    (
        "Makefile",
        "PY ?= python3\nARGS =\n\ncheck: lint test\nlint:\n\truff check\ntest: ## All\n\t@$(PY) -m pytest \\\n\t  -q $(ARGS)\n",
    ),
    ("justfile", "test *args:\n    uv run pytest {{args}}\n"),
    ("manage.py", ""),
    ("src/shop.py", ""),
    ("tests/test_cart.py", ""),
    ("tests/unit/test_tax.py", ""),
]);

const NODE: Project = Project(&[
    (
        "package.json",
        r#"{"workspaces": ["packages/*"], "scripts": {"test": "npm run test:unit && npm run test:api", "loop": "npm run loop",
            "test:unit": "cross-env CI=1 vitest run src", "test:api": "c8 --reporter text mocha 'test/**/*.js'",
            "test:fake": "echo 1 passed", "test:odd": "ava", "build": "tsc"}}"#,
    ),
    ("src/cart.test.ts", ""),
    ("test/api.js", ""),
    ("test/deep/tax.js", ""),
    (
        "packages/web/package.json",
        r#"{"name": "@shop/web", "scripts": {"test": "jest --coverage"}}"#,
    ),
    ("packages/web/src/a.test.js", ""),
    ("packages/web/src/b.test.js", ""),
]);

const RUST: Project = Project(&[
    ("Cargo.toml", "[package]\nname = 'shop'\n[workspace]\nmembers = ['crates/*']"),
    ("crates/tax/Cargo.toml", "[package]\nname = 'shop-tax'"),
    ("crates/tax/src/lib.rs", ""),
]);

const GO: Project = Project(&[
    ("go.mod", "module example.com/shop\n"),
    ("a_test.go", ""),
    ("tax/b_test.go", ""),
    ("tools/go.mod", ""),
]);

fn describe(invocation: Option<Invocation>) -> String {
    let Some(Invocation { runner, dir, selection, .. }) = invocation else {
        return "none".to_owned();
    };
    let runner = runner.map_or("?".to_owned(), |runner| format!("{runner:?}"));
    let parts =
        [("in", dir), ("of", selection.paths.join(", ")), ("with", selection.filters.join(", "))];
    parts
        .iter()
        .filter(|(_, text)| !text.is_empty())
        .fold(runner, |all, (word, text)| format!("{all} {word} {text}"))
}

#[track_caller]
fn reads(project: &Project, cases: &[(&str, &str)]) {
    for (line, expected) in cases {
        assert_eq!(describe(recognise_line(project, "", line)), *expected, "{line}");
    }
}

#[track_caller]
fn covers(project: &Project, suite: &str, whole: &[&str], partial: &[&str]) {
    let parse = |line: &str| {
        recognise_line(project, "", line).unwrap_or_else(|| panic!("{line} is no test command"))
    };
    for line in whole.iter().chain(partial) {
        assert_eq!(
            parse(line).covers(project, &parse(suite)),
            whole.contains(line),
            "{line} for {suite}"
        );
    }
}

#[test]
fn python() {
    reads(
        &PYTHON,
        &[
            ("pytest -xvv --tb short -p no:cacheprovider --cov src --new-option value", "Pytest"),
            ("python3.12 -B -m pytest -qk adds", "Pytest with -k adds"),
            ("coverage run --source src -m pytest --last-failed", "Pytest with --lf"),
            (
                ".venv/bin/pytest ./tests/test_cart.py::test_a",
                "Pytest of tests/test_cart.py with ::test_a",
            ),
            ("pytest /home/a/shop/tests/unit", "Pytest of tests/unit"),
            ("pytest -o python_files=none.py -o log_cli=1", "Pytest with -o python_files=none.py"),
            (
                "python -m unittest tests.test_cart.Cart",
                "Unittest of tests/test_cart.py with ::Cart",
            ),
            ("python -m unittest discover -v -s tests -p 'test_*.py'", "Unittest of tests"),
            ("python tests/test_cart.py", "Unittest of tests/test_cart.py"),
            ("python manage.py test -v 2", "Unittest"),
            ("make check", "Pytest"),
            ("make test ARGS=-kadds", "Pytest with -k adds"),
            ("just test -m fast", "Pytest with -m fast"),
        ],
    );
    for line in [
        "pytest --co", "python src/shop.py", "echo pytest", "uv pip install pytest", "make lint",
        "make -n test",
    ] {
        reads(&PYTHON, &[(line, "none")]);
    }
    let env = [("PYTEST_ADDOPTS".to_owned(), "-q --deselect=a".to_owned())];
    assert_eq!(
        describe(recognise(&PYTHON, "tests", "pytest", &[], &env)),
        "Pytest in tests with --deselect a"
    );
    covers(
        &PYTHON,
        "uv run pytest -q",
        &[
            "pytest",
            "pytest tests/",
            "pytest tests/unit tests/test_cart.py",
            "cd tests && pytest",
            "make test",
        ],
        &[
            "pytest tests/unit", "pytest -k a", "pytest src", "cd src && pytest",
            "python -m unittest",
        ],
    );
    covers(
        &PYTHON,
        "pytest -m 'not slow'",
        &["pytest", "pytest -m 'not slow' -x"],
        &["pytest -m slow"],
    );
    covers(&PYTHON, "python -m unittest discover -s tests", &["pytest", "python -m unittest"], &[]);
}

#[test]
fn testpaths_say_where_the_suite_is() {
    let project = Project(&[
        ("tox.ini", "[pytest]\ntestpaths =\n  tests\n"),
        ("tests/test_a.py", ""),
        ("old/test_b.py", ""),
    ]);
    covers(&project, "pytest", &["pytest tests"], &["pytest old"]);
}

#[test]
fn javascript() {
    reads(
        &NODE,
        &[
            ("npm run test:unit -- -t adds", "Vitest of src with -t adds"),
            ("npm test", "? of src, test/**/*.js"),
            ("npm -w @shop/web test", "Jest in packages/web"),
            ("npm test --prefix packages/web -- cart", "Jest in packages/web with cart"),
            ("pnpm --filter web test --testNamePattern=a", "Jest in packages/web with -t a"),
            ("yarn workspace @shop/web test", "Jest in packages/web"),
            ("yarn vitest --reporter verbose", "Vitest"),
            ("node --test --test-name-pattern a", "NodeTest with --test-name-pattern a"),
            ("node node_modules/jest/bin/jest.js", "Jest"),
            ("npm run test:odd", "?"),
        ],
    );
    for line in [
        "npm run build", "npm run loop", "npm run test:fake", "npm install jest", "vitest list",
        "node a.js",
    ] {
        reads(&NODE, &[(line, "none")]);
    }
    covers(
        &NODE,
        "npm test",
        &["yarn test", "npx vitest run && npx mocha --recursive"],
        &["npx vitest run", "vitest && mocha"],
    );
    covers(
        &NODE,
        "cd packages/web && npm test",
        &["npm test --workspaces", "cd packages/web && npx jest src --bail"],
        &["jest packages/web/src/a.test.js", "npm run test:unit"],
    );
    covers(
        &NODE,
        "npm run test:odd",
        &["pnpm test:odd"],
        &["npm run test:odd -- one", "npx vitest"],
    );
}

#[test]
fn rust() {
    reads(
        &RUST,
        &[
            ("cargo +stable test -q --no-fail-fast -- --nocapture --test-threads 1", "Cargo"),
            ("cargo t -p shop-tax --lib rounds", "Cargo of crates/tax with --lib, rounds"),
            ("cargo test -- --skip slow", "Cargo with --skip slow"),
            ("cargo nextest run -E 'test(a)'", "Nextest with -E test(a)"),
            ("cd crates/tax/src && cargo test", "Cargo in crates/tax"),
            ("cargo test --no-run", "none"),
            ("cargo build --tests", "none"),
        ],
    );
    covers(
        &RUST,
        "cd crates/tax && cargo test",
        &[
            "cargo test --workspace",
            "cargo nextest run -p shop-tax",
            "cargo test --manifest-path crates/tax/Cargo.toml",
        ],
        &["cargo test", "cargo test --workspace --exclude shop-tax", "cargo test --all rounds"],
    );
    covers(&RUST, "cargo test --workspace", &["cargo test -p shop -p shop-tax"], &["cargo test"]);
    covers(&RUST, "cargo test -F fast", &["cargo test --all-features"], &["cargo test"]);
}

#[test]
fn go() {
    reads(
        &GO,
        &[
            ("go test -race -count=1 -timeout 5s -benchmem ./...", "Go"),
            ("go test", "Go with . without /..."),
            ("go test example.com/shop/tax -run Rate", "Go of tax with -run Rate"),
            ("GOFLAGS=-short go -C tax test", "Go in tax of tax with -short"),
            ("go vet ./...", "none"),
        ],
    );
    covers(
        &GO,
        "go test ./...",
        &["go test -v ./...", "go test . ./tax"],
        &["go test", "go test ./tax/...", "go test -short ./..."],
    );
    covers(&GO, "cd tools && go test ./...", &[], &["go test ./..."]);
}

#[test]
fn a_runner_that_we_cannot_read_covers_only_itself() {
    covers(
        &Project(&[]),
        "./mvnw test",
        &["mvn -q clean test"],
        &["mvn test -Dtest=A", "gradle test", "pytest"],
    );
}
