//! What the error messages of Python and JavaScript say went wrong.

use super::Cause;
use super::text::{between, cut, without_position};

pub(super) fn python(line: &str) -> Option<Cause> {
    let (kind, message) = cut(line, ": ").filter(|(kind, _)| !kind.contains(' '))?;
    let markers = [
        "cannot import name '",
        "No module named '",
        "has no attribute '",
        "unexpected keyword argument '",
        "name '",
    ];
    match kind {
        "SyntaxError" | "IndentationError" | "TabError" => Some(Cause::Syntax),
        "ModuleNotFoundError" if !message.contains('.') => between(message, "'", "'").map(package),
        "ImportError" | "ModuleNotFoundError" | "AttributeError" | "TypeError" | "NameError" => {
            markers.iter().find_map(|marker| between(message, marker, "'")).map(missing)
        }
        _ => None,
    }
}

pub(super) fn javascript(line: &str) -> Option<Cause> {
    const QUOTED: [(&str, &str); 10] = [
        ("does not provide an export named '", "'"),
        ("Named export '", "'"),
        ("Cannot find module '", "'"),
        ("Cannot find package '", "'"),
        ("Failed to resolve import \"", "\""),
        ("Failed to load url ", " "),
        ("has no exported member '", "'"),
        ("has no exported member named '", "'"),
        ("Cannot find name '", "'"),
        ("Property '", "' does not exist"),
    ];
    const SYNTAX: [&str; 6] = [
        "SyntaxError",
        "Parse failure",
        "Transform failed",
        "Failed to parse",
        "encountered an unexpected token",
        "error TS1",
    ];
    // A line of quoted source says nothing about the error.
    if line
        .trim_start_matches(|letter: char| {
            letter.is_ascii_digit() || letter == ' ' || letter == '>'
        })
        .starts_with('|')
    {
        return None;
    }
    let imports = ["Cannot find module '", "Cannot find package '"];
    let import = imports.iter().find_map(|start| between(line, start, "'"));
    if let Some(name) = import.filter(|name| !name.contains(['/', '\\'])) {
        return Some(package(name));
    }
    let called = [" is not a function", " is not a constructor"]
        .iter()
        .find_map(|ending| between(line, "TypeError: ", ending));
    let called = called.or_else(|| between(line, "ReferenceError: ", " is not defined"));
    // Compiled modules call `(0 , _cart.total)`.
    let called = called.and_then(|callee| callee.trim_end_matches(')').rsplit(['.', ' ']).next());
    let name = QUOTED.iter().find_map(|(start, end)| between(line, start, end)).or(called);
    name.map(missing)
        .or_else(|| SYNTAX.iter().any(|marker| line.contains(marker)).then_some(Cause::Syntax))
}

/// Both languages print the whole path of the file a few lines above the first syntax error.
pub(super) fn unparsed_file<'a>(lines: &[&'a str]) -> Option<&'a str> {
    let kinds = ["SyntaxError", "IndentationError", "TabError"];
    let at = lines.iter().position(|line| kinds.iter().any(|kind| line.contains(kind)))?;
    let near = lines[..=at].iter().rev().take(5);
    let mut words = near.flat_map(|line| line.split([' ', '"', '@'])).map(without_position);
    words.find(|word| word.trim_start_matches("file://").starts_with('/') && crate::is_source(word))
}

fn package(name: &str) -> Cause {
    Cause::MissingPackage(name.to_owned())
}

pub(super) fn missing(name: &str) -> Cause {
    Cause::MissingName(name.to_owned())
}
