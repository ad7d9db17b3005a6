use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use chainward_engine::{Problem, Severity, Source};
use granit_parser::{Event, Marker, Options, Parser, ScalarStyle, ScanError, Span, StrInput};

use super::node::{File, Node, Value};
use crate::debris;
use crate::inputs::SIZE_LIMIT;
use crate::report::Report;

const DEPTH_LIMIT: usize = 48;

/// What a node weighs beside its text, so that aliases can add about 100,000 nodes at most.
const NODE_WEIGHT: usize = 40;

/// Reads one document. After a syntax error, which is reported, there is no tree.
pub(crate) fn parse(name: &str, text: &str, report: &Report) -> Option<Node> {
    parse_with(Severity::Error, name, text, report)
}

/// As [`parse`], for another tool's file, which may have keys that only that tool knows.
pub(crate) fn parse_foreign(name: &str, text: &str, report: &Report) -> Option<Node> {
    parse_with(Severity::Warning, name, text, report)
}

fn parse_with(doubt: Severity, name: &str, text: &str, report: &Report) -> Option<Node> {
    // Another crate in the same build can turn comments on by default.
    let mut options = Options::default();
    options.emit_comments = false;
    let mut builder = Builder {
        text,
        events: Parser::new_from_str_with_options(text, options),
        file: Rc::new(File { name: name.to_owned(), report: report.clone(), doubt }),
        anchors: HashMap::new(),
        weight: 0,
        aliased_weight: 0,
    };
    builder.document().map_err(|problem| report.add(problem)).ok()
}

struct Builder<'a> {
    text: &'a str,
    events: Parser<'a, StrInput<'a>>,
    file: Rc<File>,
    /// Each anchored node, with its weight.
    anchors: HashMap<usize, (Node, usize)>,
    /// The size of the tree so far, were its aliases written out.
    weight: usize,
    aliased_weight: usize,
}

impl<'a> Builder<'a> {
    fn document(&mut self) -> Result<Node, Problem> {
        let mut root = self.at(Marker::new(0, 1, 0), Value::Null);
        loop {
            match self.next()? {
                (Event::StreamEnd { .. }, _) => return Ok(root),
                (event, span) if event.is_node() => {
                    let node = self.node(event, span, 0)?;
                    if root.is_null() {
                        root = node;
                    } else if !node.is_null() {
                        return Err(Problem::error(&node.source(), "a second YAML document")
                            .help("remove the `---` above it"));
                    }
                }
                _ => {}
            }
        }
    }

    fn next(&mut self) -> Result<(Event<'a>, Span), Problem> {
        let end = || Ok((Event::stream_end(), Span::empty(Marker::new(0, 1, 0))));
        self.events.next_event().unwrap_or_else(end).map_err(|error| self.explain(&error))
    }

    fn explain(&self, error: &ScanError) -> Problem {
        let (marker, cause) = (*error.marker(), error.info());
        if let Some(problem) = debris::find(&self.file.name, self.text) {
            return problem;
        }
        if cause.contains("recursion limit") {
            return self.too_deep(marker);
        }
        let problem = Problem::error(&self.source(marker), format!("invalid YAML: {cause}"));
        match self.text.chars().nth(marker.index()) {
            Some(first @ ('*' | '@' | '`' | '%')) => {
                problem.help(format!("put text that starts with `{first}` in quotes"))
            }
            Some(':') => problem.help("check the indent, or put text that contains `: ` in quotes"),
            _ => problem,
        }
    }

    fn too_deep(&self, marker: Marker) -> Problem {
        let message = format!("nested deeper than the limit of {DEPTH_LIMIT} levels");
        Problem::error(&self.source(marker), message)
    }

    fn node(&mut self, event: Event<'a>, span: Span, depth: usize) -> Result<Node, Problem> {
        if depth > DEPTH_LIMIT {
            return Err(self.too_deep(span.start));
        }
        // `if: !done` is a tag on an empty value, and would otherwise pass for no condition.
        if event.tag().is_some_and(|tag| !tag.is_yaml_core_schema()) {
            let source = self.source(span.tag_start().unwrap_or(span.start));
            return Err(Problem::error(&source, "YAML reads this `!` as a tag")
                .help("put text that starts with `!` in quotes"));
        }
        let (anchor, weight_before) = (event.anchor_id(), self.weight);
        self.weight += NODE_WEIGHT;
        let value = match event {
            Event::Alias { anchor_id, .. } => return self.alias(anchor_id, span),
            Event::Scalar { value, style, .. } => {
                self.weight += value.len();
                let is_null = matches!(&*value, "" | "~" | "null" | "Null" | "NULL");
                let is_plain = matches!(style, ScalarStyle::Plain { .. });
                if is_plain && debris::is_in_curly_quotes(&value) {
                    let problem =
                        Problem::error(&self.source(span.start), "these quotes are curly")
                            .help("use straight quotes, or they become part of the text");
                    self.file.report.add(Problem { severity: self.file.doubt, ..problem });
                }
                if is_null && is_plain { Value::Null } else { Value::Text(value.into()) }
            }
            Event::SequenceStart { .. } => Value::List(self.children(depth)?.into()),
            _ => Value::Map(entries(&self.children(depth)?).into()),
        };
        let node = self.at(span.start, value);
        if let Some(anchor) = anchor {
            self.anchors.insert(anchor, (node.clone(), self.weight - weight_before));
        }
        Ok(node)
    }

    fn children(&mut self, depth: usize) -> Result<Vec<Node>, Problem> {
        let mut children = Vec::new();
        loop {
            let (event, span) = self.next()?;
            if !event.is_node() {
                return Ok(children);
            }
            children.push(self.node(event, span, depth + 1)?);
        }
    }

    fn alias(&mut self, anchor: usize, span: Span) -> Result<Node, Problem> {
        let Some((node, weight)) = self.anchors.get(&anchor) else {
            return Err(Problem::error(&self.source(span.start), "this alias contains itself"));
        };
        self.weight += weight;
        self.aliased_weight += weight;
        if self.aliased_weight > SIZE_LIMIT {
            let message = "aliases expand to more than the limit of 4 MiB";
            return Err(Problem::error(&self.source(span.start), message));
        }
        Ok(node.clone())
    }

    fn at(&self, marker: Marker, value: Value) -> Node {
        let number = |count| u32::try_from(count).unwrap_or(u32::MAX);
        let (line, column) = (number(marker.line()), number(marker.col() + 1));
        Node { value, file: Rc::clone(&self.file), line, column }
    }

    fn source(&self, marker: Marker) -> Source {
        self.at(marker, Value::Null).source()
    }
}

/// Pairs keys with values, refuses repeated keys and applies `<<` merges.
fn entries(children: &[Node]) -> Vec<(Node, Node)> {
    let (mut entries, mut merged, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    for [key, value] in children.as_chunks().0 {
        match key.text() {
            Some("<<") => merged.extend(value.items().iter().flat_map(Node::entries)),
            Some(name) if seen.insert(name) => entries.push((key.clone(), value.clone())),
            Some(name) => key.error(format!("the key `{name}` is given twice")),
            None => {}
        }
    }
    let inherited = merged.into_iter().filter(|(name, ..)| seen.insert(name));
    entries.extend(inherited.map(|(_, key, value)| (key.clone(), value.clone())));
    entries
}
