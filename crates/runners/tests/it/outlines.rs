//! Finding tests in source text, and knowing them in output.

use chainward_runners::{Status, TestCase, TestResult, names_file, outline};

/// Skipped tests are expected with a leading `-`.
#[track_caller]
fn finds(path: &str, text: &str, expected: &[&str]) {
    let tests = outline(path, text).tests;
    let names: Vec<String> = tests
        .iter()
        .map(|test| format!("{}{}", if test.skipped { "-" } else { "" }, test.name))
        .collect();
    assert_eq!(names, expected);
}

#[test]
fn python() {
    let text = r#"
"""def test_in_a_string(): pass"""
@pytest.fixture
def test_data(): return 1
async def test_a(): reader.skip(1)
@pytest.mark.xfail(
    reason="later")
def test_b(): pass
class TestCart:
    def helper(self): pass
    def test_c(self):
        self.skipTest("later")
    class TestInner:
        def test_d(self): pass
@unittest.skip("later")
class Old(TestCase):
    def test_e(self): pass
def test_broken(:
    pass
def test_f(): pass
"#;
    let expected = [
        "test_a",
        "-test_b",
        "-TestCart::test_c",
        "TestCart::TestInner::test_d",
        "-Old::test_e",
        "test_broken",
        "test_f",
    ];
    finds("test_a.py", text, &expected);
    finds("test_a.py", "def test_a(): pass\npytestmark = [pytest.mark.skip]", &["-test_a"]);
}

#[test]
fn javascript() {
    let text = r#"
const pattern = /['(]/
describe("cart", () => {
  it('doesn\'t round', () => { pattern.test('a'); query.skip(1) })
  it.each<Row>([[1]])('adds %i', (n) => { render(<p>Don't {n}</p>) })
  for (const n of [1, 2]) test(`holds ${n} items`, () => {})
  describe.skip('old', function () { it('a', () => {}) })
  xit('b', () => {}); it('c'); it.todo('d')
  test('e', { skip: true }, () => {})
  test('f', (t) => { t.skip() })
})
"#;
    let expected = [
        "cart > doesn't round", "cart > adds %i", "cart > holds ${} items", "-cart > old > a",
        "-cart > b", "-cart > c", "-cart > d", "-cart > e", "-cart > f",
    ];
    finds("a.test.tsx", text, &expected);
    finds("a.test.js", "it('a', f)\ndescribe.only('b', () => { it('c', f) })", &["-a", "b > c"]);
}

#[test]
fn go() {
    let text = "package a\nfunc TestMain(m *testing.M) {}\nfunc Testify() {}\nfunc TestA(t *testing.T) { s := `}`; r.Skip(1) }\n\
                func TestB(t *testing.T) {\n\tt.Skip()\n}\nfunc (s *Suite) TestC() {}\n";
    finds("a_test.go", text, &["TestA", "-TestB", "TestC"]);
    finds("a_test.go", "//go:build ignore\n\npackage a\nfunc TestA(t *testing.T) {}", &["-TestA"]);
}

#[test]
fn rust() {
    let text = r##"
fn first<'a>(text: &'a str) -> char { /* /* } */ */ '}' }
#[cfg(test)]
mod tests {
    #[test] fn a() { let _ = r#"" }"#; }
    #[tokio::test(flavor = "multi_thread")] async fn b() {}
    #[test] #[ignore = "slow"] fn c() {}
    #[cfg(any())] mod off { #[test] fn d() {} }
    proptest! { #[test] fn e(n in 0..9) {} }
}
"##;
    finds("src/lib.rs", text, &["tests::a", "tests::b", "-tests::c", "-tests::off::d", "tests::e"]);
}

#[test]
fn other_languages() {
    let expected = ["CartTest::adds", "-CartTest::rounds"];
    finds(
        "CartTest.java",
        "package a; class CartTest { int n = 1; @Test void adds() {} @Test @Disabled(\"x\") void rounds() {} }",
        &expected,
    );
    finds(
        "CartTest.kt",
        "class CartTest {\n  val n = 1\n  @Test\n  fun `adds`() {}\n  @Ignore @Test fun rounds() = check(true)\n}",
        &expected,
    );
    finds(
        "CartTest.cs",
        "namespace A { class CartTest { [Fact] public void adds() {} [Fact(Skip = \"x\")] void rounds() {} } }",
        &expected,
    );
    let php = "<?php\nuse A;\nclass CartTest extends TestCase {\n/** @test */\nfunction adds(): void {}\n#[Test] function rounds() { $this->markTestSkipped(); } }";
    finds("CartTest.php", php, &expected);
    finds(
        "cart_spec.rb",
        "RSpec.describe Cart do\n  it 'adds' do\n    go\n  end\n  xit('rounds') { go }\nend\n",
        &["Cart > adds", "-Cart > rounds"],
    );
    finds(
        "cart_test.rb",
        "class CartTest < Minitest::Test\n  def test_a\n    skip\n  end\nend\n",
        &["-CartTest > test_a"],
    );
}

fn pair(name: &str, id: &str) -> (TestCase, TestResult) {
    let test = TestCase { name: name.to_owned(), fingerprint: 0, skipped: false };
    (test, TestResult { id: id.to_owned(), file: None, status: Status::Failed })
}

#[test]
fn a_test_is_known_by_each_runners_name_for_it() {
    for (name, same, other) in [
        (
            "Cart::test_a",
            "tests/test_x.py::Cart::test_a[a::b - c]",
            "tests/test_x.py::Cart::test_ab",
        ),
        ("test_a", "test_x.py::test_a", "test_x.py::Cart::test_a"),
        ("Cart::test_a", "tests.test_x.Cart.test_a", "tests.test_x.OldCart.test_a"),
        ("tests::a", "cart::tests::a::case_1", "cart::my_tests::a"),
        ("TestA", "TestA/half_up", "TestAB"),
        ("cart > adds", "cart > adds > subtest", "cart > adds more"),
        ("cart > adds %i to $name", "cart > adds 1 to 'a'", "cart > adds 1"),
        ("holds ${} items", "holds 2 items", "holds 2 things"),
    ] {
        let is = |id| {
            let (test, result) = pair(name, id);
            result.is(&test.name)
        };
        assert!(is(same) && !is(other), "{name}");
    }
}

#[test]
fn rust_modules_tell_tests_of_one_name_apart() {
    let (test, result) = pair("tests::a", "cart::tests::a");
    let files = ["src/cart.rs", "src/cart/mod.rs", "src/tax.rs", "src/lib.rs"];
    assert_eq!(files.map(|file| result.is_in(file, &test.name)), [true, true, false, false]);
}

#[test]
fn printed_files_name_paths() {
    let path = "api/tests/test_a.py";
    for printed in [
        "./test_a.py",
        "../tests/test_a.py",
        "tests.test_a",
        "file:///r/api/tests/test_a.py",
        r"C:\r\api\tests\test_a.py",
    ] {
        assert!(names_file(printed, path), "{printed}");
    }
    for printed in ["", "a.py", "other/test_a.py", "/r/web/tests/test_a.py", "tests"] {
        assert!(!names_file(printed, path), "{printed}");
    }
}
