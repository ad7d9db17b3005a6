//! Literal paths that inline code writes, and shell commands that it starts.
//!
//! This reads the common spellings and nothing more, which is why an interpreter stays opaque.

use std::collections::BTreeMap;

use super::tokens::{Token, tokenize};
use super::{Call, Language};
use crate::{Change, Command, Reach, Takes, Word, quote};

/// Adds the writes in `code` to `command`, and returns the shell scripts that it starts.
pub(crate) fn scan(
    code: &str,
    language: Language,
    call: &Call,
    command: &mut Command,
) -> Vec<String> {
    let mut scan = Scan { call, command, names: BTreeMap::new(), scripts: Vec::new() };
    match language {
        Language::Script => scan.script(&tokenize(code)),
        Language::Awk => scan.awk(&tokenize(code)),
        Language::Sed => scan.sed(code),
    }
    scan.command.settle();
    scan.scripts
}

struct Scan<'a> {
    call: &'a Call<'a>,
    command: &'a mut Command,
    /// Variables that hold a path.
    names: BTreeMap<&'a str, Word>,
    scripts: Vec<String>,
}

/// The owner of a method that follows a regular expression, as in `/a/.exec(text)`.
const REGEX: &str = "/";

/// Functions that return the path they are given, or their arguments joined.
const PATH_FUNCTIONS: [&str; 9] =
    ["Path", "PurePath", "Pathname", "join", "resolve", "abspath", "str", "sorted", "list"];

impl<'a> Scan<'a> {
    fn script(&mut self, tokens: &[Token<'a>]) {
        // The path expression that ends just before the token at that index.
        let mut receivers: BTreeMap<usize, Word> = BTreeMap::new();
        for at in 0..tokens.len() {
            let rest = &tokens[at..tokens.len().min(at + 256)];
            // `require("fs")` names a module, not a path.
            let is_module = matches!(
                tokens[at.saturating_sub(1)..],
                [Token::Name("require" | "import"), Token::Mark('('), ..]
            ) && tokens[at] == Token::Mark('(');
            if let Some((path, after)) = self.path(rest, 0).filter(|_| !is_module) {
                receivers.entry(at + rest.len() - after.len()).or_insert(path);
            }
            match rest {
                [Token::Name(name), Token::Mark('=') | Token::Name("in" | "of"), value @ ..] => {
                    match self.path(value, 0) {
                        Some((path, _)) => self.names.insert(name, path),
                        None if value.first() == Some(&Token::Mark('=')) => None,
                        None => self.names.remove(name),
                    };
                }
                [Token::Name(function), Token::Mark('('), arguments @ ..] => {
                    let dotted = at > 1 && tokens[at - 1] == Token::Mark('.');
                    let owner = match at.checked_sub(2).map(|before| &tokens[before]) {
                        Some(Token::Name(owner)) if dotted => owner,
                        Some(Token::Mark('/')) if dotted => REGEX,
                        _ => "",
                    };
                    let receiver = if dotted { receivers.remove(&(at - 1)) } else { None };
                    self.call_to(owner, function, receiver, arguments);
                }
                _ => {}
            }
            receivers = receivers.split_off(&at);
        }
    }

    fn call_to(
        &mut self,
        owner: &str,
        function: &str,
        receiver: Option<Word>,
        tokens: &[Token<'a>],
    ) {
        let arguments = self.arguments(tokens, 0).0;
        let is_method = receiver.is_some();
        let mut paths = receiver.map(Some).into_iter().chain(arguments.iter().cloned());
        let (first, second) = (paths.next().flatten(), paths.next().flatten());
        let is_module =
            matches!(owner, "os" | "shutil" | "fs" | "File" | "FileUtils" | "IO" | "Deno" | "Bun");
        let name = function.strip_suffix("Sync").unwrap_or(function);
        let specific = is_module || name.len() < function.len();
        match name {
            "open" | "fopen" => {
                let modes = arguments.iter().skip(usize::from(!is_method)).flatten();
                if modes.take(2).any(|mode| is_write_mode(&mode.text)) {
                    self.write(first, &Change::Edit);
                } else if let Some(mode) = second.filter(|word| word.text.starts_with('>')) {
                    // Perl: `open(F, ">", $path)` or `open(F, ">path")`.
                    let path = Word::exact(mode.text.trim_start_matches(['>', ' ']));
                    self.write(paths.next().flatten().or(Some(path)), &Change::Edit);
                }
            }
            "write_text" | "write_bytes" | "writeFile" | "appendFile" | "writeTextFile"
            | "createWriteStream" | "outputFile" | "file_put_contents" | "to_csv" | "to_json" => {
                self.write(first, &Change::Edit);
            }
            "write" | "truncate" if specific => self.write(first, &Change::Edit),
            "input" | "FileInput"
                if tokens.iter().take(16).any(|t| *t == Token::Name("inplace")) =>
            {
                self.write(first, &Change::Edit);
            }
            "touch" => self.write(first, &Change::Touch),
            "mkdir" | "makedirs" | "mkdir_p" => self.write(first, &Change::MakeDir),
            "unlink" => self.remove(first, Takes::Files),
            "remove" | "delete" if specific => self.remove(first, Takes::Files),
            "rmtree" | "rm_rf" | "rm_r" | "rm" => self.remove(first, Takes::Trees),
            // Lists and strings have methods of these names too.
            "copy" | "copy2" | "cp" | "replace" | "move" | "mv" if !specific => {}
            "copy" | "copy2" | "cp" | "copyfile" | "copyFile" | "copytree" | "symlink" => {
                self.copy(first.as_ref(), second);
            }
            "rename" | "replace" | "move" | "mv" => {
                self.copy(first.as_ref(), second);
                self.write(first, &Change::Delete);
            }
            "exec"
                if owner == REGEX
                    || owner.is_empty() && !specific && !self.call.name.starts_with("node") => {}
            "system" | "popen" | "exec" | "shell_exec" | "getoutput" if !is_method => {
                self.start(tokens);
            }
            "run" | "call" | "check_call" | "check_output" | "Popen" if owner == "subprocess" => {
                self.start(tokens);
            }
            _ => {}
        }
    }

    /// A shell command, as one string or as a list of words.
    fn start(&mut self, tokens: &[Token<'a>]) {
        match tokens {
            [Token::Text(script, false), Token::Mark(',' | ')'), ..] => {
                self.scripts.push(script.clone());
            }
            [Token::Mark('['), list @ ..] => {
                let words = self.arguments(list, 0).0;
                let spell = |word: &Option<Word>| match word.as_ref().and_then(Word::as_literal) {
                    Some(text) => quote(text).into_owned(),
                    None => "\"$argument\"".to_owned(),
                };
                if words.first().is_some_and(|word| word.as_ref().is_some_and(|w| w.literal)) {
                    self.scripts.push(words.iter().map(spell).collect::<Vec<_>>().join(" "));
                }
            }
            _ => {}
        }
    }

    /// The arguments up to the closing bracket, each as a path if it is one, and what follows.
    fn arguments<'t>(
        &self,
        mut tokens: &'t [Token<'a>],
        depth: usize,
    ) -> (Vec<Option<Word>>, &'t [Token<'a>]) {
        let mut arguments = Vec::new();
        loop {
            while let [Token::Mark('\n'), rest @ ..]
            | [Token::Name(_), Token::Mark('='), rest @ ..] = tokens
            {
                tokens = rest;
            }
            let path = self.path(tokens, depth + 1);
            let ends =
                |rest: &[Token]| matches!(rest.first(), Some(Token::Mark(',' | ')' | ']' | '\n')));
            arguments.push(path.filter(|(_, rest)| ends(rest)).map(|(path, _)| path));
            let mut open = 0_usize;
            let end = tokens.iter().position(|token| {
                match token {
                    Token::Mark('(' | '[' | '{') => open += 1,
                    Token::Mark(')' | ']' | '}') if open > 0 => open -= 1,
                    Token::Mark(')' | ']' | '}' | ',') => return open == 0,
                    _ => {}
                }
                false
            });
            match end.map(|end| tokens.split_at(end + 1)) {
                Some(([.., Token::Mark(',')], rest)) => tokens = rest,
                Some((_, rest)) => return (arguments, rest),
                None => return (arguments, &[]),
            }
        }
    }

    /// The path that `tokens` start with: `"a"`, `Path("a") / name`, `os.path.join("a", "b")`.
    fn path<'t>(&self, tokens: &'t [Token<'a>], depth: usize) -> Option<(Word, &'t [Token<'a>])> {
        let (mut path, mut rest) = self.operand(tokens, depth)?;
        loop {
            let (separator, after) = match rest {
                [Token::Mark('/'), after @ ..] => ("/", after),
                [Token::Mark('+'), after @ ..] => ("", after),
                [
                    Token::Mark('.'),
                    Token::Name(walk @ ("glob" | "rglob")),
                    Token::Mark('('),
                    Token::Text(glob, _),
                    Token::Mark(')'),
                    after @ ..,
                ] => {
                    path.push(&Word::bare(&format!(
                        "{}{glob}",
                        if *walk == "rglob" { "/**/" } else { "/" }
                    )));
                    rest = after;
                    continue;
                }
                _ => return Some((path, rest)),
            };
            path.push(&Word::exact(separator));
            let (next, after) =
                self.operand(after, depth).unwrap_or((Word::unknown(""), after.get(1..)?));
            path.push(&next);
            rest = after;
            if path.text.len() > 4096 {
                return None;
            }
        }
    }

    fn operand<'t>(
        &self,
        tokens: &'t [Token<'a>],
        depth: usize,
    ) -> Option<(Word, &'t [Token<'a>])> {
        match tokens {
            _ if depth > 4 => None,
            [Token::Text(text, _), ..] if text.len() > 4096 || text.contains('\n') => None,
            [Token::Text(text, true), rest @ ..] => Some((template(text), rest)),
            [Token::Text(text, false), rest @ ..] => Some((Word::exact(text), rest)),
            [Token::Name(name), rest @ ..] if self.names.contains_key(name) => {
                Some((self.names[name].clone(), rest))
            }
            [
                Token::Name("os" | "path" | "pathlib" | "glob" | "File"),
                Token::Mark('.'),
                rest @ ..,
            ] => self.operand(rest, depth + 1),
            [Token::Name("glob"), Token::Mark('('), Token::Text(glob, _), rest @ ..] => {
                Some((Word::bare(glob), self.arguments(rest, depth).1))
            }
            [Token::Name(function), Token::Mark('('), rest @ ..]
                if PATH_FUNCTIONS.contains(function) =>
            {
                let (parts, rest) = self.arguments(rest, depth);
                parts.first()?.as_ref()?;
                let parts: Vec<_> =
                    parts.into_iter().map(|p| p.unwrap_or(Word::unknown(""))).collect();
                Some((Word::joined(&parts, "/"), rest))
            }
            [Token::Mark('('), rest @ ..] => match self.path(rest, depth + 1)? {
                (path, [Token::Mark(')'), rest @ ..]) => Some((path, rest)),
                _ => None,
            },
            [Token::Mark('['), rest @ ..] if depth == 0 => {
                let (items, rest) = self.arguments(rest, depth);
                let items: Vec<_> = items.into_iter().flatten().collect();
                Some((
                    Word::new("", crate::word::Shape::Paths(self.call.all_targets(&items))),
                    rest,
                ))
            }
            _ => None,
        }
    }

    fn targets(&self, path: Option<Word>) -> Vec<crate::Target> {
        let mut targets = path.map(|path| self.call.targets(&path)).unwrap_or_default();
        targets.retain(|target| *target != crate::Target::Unknown);
        targets
    }

    fn write(&mut self, path: Option<Word>, change: &Change) {
        for target in self.targets(path) {
            self.command.write(target, change.clone());
        }
    }

    fn copy(&mut self, from: Option<&Word>, to: Option<Word>) {
        let from = from.and_then(|from| from.path(self.call.cwd.as_deref()));
        self.write(to, &Change::Copy { from });
    }

    fn remove(&mut self, path: Option<Word>, takes: Takes) {
        for target in self.targets(path) {
            self.command.remove(target, takes);
        }
    }

    fn awk(&mut self, tokens: &[Token<'a>]) {
        let mut printing = false;
        for (at, token) in tokens.iter().enumerate() {
            match (token, tokens.get(at + 1)) {
                (Token::Name("print" | "printf"), _) => printing = true,
                (Token::Mark(';' | '}' | '\n'), _) => printing = false,
                (Token::Mark('>'), Some(Token::Text(path, _))) if printing => {
                    self.write(Some(Word::exact(path)), &Change::Edit);
                }
                (Token::Mark('>' | '|'), _) if printing => self.command.reach = Reach::Opaque,
                (Token::Name("system" | "getline"), _) => {
                    self.command.reach = Reach::Opaque;
                    self.start(tokens.get(at + 2..).unwrap_or_default());
                }
                _ => {}
            }
        }
    }

    /// `w FILE` writes and `e` runs a command; either follows an address, a `s///` or a `;`.
    fn sed(&mut self, script: &str) {
        for line in script.lines() {
            let after_address = |at: usize| {
                let before = line[..at].trim_end().trim_end_matches(['g', 'p']);
                before.chars().next_back().is_none_or(|c| c.is_ascii_digit() || "/;{$|".contains(c))
            };
            let saves =
                line.rmatch_indices("w ").take(8).map(|(at, _)| at).find(|&at| after_address(at));
            if saves.is_some() || line.ends_with('e') && after_address(line.len() - 1) {
                self.command.reach = Reach::Opaque;
            }
            let file = saves.map(|at| line[at + 2..].trim());
            if let Some(file) =
                file.filter(|f| f.contains('.') && !f.contains(' ') && !f.ends_with(['/', 'g']))
            {
                self.write(Some(Word::exact(file)), &Change::Replace(None));
            }
        }
    }
}

fn is_write_mode(mode: &str) -> bool {
    mode.len() <= 3
        && mode.contains(['w', 'a', 'x', '+'])
        && mode.chars().all(|c| "rwaxbt+".contains(c))
}

/// A string in which `{name}` or `${name}` is filled in when it runs.
fn template(text: &str) -> Word {
    let mut word = Word::default();
    let mut rest = text;
    while let Some((start, (_, end))) =
        rest.split_once('{').and_then(|(s, r)| Some((s, r.split_once('}')?)))
    {
        word.push(&Word::exact(start.trim_end_matches('$')));
        word.push(&Word::unknown("{}"));
        rest = end;
    }
    word.push(&Word::exact(rest));
    word
}
