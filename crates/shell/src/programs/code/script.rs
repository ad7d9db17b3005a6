//! One pass over a script, which binds its names and finds its calls.

use std::collections::BTreeMap;

use super::expression::Argument;
use super::library::Invocation;
use super::tokens::Token::{self, Line, Mark, Name, Text};
use super::{Function, Scan};
use crate::Word;

/// The most tokens that one expression may take.
const WINDOW: usize = 256;

impl<'a> Scan<'a> {
    pub(super) fn script(&mut self, tokens: &'a [Token<'a>]) {
        // The path that ends just before the token at that index. Each is taken out on arrival.
        let mut receivers: BTreeMap<usize, Word> = BTreeMap::new();
        let mut indent = 0;
        for at in 0..tokens.len() {
            let (before, rest) = (&tokens[..at], &tokens[at..tokens.len().min(at + WINDOW)]);
            // The brackets in `read_csv("a")` belong to the call.
            let continues = matches!(
                (before, rest),
                ([.., Name(name)], [Mark('('), ..]) if !matches!(*name, "with" | "await" | "return")
            );
            if !continues && let Some((path, after)) = self.values.path(rest) {
                receivers.entry(at + rest.len() - after.len()).or_insert(path);
            }
            let receiver = at.checked_sub(1).and_then(|dot| receivers.remove(&dot));
            let receiver = receiver.filter(|_| before.last() == Some(&Mark('.')));
            match (before.last(), rest) {
                (_, [Line(width), ..]) => indent = *width,
                (Some(Name("def" | "function")), [Name(name), Mark('('), ..]) => {
                    self.define(name, &tokens[at + 2..], indent);
                }
                (_, [Name(name), Mark('='), Mark('('), list @ ..]) if is_arrow(list) => {
                    self.define(name, &tokens[at + 3..], indent);
                }
                _ if let Some((name, value)) = binding(before, rest) => {
                    let is_whole = |rest: &[Token]| !matches!(rest, [Mark('.' | '['), ..]);
                    let value = self.values.path(value).filter(|(_, rest)| is_whole(rest));
                    self.values.bind(name, value.map(|(path, _)| path));
                }
                (_, [Name("forEach" | "map" | "each"), block @ ..]) => {
                    if let Some(name) = block_parameter(block) {
                        self.values.bind(name, receiver);
                    }
                }
                (_, [Name(function), Mark('('), tokens @ ..]) => {
                    self.invoke(function, before, receiver, tokens);
                }
                (_, [Name(function), Text(..) | Name(_), ..]) if self.may_drop_brackets() => {
                    self.invoke(function, before, receiver, &rest[1..]);
                }
                _ => {}
            }
        }
    }

    fn may_drop_brackets(&self) -> bool {
        self.command.program.starts_with("ruby") || self.command.program.starts_with("perl")
    }

    fn invoke(
        &mut self,
        function: &'a str,
        before: &[Token<'a>],
        receiver: Option<Word>,
        tokens: &'a [Token<'a>],
    ) {
        let owner = match before {
            [.., Name(owner), Mark('.')] => owner,
            [.., Name("require"), Mark('('), Text(module, _), Mark(')'), Mark('.')] => {
                module.trim_start_matches("node:")
            }
            [.., Mark('/'), Mark('.')] => Invocation::REGEX,
            _ => "",
        };
        let arguments = self.values.arguments(tokens);
        if before.last() != Some(&Mark('.')) && self.functions.contains_key(function) {
            self.follow(function, &arguments);
        } else {
            self.library(&Invocation { owner, function, receiver, arguments, tokens });
        }
    }

    /// A body reaches as far as its lines are indented.
    fn define(&mut self, name: &'a str, tokens: &'a [Token<'a>], indent: usize) {
        let Some(end) = tokens.iter().take(WINDOW).position(|it| *it == Mark(')')) else { return };
        let (list, rest) = tokens.split_at(end);
        let first_name = |parameter: &[Token<'a>]| {
            parameter.iter().find_map(|it| if let Name(name) = it { Some(*name) } else { None })
        };
        let parameters = list.split(|it| *it == Mark(',')).filter_map(first_name).collect();
        let ends = |token: &Token| matches!(token, Line(width) if *width <= indent);
        let length = rest.iter().take(4 * WINDOW).take_while(|it| !ends(it)).count();
        self.functions.insert(name, Function { parameters, body: &rest[..length] });
    }

    /// Reads a function again, now that its parameters have values.
    fn follow(&mut self, name: &'a str, arguments: &[Argument<'a>]) {
        // While it runs it is not listed, so recursion ends.
        let Some(function) = self.functions.remove(name) else { return };
        let has_path = arguments.iter().any(|it| it.value.is_some());
        if has_path && self.values.enter(function.body.len()) {
            for (parameter, argument) in function.parameters.iter().zip(arguments) {
                self.values.bind(argument.keyword.unwrap_or(parameter), argument.value.clone());
            }
            self.script(function.body);
            self.values.leave();
        }
        self.functions.insert(name, function);
    }
}

/// The name that these tokens give a value, and that value: `a = …`, `a: Path = …`, `for a, b in …`.
fn binding<'t, 'a>(
    before: &[Token<'a>],
    tokens: &'t [Token<'a>],
) -> Option<(&'a str, &'t [Token<'a>])> {
    match (before.last(), tokens) {
        (_, [Name(_), Mark('='), Mark('=' | '>' | '~'), ..]) => None,
        (_, [Name(name), Mark('='), value @ ..])
        | (None | Some(Line(_)), [Name(name), Mark(':'), Name(_), Mark('='), value @ ..]) => {
            Some((name, value))
        }
        (Some(Name("for" | "const" | "let" | "var")), [Name(name), rest @ ..]) => {
            let others = rest.iter().take_while(|it| matches!(it, Name(_) | Mark(',')));
            let keyword = others.take(8).position(|it| matches!(it, Name("in" | "of")))?;
            Some((name, &rest[keyword + 1..]))
        }
        _ => None,
    }
}

fn is_arrow(list: &[Token]) -> bool {
    let end = list.iter().position(|it| !matches!(it, Name(_) | Mark(',')));
    end.is_some_and(|end| list[end..].starts_with(&[Mark(')'), Mark('='), Mark('>')]))
}

/// The `file` of `(file => …)`, `(function (file) …)` or `do |file|`.
fn block_parameter<'a>(block: &[Token<'a>]) -> Option<&'a str> {
    block.iter().take(5).find_map(|token| match token {
        Name(name) if !matches!(*name, "do" | "function" | "async") => Some(*name),
        _ => None,
    })
}
