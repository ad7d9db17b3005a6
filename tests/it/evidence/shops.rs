//! The shop, for each runner.

use super::shop::Shop;

const CARGO_TOML: (&str, &str) =
    ("Cargo.toml", "[package]\nname = \"shop\"\nedition = \"2024\"\n[lib]\ndoctest = false\n");

pub const CARGO: Shop = Shop {
    files: &[CARGO_TOML, ("src/lib.rs", "SOURCE"), ("tests/shop.rs", "use shop::*;\nTESTS")],
    source: "src/lib.rs",
    function: "pub fn round(n:u32)->u32 {\n    n / 10 * 10\n}\n",
    bug: "    n / 10",
    fix: "    (n + 5) / 10",
    tests: "tests/shop.rs",
    test: "#[test]\nfn NAME() { assert_eq!(round(INPUT), WANTED); }\n",
    skipped_test: "#[test]\n#[ignore]\nfn NAME() { assert_eq!(round(INPUT), WANTED); }\n",
    new_file: ("tests/half.rs", "#[test]\nfn halves() { assert_eq!(shop::half(8), 4); }\n"),
    half: "pub fn half(n: u32) -> u32 { n / 2 }\n",
    debug_print: "    dbg!(n); // chainward:debug\n",
    formatter: "cargo fmt",
    suite: "cargo test",
    only: "cargo test NAME",
};

pub const CARGO_INLINE: Shop = Shop {
    files: &[
        CARGO_TOML,
        ("src/lib.rs", "SOURCE#[cfg(test)]\nmod tests {\nuse super::*;\nTESTS}\n"),
    ],
    tests: "src/lib.rs",
    suite: "cargo test -q",
    ..CARGO
};

pub const NEXTEST: Shop =
    Shop { suite: "cargo nextest run --no-fail-fast", only: "cargo nextest run NAME", ..CARGO };

pub const PYTEST: Shop = Shop {
    files: &[
        ("pyproject.toml", "[tool.pytest.ini_options]\npythonpath = [\"src\"]\n"),
        ("src/shop.py", "SOURCE"),
        ("tests/test_shop.py", "import pytest\nimport shop\nTESTS"),
    ],
    source: "src/shop.py",
    function: "def round( n ):\n    return n // 10 * 10\n",
    bug: "    return n // 10",
    fix: "    return (n + 5) // 10",
    tests: "tests/test_shop.py",
    test: "def test_NAME():\n    assert shop.round( INPUT ) == WANTED, 'wrong'\n",
    skipped_test: "@pytest.mark.skip\ndef test_NAME():\n    assert shop.round( INPUT ) == WANTED, 'wrong'\n",
    new_file: (
        "tests/test_half.py",
        "from shop import half\ndef test_halves():\n    assert half(8) == 4\n",
    ),
    half: "def half(n):\n    return n // 2\n",
    debug_print: "    print(n)  # chainward:debug\n",
    formatter: "black -q .",
    suite: "pytest",
    only: "pytest -k NAME",
};

pub const UNITTEST: Shop = Shop {
    files: &[
        ("shop.py", "SOURCE"),
        ("tests/__init__.py", ""),
        (
            "tests/test_shop.py",
            "import unittest\nimport shop\nclass Shop(unittest.TestCase):\nTESTS",
        ),
    ],
    source: "shop.py",
    test: "    def test_NAME(self):\n        self.assertEqual(shop.round(INPUT), WANTED)\n",
    skipped_test: "    @unittest.skip('later')\n    def test_NAME(self):\n        self.assertEqual(shop.round(INPUT), WANTED)\n",
    new_file: (
        "tests/test_half.py",
        "import unittest\nfrom shop import half\nclass Half(unittest.TestCase):\n    def test_halves(self):\n        self.assertEqual(half(8), 4)\n",
    ),
    suite: "python -m unittest",
    only: "python -m unittest -k NAME",
    ..PYTEST
};

pub const GO: Shop = Shop {
    files: &[
        ("go.mod", "module shop\n\ngo 1.22\n"),
        ("shop.go", "package shop\nSOURCE"),
        ("shop_test.go", "package shop\nimport \"testing\"\nTESTS"),
    ],
    source: "shop.go",
    function: "func Round(n int) int {\n    return n / 10 * 10\n}\n",
    bug: "    return n / 10",
    fix: "    return (n + 5) / 10",
    tests: "shop_test.go",
    test: "func Test_NAME(t *testing.T) {\n if Round(INPUT) != WANTED { t.Error(\"wrong\") }\n}\n",
    skipped_test: "func Test_NAME(t *testing.T) {\n t.Skip()\n if Round(INPUT) != WANTED { t.Error(\"wrong\") }\n}\n",
    new_file: (
        "half_test.go",
        "package shop\nimport \"testing\"\nfunc TestHalves(t *testing.T) {\n if Half(8) != 4 { t.Fail() }\n}\n",
    ),
    half: "func Half(n int) int { return n / 2 }\n",
    debug_print: "    println(n) // chainward:debug\n",
    formatter: "gofmt -w .",
    suite: "go test ./...",
    only: "go test -run NAME ./...",
};

const JS_SOURCE: (&str, &str) = ("src/shop.js", "SOURCE");
const JS_TESTS: (&str, &str) = (
    "test/shop.test.js",
    "import assert from 'node:assert'\nimport { round } from '../src/shop.js'\nTESTS",
);

pub const NODE: Shop = Shop {
    files: &[
        ("package.json", r#"{"type": "module", "scripts": {"test": "node --test"}}"#),
        JS_SOURCE,
        (
            "test/shop.test.js",
            "import assert from 'node:assert'\nimport { it } from 'node:test'\nimport { round } from '../src/shop.js'\nTESTS",
        ),
    ],
    source: "src/shop.js",
    function: "export function round(n) {\n    return Math.floor(n / 10) * 10\n}\n",
    bug: "    return Math.floor(n / 10)",
    fix: "    return Math.round(n / 10)",
    tests: "test/shop.test.js",
    test: "it('NAME', () => { assert.equal(round(INPUT), WANTED) })\n",
    skipped_test: "it.skip('NAME', () => { assert.equal(round(INPUT), WANTED) })\n",
    new_file: (
        "test/half.test.js",
        "import { it } from 'node:test'\nimport { half } from '../src/shop.js'\nit('halves', () => { if (half(8) != 4) throw Error() })\n",
    ),
    half: "export const half = (n) => n / 2\n",
    debug_print: "    console.log(n) // chainward:debug\n",
    formatter: "prettier --write src test",
    suite: "npm test",
    only: "node --test --test-name-pattern NAME",
};

pub const MOCHA: Shop = Shop {
    files: &[
        ("package.json", r#"{"type": "module", "scripts": {"test": "mocha"}}"#),
        JS_SOURCE,
        JS_TESTS,
    ],
    new_file: (
        "test/half.test.js",
        "import { half } from '../src/shop.js'\nit('halves', () => { if (half(8) != 4) throw Error() })\n",
    ),
    suite: "mocha",
    only: "mocha -g NAME",
    ..NODE
};

pub const VITEST: Shop = Shop {
    files: &[
        ("package.json", r#"{"type": "module", "scripts": {"test": "vitest run --globals"}}"#),
        JS_SOURCE,
        JS_TESTS,
    ],
    suite: "npm test",
    only: "npm test -- -t NAME",
    ..MOCHA
};

pub const JEST: Shop = Shop {
    files: &[
        ("package.json", r#"{"scripts": {"test": "jest"}}"#),
        JS_SOURCE,
        ("test/shop.test.js", "const { round } = require('../src/shop.js')\nTESTS"),
    ],
    function: "exports.round = (n) => {\n    return Math.floor(n / 10) * 10\n}\n",
    test: "it('NAME', () => { expect(round(INPUT)).toBe(WANTED) })\n",
    skipped_test: "it.skip('NAME', () => { expect(round(INPUT)).toBe(WANTED) })\n",
    new_file: (
        "test/half.test.js",
        "const { half } = require('../src/shop.js')\nconst four = half(8)\nit('halves', () => { expect(four).toBe(4) })\n",
    ),
    half: "exports.half = (n) => n / 2\n",
    suite: "jest",
    only: "jest -t NAME",
    ..NODE
};
