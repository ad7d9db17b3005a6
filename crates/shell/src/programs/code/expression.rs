//! The paths that expressions stand for.

use std::cell::LazyCell;

use super::tokens::Token::{self, Line, Mark, Name, Text};
use super::values::{MAX_DEPTH, MAX_PATH_BYTES, Values};
use crate::programs::conventions;
use crate::word::Shape;
use crate::{Word, path};

pub(super) struct Argument<'a> {
    pub keyword: Option<&'a str>,
    pub value: Option<Word>,
}

/// A path, and the tokens after it.
pub(super) type Parsed<'t, 'a> = Option<(Word, &'t [Token<'a>])>;

impl<'a> Values<'a> {
    /// The path that `tokens` start with: `"a"`, `Path("a") / name`, `os.path.join("a", "b")`.
    pub fn path<'t>(&self, tokens: &'t [Token<'a>]) -> Parsed<'t, 'a> {
        self.expression(tokens, 0)
    }

    /// The arguments up to the closing bracket, each with its path if it is one.
    pub fn arguments(&self, tokens: &[Token<'a>]) -> Vec<Argument<'a>> {
        self.list(tokens, 0).0
    }

    fn list<'t>(
        &self,
        mut tokens: &'t [Token<'a>],
        depth: usize,
    ) -> (Vec<Argument<'a>>, &'t [Token<'a>]) {
        let mut items = Vec::new();
        loop {
            let mut keyword = None;
            if let [Line(_), rest @ ..] = tokens {
                tokens = rest;
            }
            if let [Name(name), Mark('='), rest @ ..] = tokens {
                (keyword, tokens) = (Some(*name), rest);
            }
            let ends = |rest: &[Token]| {
                matches!(
                    rest.first(),
                    None | Some(Mark(',' | ')' | ']' | '}' | ':' | ';') | Line(_) | Name("or"))
                )
            };
            let value = self.expression(tokens, depth + 1).filter(|(_, rest)| ends(rest));
            let end = end_of_item(tokens);
            self.spend(end);
            if end > 0 {
                items.push(Argument { keyword, value: value.map(|(path, _)| path) });
            }
            match &tokens[end..] {
                [Mark(','), rest @ ..] => tokens = rest,
                rest => return (items, rest.get(1..).unwrap_or_default()),
            }
        }
    }

    fn expression<'t>(&self, tokens: &'t [Token<'a>], depth: usize) -> Parsed<'t, 'a> {
        let (mut path, mut rest) = self.operand(tokens, depth)?;
        loop {
            (path, rest) = match rest {
                _ if depth > MAX_DEPTH || !self.spend(1) => return Some((path, rest)),
                [Mark(operator @ ('/' | '+')), after @ ..] => {
                    let unknown = || Some((Word::unknown(""), after.get(1..)?));
                    let (next, after) = self.operand(after, depth + 1).or_else(unknown)?;
                    let parts = [path, next];
                    (
                        if *operator == '/' { joined(&parts) } else { Word::joined(&parts, "") },
                        after,
                    )
                }
                [Mark('%'), after @ ..] if path.literal => {
                    let filled = path.text.replace("%s", "{}").replace("%d", "{}");
                    (self.template(&filled), &after[end_of_item(after)..])
                }
                [Mark('.'), Name("parent"), after @ ..] => (beside(&path, ".")?, after),
                [Mark('.'), Name(method), Mark('('), after @ ..]
                    if let Some(next) = self.method(&path, method, after, depth) =>
                {
                    next
                }
                _ => return Some((path, rest)),
            };
            if path.text.len() > MAX_PATH_BYTES {
                return None;
            }
        }
    }

    /// What a method that gives another path makes of `path`.
    fn method<'t>(
        &self,
        path: &Word,
        name: &str,
        tokens: &'t [Token<'a>],
        depth: usize,
    ) -> Parsed<'t, 'a> {
        let parsed = LazyCell::new(|| self.parts(tokens, depth));
        let first = || parsed.0.first().and_then(Word::as_literal);
        let path = match name {
            "resolve" | "absolute" | "as_posix" | "items" | "keys" | "slice" | "strip" => {
                path.clone()
            }
            "expanduser" => self.with_home(path)?,
            "joinpath" => joined(&[std::slice::from_ref(path), &parsed.0].concat()),
            "with_name" => beside(path, first()?)?,
            "with_suffix" => {
                let (stem, _) = path.as_literal()?.rsplit_once('.')?;
                Word::exact(format!("{stem}{}", first()?))
            }
            "format" => self.template(path.as_literal()?),
            "glob" => joined(&[path.clone(), Word::bare(first()?)]),
            "rglob" if first()? == "*" => self.walk(path),
            "rglob" => joined(&[path.clone(), Word::bare(&format!("**/{}", first()?))]),
            "iterdir" => self.walk(path),
            _ => return None,
        };
        Some((path, parsed.1))
    }

    fn operand<'t>(&self, tokens: &'t [Token<'a>], depth: usize) -> Parsed<'t, 'a> {
        match tokens {
            [Text(text, _), ..] if text.len() > MAX_PATH_BYTES || text.contains('\n') => None,
            [Text(text, true), rest @ ..] => Some((self.template(text), rest)),
            [Text(text, false), rest @ ..] => Some((Word::exact(text), rest)),
            _ if depth > MAX_DEPTH || !self.spend(1) => None,
            [Name(name), rest @ ..] if let Some(value) = self.value_of(name) => {
                Some((value.clone(), rest))
            }
            [Name("require"), Mark('('), Text(..), Mark(')'), Mark('.'), rest @ ..]
            | [
                Name(
                    "os" | "sys" | "path" | "pathlib" | "Path" | "glob" | "tempfile" | "process"
                    | "File" | "Dir",
                ),
                Mark('.'),
                rest @ ..,
            ] => self.operand(rest, depth + 1),
            // The path module under another name.
            [Name(_), Mark('.'), rest @ ..]
                if matches!(rest, [Name("join"), Mark('('), Text(..), ..]) =>
            {
                self.operand(rest, depth + 1)
            }
            [Name("__dirname" | "__DIR__" | "pwd"), rest @ ..] => Some((Word::exact("."), rest)),
            [Name(name @ ("argv" | "$argv" | "ARGV" | "$ARGV")), rest @ ..] => {
                self.argv(name, rest)
            }
            [Name("environ" | "ENV"), Mark('['), Text(name, _), Mark(']'), rest @ ..] => {
                Some((self.variable(name)?, rest))
            }
            [Name("env"), Mark('.'), Name(name), rest @ ..] => Some((self.variable(name)?, rest)),
            [Name("glob"), Text(glob, _), rest @ ..] => Some((Word::bare(glob), rest)),
            [Name(function), Mark('('), rest @ ..] => self.function(function, rest, depth),
            [Mark('(' | '[' | '{'), rest @ ..] => {
                let (items, rest) = self.list(rest, depth);
                let mut items: Vec<_> = items.into_iter().map(|it| it.value).collect();
                // Each row of a table of edits starts with its file.
                if items.len() == 1 || depth > 0 && tokens[0] == Mark('(') {
                    return Some((items.drain(..).next()??, rest));
                }
                Some((self.any_of(items.iter().flatten())?, rest))
            }
            _ => None,
        }
    }

    /// What a function that gives a path returns.
    fn function<'t>(&self, name: &str, tokens: &'t [Token<'a>], depth: usize) -> Parsed<'t, 'a> {
        let parsed = LazyCell::new(|| self.parts(tokens, depth));
        let first = || parsed.0.first().filter(|it| it.shape != Shape::Unknown);
        let path = match name {
            "Path" | "PurePath" | "Pathname" | "join" | "resolve" | "abspath" | "realpath"
            | "normpath" | "str" | "list" => joined(first().and(Some(&parsed.0))?),
            "sorted" => first()?.clone(),
            "mkdtemp" | "mktemp" => conventions::new_temporary(),
            "cwd" | "getcwd" => Word::exact("."),
            "home" | "homedir" => self.variable("HOME")?,
            "expanduser" | "expand_path" => self.with_home(first()?)?,
            "getenv" => self.variable(first()?.as_literal()?)?,
            "dirname" => beside(first()?, ".")?,
            "glob" | "iglob" | "globSync" => Word::bare(first()?.as_literal()?),
            "walk" => self.walk(first()?),
            _ => return None,
        };
        Some((path, parsed.1))
    }

    /// The arguments that have no keyword.
    fn parts<'t>(&self, tokens: &'t [Token<'a>], depth: usize) -> (Vec<Word>, &'t [Token<'a>]) {
        let (items, rest) = self.list(tokens, depth);
        let plain = items.into_iter().filter(|it| it.keyword.is_none());
        (plain.map(|it| it.value.unwrap_or_else(|| Word::unknown(""))).collect(), rest)
    }
}

/// How many tokens come before the comma or bracket that ends an item of a list.
fn end_of_item(tokens: &[Token]) -> usize {
    let mut open = 0_usize;
    let is_inside = |token: &&Token| {
        match token {
            Mark('(' | '[' | '{') => open += 1,
            Mark(')' | ']' | '}') if open > 0 => open -= 1,
            Mark(')' | ']' | '}' | ',' | ';') => return open > 0,
            _ => {}
        }
        true
    };
    tokens.iter().take_while(is_inside).count()
}

/// Names one below the other.
fn joined(parts: &[Word]) -> Word {
    let below = |folder: Word, name: Word| {
        if folder.text == "." {
            return name;
        }
        Word::joined(&[folder, Word::joined(&[Word::exact("/"), name], "")], "")
    };
    parts.iter().cloned().reduce(below).unwrap_or_default()
}

/// What the glob `name` matches in the folder that holds `file`.
fn beside(file: &Word, name: &str) -> Option<Word> {
    let folder = path::join("", &format!("{}/..", file.as_literal()?));
    let folder = Word::exact(if folder.is_empty() { "." } else { &folder });
    Some(if name == "." { folder } else { joined(&[folder, Word::bare(name)]) })
}
