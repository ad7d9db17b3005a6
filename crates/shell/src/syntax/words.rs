//! The parser's words as our own.
//!
//! The parser says where each part of a word starts and ends; the text is then read from the source,
//! because the parser's own copy is unescaped only in part. For the same reason a substitution is
//! kept as text and parsed again when it runs.

use shuck_ast as ast;

use super::{Expansion, Part, Parts, parser};
use crate::{MAX_NESTING, Unknown};

/// Operators of `${name...}` whose result can be worked out, longest first.
const OPERATORS: [&str; 16] =
    ["[@]", "[*]", "[", ":-", ":=", ":?", "%%", "##", "//", "-", "=", "?", "%", "#", "/", ":"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Quoting {
    None,
    Double,
    Heredoc,
}

pub(super) fn slice(span: ast::Span, source: &str) -> &str {
    source.get(span.start.offset()..span.end.offset()).unwrap_or_default()
}

pub(super) fn word(word: &ast::Word, source: &str) -> Parts {
    let mut parts = Vec::new();
    lower(&word.parts, source, Quoting::None, 0, &mut parts);
    parts
}

/// Reads `written` as one word, whatever spaces it holds.
pub(super) fn text(written: &str, depth: usize) -> Parts {
    let mut parts = Vec::new();
    if depth > MAX_NESTING {
        parts.push(unknown(written, Unknown::TooDeep));
    } else if written.contains(['$', '`', '"', '\'', '\\', '(']) {
        lower(&parser::word(written).parts, written, Quoting::None, depth, &mut parts);
    } else if !written.is_empty() {
        parts.push(Part::Bare(written.to_owned()));
    }
    parts
}

/// A value that is not followed, such as arithmetic, with the commands that it runs.
pub(super) fn other(written: &str, depth: usize) -> Part {
    let kind = Expansion::Other(text(written, depth + 1));
    Part::Expansion { written: written.to_owned(), quoted: true, kind }
}

pub(super) fn heredoc(doc: &ast::Heredoc, source: &str) -> Parts {
    let mut body = slice(doc.body.span, source).to_owned();
    if doc.delimiter.strip_tabs {
        body = body.split_inclusive('\n').map(|line| line.trim_start_matches('\t')).collect();
    }
    if !doc.delimiter.expands_body || !body.contains(['$', '`', '\\']) {
        return vec![Part::Quoted(body)];
    }
    if doc.delimiter.strip_tabs {
        // With tabs gone the parser's positions are off, so it reads the stripped text afresh.
        let again = format!(": <<{0}\n{body}{0}\n", "END_OF_STRIPPED_TEXT");
        let parsed = parser::script(&again);
        let doc = parsed.file.body.first().and_then(|stmt| stmt.redirects.first()?.heredoc());
        return doc.map_or_else(|| vec![unreadable(&body)], |doc| heredoc(doc, &again));
    }
    let mut parts = Vec::new();
    for part in &doc.body.parts {
        let written = slice(part.span, source);
        match part.kind {
            ast::HeredocBodyPart::Literal(_) => literal(written, Quoting::Heredoc, &mut parts),
            ref kind => {
                let runs = matches!(kind, ast::HeredocBodyPart::CommandSubstitution { .. });
                parts.push(expansion(written, runs, Quoting::Heredoc, 0));
            }
        }
    }
    parts
}

fn lower(
    nodes: &[ast::WordPartNode],
    source: &str,
    quoting: Quoting,
    depth: usize,
    out: &mut Parts,
) {
    for node in nodes {
        let written = slice(node.span, source);
        match &node.kind {
            // The target of `2>&1` has no place in the source.
            ast::WordPart::Literal(text) if written.is_empty() && !text.is_source_backed() => {
                literal(text.as_str(source, node.span), quoting, out);
            }
            ast::WordPart::Literal(_) | ast::WordPart::ZshQualifiedGlob(_) => {
                literal(written, quoting, out);
            }
            ast::WordPart::SingleQuoted { value, dollar: true } if value.is_source_backed() => {
                out.push(Part::Quoted(value.slice(source).replace("\\\"", "\"")));
            }
            ast::WordPart::SingleQuoted { value, .. } => {
                out.push(Part::Quoted(value.slice(source).replace(parser::MASKED_QUOTE, "\"")));
            }
            ast::WordPart::DoubleQuoted { parts, .. } if parts.is_empty() => {
                out.push(Part::Quoted(String::new()));
            }
            // A continued line puts the parser's positions off, so it reads the joined text afresh.
            ast::WordPart::DoubleQuoted { .. } if written.contains("\\\n") => {
                out.extend(text(&written.replace("\\\n", ""), depth + 1));
            }
            ast::WordPart::DoubleQuoted { parts, .. } => {
                lower(parts, source, Quoting::Double, depth, out);
            }
            ast::WordPart::CommandSubstitution { .. }
            | ast::WordPart::ProcessSubstitution { .. } => {
                out.push(expansion(written, true, quoting, depth));
            }
            _ => out.push(expansion(written, false, quoting, depth)),
        }
    }
}

fn literal(written: &str, quoting: Quoting, out: &mut Parts) {
    let escapable = |c: char| match quoting {
        Quoting::None => true,
        Quoting::Double => "$`\"\\\n".contains(c),
        Quoting::Heredoc => "$`\\\n".contains(c),
    };
    let mut chars = written.chars().peekable();
    while let Some(c) = chars.next() {
        if c == '`' || c == '$' && chars.peek() == Some(&'(') {
            // A substitution that the parser took for text.
            return out.push(unreadable(written));
        }
        let escaped = if c == '\\' { chars.next_if(|&next| escapable(next)) } else { None };
        let quoted = escaped.is_some() || quoting != Quoting::None;
        match (out.last_mut(), escaped.unwrap_or(c)) {
            (_, '\n') if escaped.is_some() => {}
            (Some(Part::Quoted(text)), c) if quoted => text.push(c),
            (Some(Part::Bare(text)), c) if !quoted => text.push(c),
            (_, c) if quoted => out.push(Part::Quoted(c.into())),
            (_, c) => out.push(Part::Bare(c.into())),
        }
    }
    if written.is_empty() && quoting != Quoting::None {
        out.push(Part::Quoted(String::new()));
    }
}

fn expansion(written: &str, runs: bool, quoting: Quoting, depth: usize) -> Part {
    let inside = |open: &str, close: char| written.strip_prefix(open)?.strip_suffix(close);
    let kind = if let Some(script) = inside("`", '`') {
        Expansion::Command(unescape_backticks(script, quoting))
    } else if let Some(script) = inside("$(", ')').filter(|_| runs) {
        Expansion::Command(script.to_owned())
    } else if let Some(script) = inside("<(", ')').or_else(|| inside(">(", ')')) {
        Expansion::Process(script.to_owned())
    } else if runs {
        return unreadable(written);
    } else if let Some(body) = inside("${", '}') {
        parameter(body, depth)
    } else if let Some(arithmetic) = inside("$(", ')').or_else(|| inside("$[", ']')) {
        Expansion::Other(text(arithmetic, depth + 1))
    } else {
        parameter(written.trim_start_matches('$'), depth)
    };
    Part::Expansion { written: written.to_owned(), quoted: quoting != Quoting::None, kind }
}

fn parameter(body: &str, depth: usize) -> Expansion {
    let length = if body.starts_with(['@', '*']) {
        1
    } else {
        body.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(body.len())
    };
    let (name, rest) = body.split_at(length);
    let operator = OPERATORS.into_iter().find(|operator| rest.starts_with(operator));
    match operator.or(rest.is_empty().then_some("")) {
        Some(operator) if !name.is_empty() => {
            let operand = text(&rest[operator.len()..], depth + 1);
            Expansion::Variable { name: name.to_owned(), operator, operand }
        }
        _ => Expansion::Other(text(rest, depth + 1)),
    }
}

fn unescape_backticks(script: &str, quoting: Quoting) -> String {
    let escapable = |c: &char| "$`\\".contains(*c) || *c == '"' && quoting == Quoting::Double;
    let mut plain = String::with_capacity(script.len());
    let mut chars = script.chars().peekable();
    while let Some(c) = chars.next() {
        plain.push(if c == '\\' { chars.next_if(escapable).unwrap_or(c) } else { c });
    }
    plain
}

fn unreadable(written: &str) -> Part {
    unknown(written, Unknown::Syntax("a substitution cannot be read".to_owned()))
}

fn unknown(written: &str, why: Unknown) -> Part {
    Part::Expansion { written: written.to_owned(), quoted: true, kind: Expansion::Unknown(why) }
}
