//! Everything chainward knows about test runners, with no I/O.
//!
//! - [`detect`] and [`suite_for`] find a project's [`Suite`], reading it through [`Files`].
//! - [`recognise`] turns a command into an [`Invocation`], which says which tests it runs.
//! - [`read_output`] turns what a runner printed into a [`Report`], and [`read_wanted`] into a short one.
//! - [`outline`] finds each [`TestCase`] in source text, with a fingerprint that only a real edit changes.
//!
//! ```
//! use chainward_runners::{outline, read_output};
//!
//! let output = "FAILED tests/test_cart.py::test_rounds - assert 1 == 2\n1 failed, 3 passed in 0.02s\n";
//! let report = read_output(output, None).unwrap();
//! assert_eq!((report.passed, report.failed), (3, 1));
//!
//! let tests = outline("tests/test_cart.py", "def test_rounds():\n    assert total(1) == 2\n").tests;
//! assert!(report.tests[0].is(&tests[0].name));
//! ```

mod cargo_workspace;
mod command;
mod definition;
mod files;
mod outline;
mod output;
mod package_json;
mod path;
mod pytest_config;
mod recipes;
mod runner;
mod suite;

pub use command::{Invocation, Selection, recognise, recognise_line};
pub use definition::{defines_suite, may_define_suite};
pub use files::Files;
pub use outline::{
    Outline, TestCase, code_fingerprint, has_only_grown, is_source, names_file, outline,
    tests_naming,
};
pub use output::{
    Cause, LoadError, MOST_FAILURES, Report, Status, TestResult, Wanted, read_output, read_wanted,
};
pub use runner::Runner;
pub use suite::{Suite, detect, discover, suite_for};
