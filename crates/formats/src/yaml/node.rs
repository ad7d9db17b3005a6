use std::rc::Rc;
use std::str::FromStr;

use chainward_engine::{Problem, Severity, Source};

use crate::report::Report;

/// CEL is parsed and evaluated by recursion, so these bound the stack.
const CONDITION_LIMIT: usize = 500;
const CONDITION_DEPTH_LIMIT: usize = 8;

/// A YAML value and its place. Asked for what it is not, it reports that and yields nothing.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(super) value: Value,
    pub(super) file: Rc<File>,
    pub(super) line: u32,
    pub(super) column: u32,
}

/// Scalars stay text until something asks for a number, so `version: 1.0` and `off` survive.
#[derive(Clone, Debug)]
pub(super) enum Value {
    Null,
    Text(Rc<str>),
    List(Rc<[Node]>),
    Map(Rc<[(Node, Node)]>),
}

#[derive(Debug)]
pub(super) struct File {
    pub(super) name: String,
    pub(super) report: Report,
    /// How bad an unknown key is, and anything else that the file's own tool might accept.
    pub(super) doubt: Severity,
}

impl Node {
    pub(crate) fn source(&self) -> Source {
        Source { file: self.file.name.clone(), line: self.line, column: self.column }
    }

    pub(crate) fn report(&self, problem: Problem) {
        self.file.report.add(problem);
    }

    /// See [`Report::add_flaw`].
    pub(crate) fn flaw(&self, flaw: Problem) {
        self.file.report.add_flaw(flaw);
    }

    pub(crate) fn error(&self, message: impl Into<String>) {
        self.report(Problem::error(&self.source(), message));
    }

    pub(crate) fn error_with_help(&self, message: impl Into<String>, help: impl Into<String>) {
        self.report(Problem::error(&self.source(), message).help(help));
    }

    pub(crate) fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }

    pub(crate) fn is_map(&self) -> bool {
        matches!(self.value, Value::Map(_))
    }

    /// Any scalar, even an empty one.
    pub(crate) fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text),
            _ => self.expected("text"),
        }
    }

    /// A name, command or pattern: trimmed, and never empty.
    pub(crate) fn string(&self) -> Option<String> {
        match self.text()?.trim() {
            "" => self.expected("text"),
            text => Some(text.to_owned()),
        }
    }

    pub(crate) fn strings(&self) -> Vec<String> {
        self.each(Self::string)
    }

    /// Text for people: trimmed, and nothing if empty.
    pub(crate) fn prose(&self) -> Option<String> {
        Some(self.text()?.trim().to_owned()).filter(|text| !text.is_empty())
    }

    /// A CEL expression. Its syntax is the validator's business.
    pub(crate) fn condition(&self) -> Option<String> {
        let condition = self.string()?;
        if condition.chars().count() > CONDITION_LIMIT {
            self.error(format!("this condition is over the limit of {CONDITION_LIMIT} characters"));
            return None;
        }
        let depths = condition.chars().scan(0_usize, |depth, c| {
            match c {
                '(' | '[' | '{' | '?' => *depth += 1,
                ')' | ']' | '}' => *depth = depth.saturating_sub(1),
                _ => {}
            }
            Some(*depth)
        });
        if depths.max() > Some(CONDITION_DEPTH_LIMIT) {
            let limit = CONDITION_DEPTH_LIMIT;
            self.error(format!("this condition is nested deeper than the limit of {limit} levels"));
            return None;
        }
        Some(condition)
    }

    pub(crate) fn regex(&self) -> Option<String> {
        self.checked_regex(self.text()?)
    }

    /// `pattern`, which is written in this node, if it is a regular expression.
    pub(crate) fn checked_regex(&self, pattern: &str) -> Option<String> {
        let regex = regex_lite::Regex::new(pattern);
        regex.map_err(|error| self.error(format!("invalid regular expression: {error}"))).ok()?;
        Some(pattern.to_owned())
    }

    pub(crate) fn flag(&self) -> Option<bool> {
        match &*self.text()?.to_ascii_lowercase() {
            "true" | "yes" | "on" => Some(true),
            "false" | "no" | "off" => Some(false),
            _ => self.expected("`true` or `false`"),
        }
    }

    pub(crate) fn integer<T: FromStr>(&self) -> Option<T> {
        self.text()?.parse().ok().or_else(|| self.expected("a whole number"))
    }

    pub(crate) fn number(&self) -> Option<f64> {
        let number = self.text()?.parse().ok().filter(|number: &f64| number.is_finite());
        number.or_else(|| self.expected("a number"))
    }

    /// The choice that this node names; `what` says what is chosen.
    pub(crate) fn one_of<T: Clone>(&self, what: &str, choices: &[(&str, T)]) -> Option<T> {
        let text = self.text()?;
        let choice = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        if choice.is_none() {
            let names: Vec<_> = choices.iter().map(|(name, _)| *name).collect();
            self.report(Problem::unknown(&self.source(), what, text, &names));
        }
        choice.map(|(_, value)| value.clone())
    }

    /// The one of `words` that this node is.
    pub(crate) fn word(&self, what: &str, words: &[&str]) -> Option<String> {
        let choices: Vec<_> = words.iter().map(|word| (*word, *word)).collect();
        self.one_of(what, &choices).map(str::to_owned)
    }

    /// The items of a list. Any other value is a list of one.
    pub(crate) fn items(&self) -> &[Self] {
        match &self.value {
            Value::Null => &[],
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// The items that `read` accepts.
    pub(crate) fn each<T>(&self, read: impl FnMut(&Self) -> Option<T>) -> Vec<T> {
        self.items().iter().filter_map(read).collect()
    }

    /// The name, key and value of each entry of a map.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (&str, &Self, &Self)> {
        let entries = match &self.value {
            Value::Map(entries) => &**entries,
            Value::Null => &[],
            Value::List(items) if items.is_empty() => &[],
            _ => self.expected("`key: value` pairs").unwrap_or_default(),
        };
        entries.iter().filter_map(|(key, value)| Some((key.text()?, key, value)))
    }

    fn expected<T>(&self, what: &str) -> Option<T> {
        let found = match &self.value {
            Value::Text(text) if !text.trim().is_empty() => {
                format!("`{}`", text.lines().next().unwrap_or_default())
            }
            Value::Null | Value::Text(_) => "nothing".to_owned(),
            Value::List(_) => "a list".to_owned(),
            Value::Map(_) => "`key: value` pairs".to_owned(),
        };
        let problem = Problem::error(&self.source(), format!("expected {what}, found {found}"));
        self.report(if self.is_map() && what == "text" {
            problem.help("put text that contains `: ` or starts with `{` in quotes")
        } else {
            problem
        });
        None
    }
}
