//! Output captured from the real runners by `tests/fixtures/capture`.

use std::fmt::Write;

use chainward_runners::{
    MOST_FAILURES, Report, Runner, Status, TestResult, Wanted, read_output, read_wanted,
};

pub const FIXTURES: [(Runner, &str); 9] = [
    (Runner::Pytest, include_str!("../fixtures/pytest.txt")),
    (Runner::Unittest, include_str!("../fixtures/unittest.txt")),
    (Runner::Cargo, include_str!("../fixtures/cargo.txt")),
    (Runner::Nextest, include_str!("../fixtures/nextest.txt")),
    (Runner::Go, include_str!("../fixtures/go.txt")),
    (Runner::Vitest, include_str!("../fixtures/vitest.txt")),
    (Runner::Jest, include_str!("../fixtures/jest.txt")),
    (Runner::NodeTest, include_str!("../fixtures/node.txt")),
    (Runner::Mocha, include_str!("../fixtures/mocha.txt")),
];

/// Each run's runner, heading and output.
pub fn runs() -> impl Iterator<Item = (Runner, &'static str, &'static str)> {
    FIXTURES.into_iter().flat_map(|(runner, text)| {
        text.split("@@ ").filter_map(move |run| {
            run.split_once('\n').map(|(heading, output)| (runner, heading, output))
        })
    })
}

fn describe(report: Option<Report>) -> String {
    let Some(Report {
        passed, failed, skipped, deselected, stopped_early, mut tests, errors, ..
    }) = report
    else {
        return "  no summary\n".to_owned();
    };
    let early = if stopped_early { ", stopped early" } else { "" };
    let mut text = format!(
        "  {passed} passed, {failed} failed, {skipped} skipped, {deselected} deselected{early}\n"
    );
    let place = |file: Option<String>| file.map(|file| format!(" in {file}")).unwrap_or_default();
    tests.sort_by(|a, b| a.id.cmp(&b.id));
    for test in tests {
        writeln!(text, "  {:?} {}{}", test.status, test.id, place(test.file)).unwrap();
    }
    for error in errors {
        writeln!(text, "  {:?}{}", error.cause, place(error.file)).unwrap();
    }
    text
}

#[test]
fn every_captured_run_is_read() {
    let reports = runs().map(|(runner, heading, output)| {
        [heading, &describe(read_output(output, Some(runner)))].join("\n")
    });
    insta::assert_snapshot!(reports.collect::<String>());
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    for (runner, heading, output) in runs() {
        let saved = format!("\u{feff}{}", output.replace('\n', "\r\n"));
        assert_eq!(
            read_output(&saved, Some(runner)),
            read_output(output, Some(runner)),
            "{heading}"
        );
    }
}

#[test]
fn colours_go_as_they_do_in_a_terminal() {
    for (runner, heading, output) in runs() {
        let plain = anstream::adapter::strip_str(output).to_string();
        assert_eq!(
            read_output(output, Some(runner)),
            read_output(&plain, Some(runner)),
            "{heading}"
        );
    }
    for ok in [
        "\x1b[1;38:5:2mok\x1b[0m\x1b[K",
        "\x1b[32mok\x1b(B\x1b[m",
        "\x1b[32mok\x1b[m\x0f",
        "\x1b]8;;file:///é\x1b\\ok\x1b]8;;\x07",
        "\x1b[?25l\x1b7ok\x1b]0;cut short",
    ] {
        let output = format!("test adds ... {ok}\ntest result: {ok}\x1b[m. 1 passed");
        assert_eq!(
            describe(read_output(&output, None)).lines().nth(1),
            Some("  Passed adds"),
            "{ok:?}"
        );
    }
}

#[test]
fn a_short_report_names_the_failures_and_what_is_wanted() {
    for (runner, heading, output) in runs() {
        let Some(whole) = read_output(output, Some(runner)) else { continue };
        let failures = whole.named(Status::Failed).cloned().collect();
        let short = read_wanted(output, Some(runner), &Wanted::default());
        assert_eq!(short, Some(Report { tests: failures, ..whole.clone() }), "{heading}");
        for test in &whole.tests {
            let mut wanted = Wanted::default();
            wanted.add_result(test);
            let short = read_wanted(output, Some(runner), &wanted).unwrap();
            assert!(short.tests.contains(test), "{heading}: {test:?}");
        }
    }
}

fn ids(output: &str, wanted: &Wanted) -> Vec<String> {
    read_wanted(output, None, wanted).unwrap().tests.into_iter().map(|test| test.id).collect()
}

#[test]
fn a_wanted_test_is_known_from_another_folder_runner_or_row() {
    let mut wanted = Wanted::default();
    for id in ["api/t.py::Cart::test_a", "api/t.py::test_b[row1-5]"] {
        let file = Some("api/t.py".to_owned());
        wanted.add_result(&TestResult { id: id.to_owned(), file, status: Status::Failed });
    }
    let pytest = ["Cart::test_a", "test_a", "test_b[row0-4]", "test_b[row2-5]", "test_b[row3-5]"];
    let pytest = pytest.map(|id| format!("t.py::{id} PASSED\n")).concat() + "5 passed in 1s";
    assert_eq!(ids(&pytest, &wanted), ["t.py::Cart::test_a", "t.py::test_b[row2-5]"]);
    let unittest =
        "test_a (t.Cart.test_a) ... ok\ntest_b (t.Cart.test_b) ... ok\nFAILED (errors=1)";
    assert_eq!(ids(unittest, &wanted), ["t.Cart.test_a"]);
}

#[test]
fn a_test_is_wanted_by_its_name_in_source() {
    let mut wanted = Wanted::default();
    for name in ["tests::adds", "cart > holds %d items"] {
        wanted.add_name(name);
    }
    let cargo =
        "test cart::tests::adds ... ignored\ntest tests::adds_up ... ok\ntest result: ok. 1 passed";
    assert_eq!(ids(cargo, &wanted), ["cart::tests::adds"]);
    let mocha = "  cart\n    ✔ holds 3 items\n    ✔ holds nothing\n\n  2 passing (1ms)";
    assert_eq!(ids(mocha, &wanted), ["cart > holds 3 items"]);
}

#[test]
fn failures_beyond_the_limits_are_counted_and_not_named() {
    let read = |count: usize, case: &str| {
        let lines: Vec<_> =
            (0..count).map(|n| format!("FAILED t.py::test[{n:04}{case}]\n")).collect();
        let output = lines.concat().repeat(2) + "1 passed in 1s";
        let report = read_wanted(&output, None, &Wanted::default()).unwrap();
        (report.tests.len(), report.failed)
    };
    assert_eq!(read(MOST_FAILURES, ""), (1000, 1000));
    assert_eq!(read(MOST_FAILURES + 1, ""), (1000, 1001));
    assert_eq!(read(30, &"x".repeat(10_000)), (26, 27));
}

#[test]
fn the_runner_need_not_be_known() {
    for (runner, heading, output) in runs() {
        let [known, unknown] =
            [Some(runner), None].map(|expected| describe(read_output(output, expected)));
        assert_eq!(unknown, known, "{heading}");
    }
}

/// The failing test of each `mixed` project prints a passing summary.
#[test]
fn no_tail_of_a_failing_run_reads_as_a_pass() {
    let fails = |report: &Report| report.failed > 0 || !report.errors.is_empty();
    for (runner, heading, output) in runs().filter(|(runner, _, output)| {
        read_output(output, Some(*runner)).as_ref().is_some_and(fails)
    }) {
        let lines: Vec<&str> = output.lines().collect();
        // Python writes buffered prints after unittest's last line, and a tail of those alone holds nothing of its own.
        let end = lines
            .iter()
            .position(|line| line.starts_with("FAILED ("))
            .map_or(lines.len(), |last| last + 1);
        for start in 0..end {
            let tail = lines[start..].join("\n");
            let report = read_output(&tail, Some(runner));
            assert!(
                report.is_none_or(|report| fails(&report) || report.passed == 0),
                "{heading}\n{tail}"
            );
        }
    }
}

#[test]
fn the_summaries_of_several_runners_add_up() {
    let output = |wanted| runs().find(|(_, heading, _)| *heading == wanted).unwrap().2;
    let report = read_output(
        &[output("mixed: pytest -q -k adds"), output("mixed: go test ./...")].concat(),
        None,
    )
    .unwrap();
    assert_eq!((report.passed, report.failed), (2, 1));
    assert_eq!(
        report.named(Status::Failed).map(|test| &test.id).collect::<Vec<_>>(),
        ["TestRounds/half_up"]
    );
}

#[test]
fn a_syntax_error_in_a_script_has_a_place() {
    let places = runs().filter(|(_, heading, _)| heading.starts_with("syntax:"));
    let places =
        places.filter_map(|(runner, _, output)| read_output(output, Some(runner))?.unparsed);
    let expected = [
        "/shop/tests/test_shop.py",
        "/shop/tests/test_shop.py",
        "/shop/test/shop.test.cjs",
        "file:///shop/test/shop.test.mjs",
        "file:///shop/test/shop.test.mjs",
        "/shop/test/shop.test.mjs",
    ];
    assert_eq!(places.collect::<Vec<_>>(), expected);
}

#[test]
fn other_text_has_no_summary() {
    for text in [
        "",
        "1 failed",
        "all tests passed",
        "OK",
        "FAIL",
        "ok",
        "bash: pytest: command not found",
        "2 files in 3s",
    ] {
        assert_eq!(read_output(text, None), None, "{text}");
    }
}
