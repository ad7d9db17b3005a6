//! Finds a project's test runner and reads its output.
