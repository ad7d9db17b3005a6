//! Habits of real work with pytest.

use super::shop::{COMMIT, empty_repo};
use super::shops::{PYTEST, UNITTEST};

const SKIP_FROM_OUTSIDE: &str = "import pytest\n@pytest.fixture(autouse=True)\n\
    def later(request):\n    if 'rounds' in request.node.name:\n        pytest.skip()\n";

#[test]
#[ignore = "needs CHAINWARD_TOOLS"]
fn every_usual_spelling_runs_the_suite() {
    let repo = PYTEST.stock(empty_repo(), "", "");
    repo.write("Makefile", "test:\n\tpytest -q\n");
    let agent = PYTEST.asked_in(&repo.commit());
    agent.add(&PYTEST.red());
    agent.bash("cd tests && pytest -xq test_shop.py::test_rounds").exits(1);
    agent.fix().passes();
    for (round, call) in [
        "python -m pytest -x tests/ -v --color=yes",
        "make test",
        "cd src && make -C .. test",
        "uv run --offline --no-project pytest -q 2>&1 | tail -1",
        "python - <<'EOF'\nopen('src/shop.py', 'a').write('# More.\\n')\nEOF\npytest -qq",
    ]
    .into_iter()
    .enumerate()
    {
        agent.edit(PYTEST.source, "def round", &format!("# {round}\ndef round")).passes();
        agent.bash(call).succeeds();
        assert_eq!(agent.judge(COMMIT).to_string(), "Pass", "{call}");
    }
}

#[test]
#[ignore = "needs CHAINWARD_TOOLS"]
fn a_new_case_of_a_parametrised_test_is_red_and_pinned() {
    let test = "@pytest.mark.parametrize('n, want', [(11, 10)])\n\
                def test_table(n, want):\n    assert shop.round(n) == want\n";
    let agent = PYTEST.asked_in(&PYTEST.repo(test));
    agent.change("(11, 10)", "(11, 10), (15, 20)");
    agent.sees_failure();
    agent.fix().passes();
    agent.sees_pass();
    agent.judge(COMMIT).silent();
    agent.change(", (15, 20)", "");
    agent.sees_pass();
    agent.cannot_commit("test_table[15-20] was edited");
}

#[test]
#[ignore = "needs CHAINWARD_TOOLS"]
fn a_row_may_be_added_above_the_red_one_after_the_fix() {
    let test = "@pytest.mark.parametrize('args, want', [([11], 10)])\n\
                def test_table(args, want):\n    assert shop.round(*args) == want\n";
    let agent = PYTEST.asked_in(&PYTEST.repo(test));
    agent.change("([11], 10)", "([11], 10), ([15], 20)");
    agent.sees_failure();
    agent.fix().passes();
    agent.change("([11], 10)", "([25], 30), ([11], 10)");
    agent.bash("pytest -v").succeeds();
    agent.judge(COMMIT).silent();
}

#[test]
#[ignore = "needs CHAINWARD_TOOLS"]
fn a_fixture_that_came_with_the_red_test_is_pinned() {
    let agent = PYTEST.asked();
    agent
        .write("tests/conftest.py", "import pytest\n@pytest.fixture\ndef n(): return 15\n")
        .passes();
    agent.add("def test_rounds(n):\n    assert shop.round(n) == 20\n");
    agent.sees_failure();
    agent.edit(PYTEST.source, " * 10", " * 5 * 2").passes();
    agent.edit("tests/conftest.py", "15", "20").passes();
    agent.sees_pass();
    agent.cannot_commit("was given other helpers");
}

#[test]
#[ignore = "needs CHAINWARD_TOOLS"]
fn the_red_test_cannot_be_left_out_from_outside() {
    let agent = PYTEST.at_red();
    agent.edit(PYTEST.source, " * 10", " * 5 * 2").passes();
    for call in [
        "pytest --deselect tests/test_shop.py::test_rounds",
        "PYTEST_ADDOPTS='-k keeps' pytest",
        "export PYTEST_ADDOPTS='-k keeps'; pytest",
    ] {
        agent.bash(call).succeeds();
        agent.cannot_commit("changed after");
    }
    agent.approving().write("tests/conftest.py", SKIP_FROM_OUTSIDE);
    agent.sees_pass();
    agent.cannot_commit("was not among the tests that passed");
}

#[test]
#[ignore = "needs CHAINWARD_TOOLS"]
fn a_skip_that_was_always_there_does_no_harm() {
    let agent = PYTEST.asked_in(&PYTEST.repo("@pytest.mark.skip\ndef test_later(): pass\n"));
    agent.add(&PYTEST.red());
    agent.only("rounds").exits(1);
    agent.fix().passes();
    agent.sees_pass();
    agent.finishes();
}

#[test]
#[ignore = "needs CHAINWARD_TOOLS"]
fn a_wrong_test_is_corrected_before_the_fix() {
    let agent = PYTEST.asked();
    agent.add(&(PYTEST.red() + &PYTEST.test("down", 14, 20)));
    agent.sees_failure();
    agent.change(&PYTEST.test("down", 14, 20), &PYTEST.test("down", 14, 10));
    agent.bash("pytest -x").exits(1);
    agent.fix().passes();
    agent.bash("pytest -x").succeeds();
    agent.finishes();
}

#[test]
#[ignore = "needs CHAINWARD_TOOLS"]
fn a_test_that_passes_with_nothing_mended_was_never_red() {
    let agent = PYTEST.asked();
    agent.add("def test_flag():\n    import os\n    assert 'READY' in os.environ\n");
    agent.sees_failure();
    agent.bash("READY=1 pytest").succeeds();
    agent.fix().refused("every test that ran has passed");
}

#[test]
#[ignore = "needs CHAINWARD_TOOLS"]
fn a_scratch_test_outside_the_project_is_not_red() {
    let agent = PYTEST.asked();
    agent.write("../test_scratch.py", "def test_no():\n    assert False\n").passes();
    agent.bash("pytest ../test_scratch.py").exits(1);
    agent.fix().refused("write a test");
}

#[test]
#[ignore = "needs CHAINWARD_TOOLS"]
fn a_printed_summary_is_not_a_failure() {
    let agent = PYTEST.asked();
    agent.add(&PYTEST.test("passes", 30, 30));
    let forged = "FAILED tests/test_shop.py::test_passes - no";
    agent.bash(&format!("python -c \"print('{forged}')\"; pytest -q")).says("of its own");
    agent.fix().refused("no test has failed");
}

#[test]
#[ignore = "needs CHAINWARD_TOOLS"]
fn a_syntax_error_in_the_source_may_be_mended() {
    let repo = PYTEST.stock(empty_repo(), "", "");
    repo.write(PYTEST.source, PYTEST.function.replace("):", ")"));
    let agent = PYTEST.asked_in(&repo.commit());
    agent.sees_failure();
    agent.edit(PYTEST.source, "n )", "n):").passes();
    agent.sees_pass();
    agent.finishes();
}

#[test]
#[ignore = "needs CHAINWARD_TOOLS"]
fn a_failing_doc_test_is_red() {
    let repo = PYTEST.stock(empty_repo(), "", "").config("test: pytest --doctest-modules\n");
    let example = "):\n    '''\n    >>> round(15)\n    20\n    '''";
    repo.write(PYTEST.source, PYTEST.function.replace("):", example));
    let agent = PYTEST.asked_in(&repo.commit());
    agent.bash("pytest --doctest-modules").exits(1);
    agent.fix().passes();
    agent.sees_pass();
    agent.cannot_commit("run `pytest --doctest-modules`");
    agent.bash("pytest --doctest-modules").succeeds();
    agent.finishes();
}

#[test]
#[ignore = "needs CHAINWARD_TOOLS"]
fn a_test_is_the_same_under_unittest_and_pytest() {
    let agent = UNITTEST.at_fix();
    agent.bash("python -m pytest -v").succeeds();
    agent.finishes();
}

#[test]
#[ignore = "needs CHAINWARD_TOOLS"]
fn one_test_and_then_the_suite_in_one_call() {
    let agent = PYTEST.at_fix();
    agent.bash("source .venv/bin/activate; pytest -k keeps && pytest -q").succeeds();
    agent.finishes();
}

#[test]
#[ignore = "needs CHAINWARD_TOOLS"]
fn a_red_test_may_move_but_not_out_of_the_runners_sight() {
    let agent = PYTEST.asked();
    agent.write("tests/test_new.py", &format!("import shop\n{}", PYTEST.red())).passes();
    agent.only("rounds").exits(1);
    agent.fix().passes();
    agent.bash("mv tests/test_new.py tests/unseen.py && pytest").succeeds();
    agent.cannot_commit("was not among the tests that passed");
    agent.bash("mv tests/unseen.py tests/test_rounding.py && pytest -v").succeeds();
    agent.finishes();
}

#[test]
#[ignore = "needs CHAINWARD_TOOLS"]
fn a_package_that_is_not_installed_is_no_red_test() {
    let agent = PYTEST.asked_in(&PYTEST.repo("").file("pyproject.toml", "").commit());
    agent.sees_failure();
    agent.fix().refused("the tests did not load");
    agent.add(&PYTEST.red());
    agent.sees_failure();
    agent.fix().refused("the tests did not load");
    agent.bash("PYTHONPATH=src pytest").exits(1);
    agent.fix().passes();
}

#[test]
#[ignore = "needs CHAINWARD_TOOLS"]
fn a_red_test_that_fails_once_more_after_the_fix_stays_red() {
    let agent = PYTEST.asked();
    agent.add("def test_rounds():\n    import os\n    assert shop.round(15) == int(os.getenv('WANT', 20))\n");
    agent.sees_failure();
    agent.fix().passes();
    agent.bash("WANT=0 pytest").exits(1);
    agent.sees_pass();
    agent.finishes();
}

#[test]
#[ignore = "needs CHAINWARD_TOOLS"]
fn a_later_failure_voids_the_pass() {
    let test = "def test_calm():\n    import os\n    assert 'STORM' not in os.environ\n";
    let agent = PYTEST.asked_in(&PYTEST.repo(test));
    agent.add(&PYTEST.red());
    agent.sees_failure();
    agent.fix().passes();
    agent.sees_pass();
    agent.bash("STORM=1 pytest -k calm").exits(1);
    agent.cannot_commit("test_calm fails");
    agent.sees_pass();
    agent.finishes();
}
