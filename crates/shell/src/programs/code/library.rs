//! What the usual library functions do. Their names are much alike in every language.

use super::Scan;
use super::expression::Argument;
use super::tokens::Token::{self, Mark, Name, Text};
use crate::{Change, Takes, Word, quote};

/// One call of a function or a method.
pub(super) struct Invocation<'a, 't> {
    /// The name before the dot.
    pub owner: &'t str,
    pub function: &'a str,
    /// The path before the dot.
    pub receiver: Option<Word>,
    pub arguments: Vec<Argument<'a>>,
    /// The arguments as they are written, and what follows them.
    pub tokens: &'t [Token<'a>],
}

impl Invocation<'_, '_> {
    /// The owner of a method that follows a regular expression, as in `/a/.exec(text)`.
    pub const REGEX: &'static str = "/";

    /// An argument by its place, where the receiver is the first.
    fn nth(&self, index: usize) -> Option<&Word> {
        let given = self.arguments.iter().filter(|it| it.keyword != Some("mode"));
        self.receiver.iter().map(Some).chain(given.map(|it| it.value.as_ref())).nth(index)?
    }

    fn all(&self) -> impl Iterator<Item = &Word> {
        self.receiver.iter().chain(self.arguments.iter().filter_map(|it| it.value.as_ref()))
    }

    fn mentions(&self, names: &[&str]) -> bool {
        let statement =
            self.tokens.iter().take_while(|it| !matches!(it, Token::Line(_) | Mark(';')));
        statement.take(32).any(|token| matches!(token, Name(name) if names.contains(name)))
    }

    /// Whether it surely is about files: lists and strings have methods such as `remove` too.
    fn is_about_files(&self) -> bool {
        self.function.ends_with("Sync")
            || matches!(
                self.owner,
                "os" | "shutil"
                    | "fs"
                    | "fsp"
                    | "promises"
                    | "File"
                    | "FileUtils"
                    | "IO"
                    | "Deno"
                    | "Bun"
            )
    }
}

impl<'a> Scan<'a> {
    pub(super) fn library(&mut self, call: &Invocation<'a, '_>) {
        let (first, second) = (call.nth(0), call.nth(1));
        let is_method = call.receiver.is_some();
        match call.function.strip_suffix("Sync").unwrap_or(call.function) {
            "open" | "fopen" | "ZipFile" => self.open(call),
            "write_text" | "write_bytes" | "writeFile" | "writeTextFile" | "createWriteStream"
            | "outputFile" | "writeJson" | "file_put_contents" | "to_csv" | "to_json"
            | "to_parquet" | "savefig" | "write_file" => self.write(first, &Change::Replace(None)),
            "appendFile" => self.write(first, &Change::Append(None)),
            "write" | "binwrite" | "truncate" if call.is_about_files() => {
                self.write(first, &Change::Replace(None));
            }
            "input" | "FileInput" if call.mentions(&["inplace"]) => {
                self.write(first, &Change::Edit);
            }
            "urlretrieve" => self.write(second, &Change::Replace(None)),
            "touch" | "symlink_to" => self.write(first, &Change::Touch),
            "chmod" => self.write(first, &Change::Mode),
            "mkdir" | "makedirs" | "mkdir_p" => self.write(first, &Change::MakeDir),
            "chdir" => self.values.change_directory(first),

            "unlink" | "rm_f" => call.all().for_each(|it| self.remove(Some(it), Takes::Files)),
            "rmdir" | "remove" if call.mentions(&["recursive"]) => self.remove(first, Takes::Trees),
            "remove" | "delete" if call.is_about_files() => self.remove(first, Takes::Files),
            "rmtree" | "remove_dir" | "rm_rf" | "rm_r" | "rm" | "rimraf" => {
                self.remove(first, Takes::Trees);
            }
            "remove_tree" => call.all().for_each(|it| self.remove(Some(it), Takes::Trees)),

            // A string's `replace` takes two arguments.
            "replace" if is_method && call.arguments.len() == 1 => self.rename(first, second),
            "copy" | "cp" | "replace" | "move" | "mv" if !call.is_about_files() => {}
            "copy" | "copy2" | "cp" | "cp_r" | "copyfile" | "copyFile" | "copytree" | "symlink" => {
                self.copy(first, second);
            }
            "rename" | "replace" | "move" | "mv" => self.rename(first, second),

            _ => self.other(call),
        }
    }

    /// Functions that hand on text: code, SQL and shell commands.
    fn other(&mut self, call: &Invocation<'a, '_>) {
        match call.function {
            "exec" | "eval" if call.mentions(&["urlopen", "requests", "httpx", "fetch"]) => {
                self.run_download();
            }
            "fetch" if call.mentions(&["eval"]) => self.run_download(),
            "connect" | "create_engine" | "Database" | "DatabaseSync" => self.connect(call),
            "execute" | "executescript" | "exec_driver_sql" | "query" => self.query(call.tokens),
            "exec" if starts_as_sql(call.tokens) => self.query(call.tokens),
            "exec" if call.owner == Invocation::REGEX || self.command.program.starts_with("py") => {
            }
            "system" | "popen" | "exec" | "execSync" | "shell_exec" | "getoutput"
                if call.receiver.is_none() =>
            {
                self.start(call.tokens);
            }
            "run" | "call" | "check_call" | "check_output" | "Popen"
                if matches!(call.owner, "subprocess" | "sp") =>
            {
                self.start(call.tokens);
            }
            _ => {}
        }
    }

    fn open(&mut self, call: &Invocation) {
        let named = call.arguments.iter().find(|it| it.keyword == Some("mode"));
        let mode = named.map_or(call.nth(1), |it| it.value.as_ref()).map_or("", |it| &it.text);
        let letters = mode.split(':').next().unwrap_or_default();
        let writes = letters.len() <= 3
            && letters.contains(['w', 'a', 'x', '+'])
            && letters.chars().all(|c| "rwaxbt+".contains(c));
        let replaces = letters.starts_with('w') || letters == ">";
        let change = if replaces { Change::Replace(None) } else { Change::Append(None) };
        if writes || call.mentions(&["O_WRONLY", "O_RDWR", "O_CREAT"]) {
            self.write(call.nth(0), &change);
        } else if mode.starts_with('>') {
            // Perl: `open(F, ">", $path)` or `open(F, ">path")`.
            let path = Word::exact(letters.trim_start_matches(['>', ' ']));
            self.write(call.nth(2).or(Some(&path)), &change);
        }
    }

    fn copy(&mut self, from: Option<&Word>, to: Option<&Word>) {
        let from = from.and_then(|from| self.values.absolute(from));
        self.write(to, &Change::Copy { from });
    }

    fn rename(&mut self, from: Option<&Word>, to: Option<&Word>) {
        self.copy(from, to);
        self.write(from, &Change::Delete);
    }

    fn run_download(&mut self) {
        self.command.code_from = Some(vec!["fetch".to_owned()]);
    }

    /// A database that the code works out for itself is most likely one that it has just made.
    fn connect(&mut self, call: &Invocation) {
        let is_name = |it: &&Argument| matches!(it.keyword, Some("dbname" | "database" | "db"));
        let named = call.arguments.iter().find(is_name).or(call.arguments.first());
        let from_outside = call.mentions(&["environ", "getenv", "env"]).then(|| Word::unknown(""));
        self.command.stores.extend(named.and_then(|it| it.value.clone()).or(from_outside));
    }

    fn query(&mut self, tokens: &[Token]) {
        let tokens = match tokens {
            [Name("text"), Mark('('), rest @ ..] | [Token::Line(_), rest @ ..] | rest => rest,
        };
        let [Text(statement, _), rest @ ..] = tokens else { return };
        let goes_on = match rest {
            [Token::Line(_), next, ..] | [next, ..] => matches!(next, Text(..) | Mark('+')),
            [] => false,
        };
        self.command
            .queries
            .push(format!("{statement}{}", if goes_on { " where more" } else { "" }));
    }

    /// A shell command, as one string or as a list of words.
    pub(super) fn start(&mut self, tokens: &[Token<'a>]) {
        match tokens {
            [Text(script, false)]
            | [Text(script, false), Mark(',' | ')' | ';') | Token::Line(_), ..] => {
                self.scripts.push(script.clone());
            }
            [Mark('['), list @ ..] => {
                let words = self.values.arguments(list);
                let literal = |it: &Argument| {
                    it.value.as_ref()?.as_literal().map(|it| quote(it).into_owned())
                };
                let spell = |it| literal(it).unwrap_or_else(|| "\"$argument\"".to_owned());
                if words.first().and_then(literal).is_some() {
                    self.scripts.push(words.iter().map(spell).collect::<Vec<_>>().join(" "));
                }
            }
            _ => {}
        }
    }
}

fn starts_as_sql(arguments: &[Token]) -> bool {
    let [Text(text, _), ..] = arguments else { return false };
    let verb = text.split_whitespace().next().unwrap_or_default();
    ["CREATE", "DELETE", "DROP", "INSERT", "UPDATE", "BEGIN"]
        .iter()
        .any(|it| it.eq_ignore_ascii_case(verb))
}
