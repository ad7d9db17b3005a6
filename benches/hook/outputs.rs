//! What test runners print, for any number of tests.

use std::fmt::Write;

/// A command, and its output for a number of tests.
pub struct Sample {
    pub name: &'static str,
    pub command: &'static str,
    pub exit_code: i32,
    print: fn(usize) -> String,
}

impl Sample {
    const fn passing(
        name: &'static str,
        command: &'static str,
        print: fn(usize) -> String,
    ) -> Self {
        Self { name, command, exit_code: 0, print }
    }

    /// An output of about this size.
    pub fn output(&self, bytes: usize) -> String {
        // Numbers get longer as they grow, so the first guess is too high.
        let scaled = |count: usize| count * bytes / (self.print)(count).len();
        (self.print)(scaled(scaled(1000)))
    }
}

pub const PYTEST: Sample = Sample::passing("pytest -v", "pytest -v", pytest);
pub const FAILURES: Sample =
    Sample { exit_code: 1, ..Sample::passing("pytest -v, all failing", "pytest -v", failures) };

pub const SAMPLES: [Sample; 15] = [
    PYTEST,
    Sample::passing("pytest -v, CRLF", "pytest -v", |count| pytest(count).replace('\n', "\r\n")),
    Sample::passing("pytest -v, in colour", "pytest -v", |count| {
        pytest(count).replace("PASSED [ 50%]", "\x1b[32mPASSED\x1b[0m\x1b[32m [ 50%]\x1b[0m")
    }),
    Sample::passing("pytest -s, mostly logs", "pytest -s", logs),
    FAILURES,
    Sample::passing("unittest -v", "python -m unittest -v", unittest),
    Sample::passing("cargo test", "cargo test", cargo),
    Sample::passing("cargo nextest", "cargo nextest run", nextest),
    Sample::passing("go test -v", "go test -v ./...", go),
    Sample::passing("go test -json", "go test -json ./...", go_json),
    Sample::passing("jest --verbose", "jest --verbose", jest),
    Sample::passing("vitest, in colour", "vitest run --reporter verbose", vitest),
    Sample::passing("node --test, TAP", "node --test", tap),
    Sample::passing("mocha", "mocha", mocha),
    Sample::passing("a script of unknown runner", "make test", cargo),
];

/// Tests in groups of a hundred. `test` is given the number of its group, and its own.
fn groups(count: usize, heading: fn(usize) -> String, test: fn(usize, usize) -> String) -> String {
    let part = |n| if n % 100 == 0 { heading(n / 100) } else { String::new() } + &test(n / 100, n);
    (0..count).map(part).collect()
}

fn each(count: usize, test: fn(usize, usize) -> String) -> String {
    groups(count, |_| String::new(), test)
}

fn pytest(count: usize) -> String {
    each(count, |_, n| format!("tests/test_app.py::test_total_of_basket[{n:06}] PASSED [ 50%]\n"))
        + &format!("======== {count} passed in 9.50s ========\n")
}

fn logs(count: usize) -> String {
    each(count, |group, n| {
        format!("2026-03-01 12:00:00,{group:03} INFO shop.db: query {n} took 3 ms\n")
    }) + "======== 12 passed in 9.50s ========\n"
}

fn failures(count: usize) -> String {
    let results = each(count, |_, n| {
        format!("tests/test_app.py::test_total_of_basket[{n:06}] FAILED [ 50%]\n")
    });
    let tracebacks = each(count, |_, n| {
        format!(
            "________ test_total_of_basket[{n:06}] ________\n\n    def test_total_of_basket(n):\n\
             >       assert total([n]) == n\nE       assert 0 == {n}\n\ntests/test_app.py:4: AssertionError\n"
        )
    });
    let list = each(count, |_, n| {
        format!("FAILED tests/test_app.py::test_total_of_basket[{n:06}] - assert 0 == {n}\n")
    });
    format!(
        "{results}==== FAILURES ====\n{tracebacks}==== short test summary info ====\n{list}\
         ======== {count} failed in 9.50s ========\n"
    )
}

fn unittest(count: usize) -> String {
    each(count, |group, n| {
        format!("test_total_{n} (tests.test_area{group}.Cart.test_total_{n}) ... ok\n")
    }) + &format!("\n{}\nRan {count} tests in 9.500s\n\nOK\n", "-".repeat(70))
}

fn cargo(count: usize) -> String {
    let results =
        each(count, |group, n| format!("test area{group}::tests::totals_basket_{n} ... ok\n"));
    format!(
        "running {count} tests\n{results}\ntest result: ok. {count} passed; 0 failed; 0 ignored; \
         0 measured; 0 filtered out; finished in 9.50s\n"
    )
}

fn nextest(count: usize) -> String {
    each(count, |group, n| {
        format!("        PASS [   0.007s] shop area{group}::tests::totals_basket_{n}\n")
    }) + &format!("     Summary [   9.500s] {count} tests run: {count} passed, 0 skipped\n")
}

fn go(count: usize) -> String {
    each(count, |group, n| {
        let name = format!("TestArea{group}/basket_{n}");
        format!("=== RUN   {name}\n    --- PASS: {name} (0.00s)\n")
    }) + "PASS\nok  \texample.com/shop\t9.500s\n"
}

fn go_json(count: usize) -> String {
    let head = r#"{"Time":"2026-03-01T12:00:00.548406957Z","Package":"example.com/shop","Action""#;
    go(count).split_inclusive('\n').fold(String::new(), |mut text, line| {
        writeln!(text, "{head}:\"output\",\"Output\":{line:?}}}\n{head}:\"run\"}}").unwrap();
        text
    })
}

fn jest(count: usize) -> String {
    let heading = |group| format!("\nPASS test/area{group}.test.js\n  cart\n");
    groups(count, heading, |_, n| format!("    ✓ totals a basket of {n} items (1 ms)\n"))
        + &format!("\nTest Suites: 9 passed, 9 total\nTests:       {count} passed, {count} total\n")
}

fn vitest(count: usize) -> String {
    each(count, |group, n| {
        format!(
            " \x1b[32m✓\x1b[39m test/area{group}.test.js\x1b[2m > \x1b[22mcart\x1b[2m > \x1b[22m\
             totals a basket of {n} items\x1b[32m 2\x1b[2mms\x1b[22m\x1b[39m\n"
        )
    }) + &format!("\n Test Files  9 passed (9)\n      Tests  {count} passed ({count})\n")
}

fn tap(count: usize) -> String {
    each(count, |_, n| {
        format!(
            "# Subtest: totals a basket of {n} items\nok {n} - totals a basket of {n} items\n  ---\n  \
             duration_ms: 0.51\n  type: 'test'\n  ...\n"
        )
    }) + &format!("1..{count}\n# tests {count}\n# pass {count}\n# fail 0\n# duration_ms 9500\n")
}

fn mocha(count: usize) -> String {
    let heading = |group| format!("\n  area {group}\n");
    groups(count, heading, |_, n| format!("    ✔ totals a basket of {n} items\n"))
        + &format!("\n\n  {count} passing (9s)\n\n")
}
