use std::ops::Range;

use jsonc_parser::ast;
use jsonc_parser::common::Ranged;
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, CommentCollectionStrategy, ParseOptions, parse_to_ast};
use serde::Serialize;
use serde_json::Value;
use serde_json::ser::{PrettyFormatter, Serializer};

/// JSON with the place of each value, for edits that leave every other byte alone.
///
/// [`without`](Self::without) is the exact inverse of [`with`](Self::with).
pub(crate) struct JsonText<'a> {
    text: &'a str,
    root: ast::Value<'a>,
    commas: Vec<usize>,
}

impl<'a> JsonText<'a> {
    pub fn parse(text: &'a str, allow_comments: bool) -> Result<Self, String> {
        let options = ParseOptions {
            allow_comments,
            allow_loose_object_property_names: false,
            allow_trailing_commas: false,
            allow_missing_commas: false,
            allow_single_quoted_strings: false,
            allow_hexadecimal_numbers: false,
            allow_unary_plus_numbers: false,
            allow_bare_decimal_point_numbers: false,
            allow_non_finite_numbers: false,
            allow_extended_string_escapes: false,
        };
        let collect = CollectOptions { comments: CommentCollectionStrategy::Off, tokens: true };
        let parsed = parse_to_ast(text, &collect, &options).map_err(|error| error.to_string())?;
        let root = parsed.value.filter(|root| root.as_object().is_some());
        let commas =
            parsed.tokens.into_iter().flatten().filter(|token| token.token == Token::Comma);
        Ok(Self {
            text,
            root: root.ok_or("the settings must be a JSON object")?,
            commas: commas.map(|comma| comma.range.start).collect(),
        })
    }

    pub fn value(&self) -> Value {
        self.root.clone().into()
    }

    /// Where the value at a JSON pointer is written.
    pub fn span(&self, pointer: &str) -> Option<Range<usize>> {
        self.node(pointer).map(|node| node.start()..node.end())
    }

    /// The text with one more member at the end of an object, or with no key, of an array.
    pub fn with(&self, container: &str, key: Option<&str>, value: &Value) -> Option<String> {
        let node = self.node(container)?;
        let members = members(node);
        let close = node.end() - 1;
        let end = self.text[..close].trim_end().len();
        let label = key.map(|key| format!("{}: ", Value::from(key))).unwrap_or_default();

        let mut added = if !members.is_empty() && !self.text[node.start()..close].contains('\n') {
            format!(" {label}{value}")
        } else {
            let outer = self.indent_at(node.start());
            let inner = format!("{outer}{}", self.indent_unit());
            format!("\n{label}{}", self.pretty(value)?).replace('\n', &format!("\n{inner}"))
        };
        if members.is_empty() && !self.text[end..close].contains('\n') {
            added = format!("{added}\n{}", self.indent_at(node.start()));
        }
        let mut text = self.text.to_owned();
        text.insert_str(end, &added.replace('\n', super::draft::line_ending(self.text)));
        if let Some(last) = members.last() {
            text.insert(last.span.end, ',');
        }
        Some(text)
    }

    /// The text without the member at a JSON pointer.
    pub fn without(&self, pointer: &str) -> Option<String> {
        let (container, key) = pointer.rsplit_once('/')?;
        let members = members(self.node(container)?);
        let index = members.iter().rposition(|member| member.key == key)?;
        let Range { start, end } = members[index].span;
        // The space before the member goes with it, unless a line comment needs it as its end.
        let before = self.text[..start].trim_end();
        let next_line_follows = self.text[end..].trim_start_matches(',').starts_with(['\r', '\n']);
        let ends_comment = before.lines().last().is_some_and(|line| line.contains("//"))
            && self.text[before.len()..start].contains('\n');
        let start = if ends_comment && !next_line_follows { start } else { before.len() };
        let comma = if index + 1 < members.len() {
            self.commas.iter().find(|comma| **comma >= end)
        } else {
            self.commas.iter().rfind(|comma| **comma < start).filter(|_| index > 0)
        };
        let kept = self.text.char_indices();
        let kept = kept.filter(|(at, _)| !(start..end).contains(at) && Some(at) != comma);
        Some(kept.map(|(_, character)| character).collect())
    }

    /// Of two equal keys the last counts, as it does for the clients.
    fn node(&self, pointer: &str) -> Option<&ast::Value<'a>> {
        pointer.split('/').skip(1).try_fold(&self.root, |node, key| {
            members(node).into_iter().rfind(|member| member.key == key).map(|member| member.value)
        })
    }

    fn indent_at(&self, offset: usize) -> &str {
        let line = self.text[..offset].rsplit('\n').next().unwrap_or_default();
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    fn indent_unit(&self) -> &str {
        let first = members(&self.root).first().map(|member| self.indent_at(member.span.start));
        first.filter(|indent| !indent.is_empty()).unwrap_or("  ")
    }

    fn pretty(&self, value: &Value) -> Option<String> {
        let formatter = PrettyFormatter::with_indent(self.indent_unit().as_bytes());
        let mut serializer = Serializer::with_formatter(Vec::new(), formatter);
        value.serialize(&mut serializer).ok()?;
        String::from_utf8(serializer.into_inner()).ok()
    }
}

/// A property of an object, or an element of an array with its index as the key.
struct Member<'n, 'a> {
    key: String,
    span: Range<usize>,
    value: &'n ast::Value<'a>,
}

fn members<'n, 'a>(node: &'n ast::Value<'a>) -> Vec<Member<'n, 'a>> {
    let member =
        |key, start, value: &'n ast::Value<'a>| Member { key, span: start..value.end(), value };
    match node {
        ast::Value::Object(object) => (object.properties.iter())
            .map(|property| {
                member(property.name.as_str().to_owned(), property.start(), &property.value)
            })
            .collect(),
        ast::Value::Array(array) => (array.elements.iter().enumerate())
            .map(|(index, element)| member(index.to_string(), element.start(), element))
            .collect(),
        _ => Vec::new(),
    }
}
