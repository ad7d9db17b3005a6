//! What changes a fingerprint, and what does not.

use chainward_runners::{code_fingerprint, has_only_grown, outline, tests_naming};

/// Makes each edit, a pair of old and new text, and compares the first test's fingerprint.
#[track_caller]
fn check(path: &str, text: &str, harmless: &[(&str, &str)], real: &[(&str, &str)]) {
    let fingerprint = |text: &str| outline(path, text).tests[0].fingerprint;
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(outline(path, &windows), outline(path, text));
    for edit @ (old, new) in harmless.iter().chain(real) {
        assert!(text.contains(old), "{old} is not in the text");
        assert_eq!(
            fingerprint(&text.replacen(old, new, 1)) == fingerprint(text),
            harmless.contains(edit),
            "{old} to {new}"
        );
    }
}

#[test]
fn python() {
    let text = "import shop\nRATE = 2\ndef price(): return RATE\n@fixture\ndef cart(): return [price(),]\n\
                def test_a(cart):\n    total = (1 + 2) * 3\n    if cart: go('a')\n    assert total == 9, 'no'\n# end\n";
    let harmless = [
        ("import shop", "import os\nimport shop"),
        ("# end", "def test_b(): pass\ndef total(): pass\nif __name__ == '__main__': main()"),
        ("if cart: go('a')", "if (cart):  # why\n        go(\n            u\"a\",\n        )"),
        ("total == 9, 'no'", "(\n total == 9\n), ('no')"),
    ];
    let real = [
        ("RATE = 2", "RATE = 3"),
        ("(1 + 2) * 3", "1 + 2 * 3"),
        ("if cart: go('a')\n    assert", "if cart:\n        go('a')\n        assert"),
        ("total == 9, 'no'", "(total == 9, 'no')"),
        ("def test_a", "@pytest.mark.slow\ndef test_a"),
        ("# end", "def test_a(): pass"),
        ("# end", "test_a = None"),
        ("# end", "def go(_): pass"),
        ("# end", "shop.total = lambda: 9"),
        ("# end", "@fixture(autouse=True)\ndef patch(): pass"),
    ];
    check("test_a.py", text, &harmless, &real);
    let text = "class A(TestCase):\n    def setUp(self): self.n = 1\n    def sum(self): return 2\n    def test_a(self): self.sum()\n# end";
    let harmless = [(
        "# end",
        "    def test_b(self): pass\nclass B(TestCase):\n    def sum(self): pass\n    def test_c(self): pass",
    )];
    check(
        "test_a.py",
        text,
        &harmless,
        &[("n = 1", "n = 2"), ("return 2", "return 3"), ("# end", "class A: pass")],
    );
}

#[test]
fn javascript() {
    let text = "const { total } = require('./a')\nconst rate = 1.50\ndescribe('a', () => {\n  beforeEach(() => reset())\n  \
                it('b', async t => { check({ 'k': rate }, a && b || (c + d) * 2, new Cart) })\n  // end\n})\n";
    let harmless = [
        ("{ total }", "{ total, tax }"),
        ("1.50", "1.5;"),
        ("async t =>", "async (t) =>"),
        ("{ 'k': rate }, a && b ||", "{ k: rate, }, (a && b) ||"),
        ("new Cart) }", "new Cart(),); }"),
        ("// end", "const other = 1\n it('c', () => other)"),
    ];
    let real = [
        ("1.50", "2"),
        ("reset()", "fake()"),
        ("(c + d)", "c + d"),
        ("a && b || (c + d) * 2", "a && (b || (c + d) * 2)"),
        ("// end", "vi.mock('./a')"),
    ];
    check("a.test.js", text, &harmless, &real);
}

#[test]
fn go() {
    let text = "package a\nimport \"testing\"\nconst (\n\twant = 2\n)\nfunc TestA(t *testing.T) { if (Total() != want) { t.Fail() } }\n// end";
    let harmless = [
        ("import \"testing\"", "import (\n\"fmt\"\n\"testing\"\n)"),
        ("(Total() != want)", "Total() != want"),
        ("// end", "func TestB(t *testing.T) {}"),
    ];
    check(
        "a_test.go",
        text,
        &harmless,
        &[("want = 2", "want = 1"), ("t.Fail()", ""), ("// end", "func TestMain(m *testing.M) {}")],
    );
}

const RUST: &str = "use b::{y, x};\nuse a::z;\npub fn total(n: u32) -> u32 { match n { 0 => 1, _ => (n + 1) * 2 } }\n";
const RUST_TESTS: &str = "#[cfg(test)]\nmod tests {\n use super::*;\n fn want() -> u32 { 2 }\n #[test]\n fn a() { assert_eq!(total(1), want()); }\n}\n";

#[test]
fn a_rust_test_does_not_depend_on_the_code_beside_it() {
    let real = [
        ("{ 2 }", "{ 3 }"),
        ("#[test]", "#[test] #[should_panic]"),
        ("use super::*;", "fn total(_: u32) -> u32 { 2 }"),
    ];
    check(
        "src/lib.rs",
        &[RUST, RUST_TESTS].concat(),
        &[("* 2", "* 3"), ("want());", "want(),)")],
        &real,
    );
    check("tests/api.rs", "fn want() -> u32 { 2 }\n#[test] fn a() { want(); }", &[], &[("2", "3")]);
}

#[test]
fn rust_code_does_not_depend_on_the_tests_beside_it() {
    let code = |text: &str| code_fingerprint("src/lib.rs", text);
    for tests in [
        RUST_TESTS,
        "#[cfg(test)] mod tests;",
        "#[cfg(all(test, unix))] use c::d;",
        "/// Why.\n#[test] fn a() {}",
    ] {
        assert_eq!(code(&[RUST, tests].concat()), code(RUST), "{tests}");
        assert_eq!(code(tests), code(""), "{tests}");
    }
    assert_eq!(code("#![cfg(test)]\nfn helper() {}"), code(""));
    assert_eq!(
        code(
            &RUST
                .replace("use b::{y, x};\nuse a::z;", "use a::z;\nuse b::{x, y};")
                .replace("1, _", "{ 1 } _")
        ),
        code(RUST)
    );
    for (old, new) in [
        ("(n + 1)", "n + 1"),
        ("{ match", "{ #[cfg(test)] return 2; match"),
        ("use a", "#[cfg(any(test, unix))] fn f() {} use a"),
    ] {
        assert_ne!(code(&RUST.replace(old, new)), code(RUST), "{new}");
    }
}

#[test]
fn a_function_named_like_a_test_is_code_in_a_source_file() {
    let code = |body| code_fingerprint("src/db.py", &format!("def test_connection(): {body}"));
    assert_ne!(code("return 1"), code("return 2"));
}

#[test]
fn support_is_the_helpers_and_not_the_imports() {
    assert_eq!(
        outline("conftest.py", "import os\nRATE = 1\n@fixture\ndef cart(): pass\n").support.len(),
        2
    );
}

/// Journals hold fingerprints, so a new release must compute the same ones.
#[test]
fn fingerprints_are_stable() {
    assert_eq!(
        outline("test_a.py", "def test_a():\n    assert total(1.5) == '2'\n").tests[0].fingerprint,
        4_325_441_065_137_331_371
    );
}

#[test]
fn a_test_may_grow_at_its_end() {
    let cases = [
        ("test_a.py", "def test_a():\n@1    assert f(1) == 2\n@2", "    assert f(2) == 3\n"),
        (
            "a.test.js",
            "it('a', { timeout: 5 }, () => {\n@1  eq(f(1), 2)\n@2});",
            "  eq(f(2), {})\n",
        ),
        ("a_test.go", "func TestA(t *testing.T) {\n@1\teq(t, 1)\n@2}", "\tif f() { t.Fail() }\n"),
        ("src/a.rs", "#[test]\nfn a() {\n@1    assert!(f(1));\n@2}", "    assert!(f(2));\n"),
    ];
    for (path, template, more) in cases {
        let text = |before: &str, after: &str| template.replace("@1", before).replace("@2", after);
        let case = &outline(path, &text("", "")).tests[0];
        let has_grown = |text: String| has_only_grown(path, &text, &case.name, case.fingerprint);
        assert!(has_grown(text("", &more.repeat(2))), "{path}");
        assert!(!has_grown(text(more, "")), "{path}");
        assert!(!has_grown(text("", more).replace('1', "7")), "{path}");
    }
}

#[test]
fn a_table_may_gain_rows_but_an_expected_list_may_not() {
    let cases = [
        (
            "test_a.py",
            "@pytest.mark.parametrize('n, m', [ROWS])\ndef test_a(n, m):\n    eq(n, [WANT])\n",
            "(#, 0), ",
        ),
        ("a.test.js", "it.each([ROWS])('a %s', (n) => { eq(n, [WANT]) });", "[#, 0], "),
        (
            "a_test.go",
            "func TestA(t *testing.T) {\n\tall := []struct{ n, m int }{ROWS}\n\teq(all, []int{WANT})\n}",
            "{#, 0}, ",
        ),
    ];
    for (path, template, row) in cases {
        let text = |rows: &str, want: &str| {
            let rows: String = rows.split(' ').map(|it| row.replace('#', it)).collect();
            template.replace("ROWS", &rows).replace("WANT", want)
        };
        let case = &outline(path, &text("1 2", "1")).tests[0];
        let has_grown =
            |rows, want| has_only_grown(path, &text(rows, want), &case.name, case.fingerprint);
        for rows in ["7 1 2", "1 7 8 2", "1 2 7"] {
            assert!(has_grown(rows, "1"), "{path}: {rows}");
        }
        for (rows, want) in [("1", "1"), ("1 7 8", "1"), ("1 2", "1, 2"), ("1 2 7", "2")] {
            assert!(!has_grown(rows, want), "{path}: {rows}, {want}");
        }
    }
}

#[test]
fn a_hoisted_function_is_no_growth() {
    let case = &outline("a.test.js", "it('a', () => { eq(f(), 2); });").tests[0];
    let text = "it('a', () => { eq(f(), 2); function f() { return 2; } });";
    assert!(!has_only_grown("a.test.js", text, "a", case.fingerprint));
}

#[test]
fn only_a_test_that_spells_a_name_names_it() {
    let text = "from shop import tax\ndef test_a(): tax()\ndef test_b(): taxes('tax')\n";
    assert_eq!(tests_naming("test_a.py", text, "tax"), ["test_a"]);
}
