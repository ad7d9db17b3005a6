//! Marks the tokens that a formatter may add, drop or move, so that fingerprints do not depend on them.

use std::ops::Range;

use super::language::Language::{self, Go, JavaScript, Python, Rust};
use super::token::{BLOCK, Kind, Tokens, Weight};

/// A bracket that is open at the present token.
#[derive(Clone, Copy)]
struct Frame {
    open: Option<usize>,
    /// Where the present statement starts.
    statement: usize,
    commas: usize,
}

pub(super) fn discount(tokens: &mut Tokens) {
    let language = tokens.language;
    let mut outer = Vec::new();
    let mut frame = Frame { open: None, statement: 0, commas: 0 };
    let mut imports_end = 0;
    for index in 0..tokens.len() {
        let weight = match tokens.at(index) {
            "," | "(" | ")" | "{" | "}" | ";" if index < imports_end && language != Python => {
                Weight::Ignored
            }
            _ if index < imports_end => Weight::Unordered,
            ";" if language != Python => Weight::Ignored,
            "," if is_optional_comma(tokens, index, frame) => Weight::Ignored,
            "|" if language == JavaScript
                && matches!(tokens.before(index), "=" | ":" | "(" | "<") =>
            {
                Weight::Ignored
            }
            "(" if is_optional_parenthesis(tokens, index, frame) => Weight::Ignored,
            "{" if is_optional_brace(tokens, index) => Weight::Ignored,
            "\"" if language == Python
                && index == frame.statement
                && tokens.at(index + 1) == ";" =>
            {
                Weight::Reflowed
            }
            _ if let Some(end) = sorted_import_end(tokens, index) => {
                imports_end = end;
                Weight::Ignored
            }
            _ => tokens[index].weight,
        };
        tokens.list[index].weight = weight;
        match tokens[index].kind {
            Kind::Open => {
                if weight == Weight::Ignored {
                    let close = tokens.inside(index).end;
                    let from = if is_jsx_space(tokens, index) { index } else { close };
                    tokens
                        .list
                        .iter_mut()
                        .take(close + 1)
                        .skip(from)
                        .for_each(|token| token.weight = weight);
                }
                outer.push(frame);
                frame = Frame { open: Some(index), statement: index + 1, commas: 0 };
            }
            Kind::Close => frame = outer.pop().unwrap_or(frame),
            _ => {}
        }
        match tokens.at(index) {
            "," => frame.commas += 1,
            ";" | BLOCK => (frame.statement, frame.commas) = (index + 1, 0),
            _ => {}
        }
    }
}

/// The end of the import that starts here, in the languages whose formatter sorts them.
fn sorted_import_end(tokens: &Tokens, index: usize) -> Option<usize> {
    match (tokens.language, tokens.at(index)) {
        (Go, "import") if tokens.at(index + 1) == "(" => Some(tokens.after(index + 1)),
        (Rust, "mod") if tokens.at(index + 2) == ";" => Some(index + 2),
        (Rust, "use") if tokens.at(index + 1) != "<" => {
            Some((index..tokens.len()).find(|&at| tokens.at(at) == ";").unwrap_or(tokens.len()))
        }
        (Rust, "pub") if matches!(tokens.at(index + 1), "use" | "mod") => {
            sorted_import_end(tokens, index + 1)
        }
        _ => None,
    }
}

fn is_optional_comma(tokens: &Tokens, index: usize, frame: Frame) -> bool {
    let language = tokens.language;
    let bracket = frame.open.map_or(BLOCK, |open| tokens.at(open));
    // Between match arms and the members of a type, formatters trade commas for braces and semicolons.
    if bracket == "{" && matches!(language, Rust | JavaScript) {
        return true;
    }
    let is_last = tokens.get(index + 1).is_some_and(|next| next.kind == Kind::Close)
        || matches!(
            (language, tokens.at(index + 1)),
            (Python, ";" | "=") | (Rust, "{" | ";") | (_, ">" | ">>")
        );
    let in_tuple =
        bracket == BLOCK || frame.open.is_some_and(|open| bracket == "(" && !is_call(tokens, open));
    let makes_tuple = language == Python
        && frame.commas == 0
        && in_tuple
        && tokens.before(frame.statement - frame.statement.min(1)) != "import";
    is_last && !makes_tuple
}

fn is_optional_brace(tokens: &Tokens, open: usize) -> bool {
    let inside = tokens.inside(open);
    let wraps_one_expression = || tokens.sibling(inside.start..inside.end - 1, &[";"]).is_none();
    is_jsx_space(tokens, open)
        || (tokens.language == Rust
            && matches!(tokens.before(open), "=>" | "|" | "||")
            && wraps_one_expression())
}

fn is_jsx_space(tokens: &Tokens, open: usize) -> bool {
    tokens.language == JavaScript
        && tokens.reads(open, &["{", "\"", "}"])
        && tokens[open + 1].text == " "
}

fn is_call(tokens: &Tokens, open: usize) -> bool {
    open > 0 && tokens[open - 1].ends_value()
}

/// Whether the expression means the same without this pair of parentheses.
fn is_optional_parenthesis(tokens: &Tokens, open: usize, frame: Frame) -> bool {
    let (language, inside) = (tokens.language, tokens.inside(open));
    if inside.is_empty() {
        return matches!(tokens.at(open.wrapping_sub(2)), "new" | "class");
    }
    if is_call(tokens, open) {
        return false;
    }
    let Some(inner) = loosest_operator(tokens, inside) else { return true };
    // Doubled parentheses have the neighbours of the outer pair.
    let doubled = (1..=open.min(8))
        .take_while(|&n| tokens.at(open - n) == "(" && tokens[open - n].weight == Weight::Ignored)
        .take_while(|&n| tokens.after(open - n) == tokens.after(open) + n)
        .count();
    let (before, after) = ((open - doubled).wrapping_sub(1), tokens.after(open) + doubled);
    let in_loop_header = language == Python && tokens.at(frame.statement) == "for";
    let binds =
        |index| precedence(tokens, index).filter(|_| !(in_loop_header && tokens.at(index) == "in"));
    let left = binds(before).filter(|&level| level > CONDITIONAL);
    let right = match tokens.at(after) {
        "." | "?." | "(" | "[" => Some(POSTFIX),
        "?" if language == Rust => Some(POSTFIX),
        _ => binds(after)
            .filter(|&level| level > CONDITIONAL || (level == CONDITIONAL && inner <= CONDITIONAL)),
    };
    if inner == COMMA {
        let in_statement = frame.open.is_none_or(|bracket| tokens.at(bracket) == BLOCK);
        let in_list = matches!(tokens.at(before), "assert" | ",") || tokens.at(after) == ",";
        return language == Python && in_statement && !in_list && left.is_none() && right.is_none();
    }
    if language != JavaScript {
        return left.is_none() && right.is_none();
    }
    let regroups = matches!(inner, OR | AND | PREFIX);
    left.is_none_or(|left| inner > left || (inner == left && regroups))
        && right.is_none_or(|right| inner >= right && inner > CONDITIONAL)
}

fn loosest_operator(tokens: &Tokens, range: Range<usize>) -> Option<u8> {
    if tokens.language == Language::JavaScript && tokens.at(range.start) == "<" {
        return None;
    }
    tokens.siblings(range).filter_map(|index| precedence(tokens, index)).min()
}

const COMMA: u8 = 0;
const CONDITIONAL: u8 = 2;
const OR: u8 = 3;
const AND: u8 = 4;
const PREFIX: u8 = 14;
const POSTFIX: u8 = 15;

/// In JavaScript's order, as only its formatter touches parentheses between operators.
fn precedence(tokens: &Tokens, index: usize) -> Option<u8> {
    Some(match tokens.at(index) {
        "," => COMMA,
        "=" | ":=" | "+=" | "-=" | "=>" | ":" | "lambda" | "yield" | "for" | "else" => 1,
        "?" | "if" => CONDITIONAL,
        "||" | "??" | "or" | ".." => OR,
        "&&" | "and" => AND,
        "+" | "-" if !is_call(tokens, index) => PREFIX,
        "|" => 5,
        "^" => 6,
        "&" => 7,
        "==" | "!=" | "===" | "!==" | "is" | "not" => 8,
        "<" | ">" | "<=" | ">=" | "in" | "instanceof" | "as" => 9,
        "<<" | ">>" | ">>>" => 10,
        "+" | "-" => 11,
        "*" | "/" | "//" | "%" | "@" => 12,
        "**" => 13,
        "!" | "~" | "await" | "typeof" | "void" => PREFIX,
        _ => return None,
    })
}
