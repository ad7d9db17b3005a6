use super::program::{Program, opaque};
use super::{Language, Role, table};
use crate::{Arguments, Place, Target, Word};

/// A command line matched to its row of the table.
pub(crate) struct Call<'a> {
    /// The program with the subcommands that selected the row: `docker compose exec`.
    pub name: String,
    pub program: Program,
    pub args: &'a [Word],
    pub arguments: Arguments,
    /// The operands after the subcommands.
    pub operands: Vec<Word>,
    /// How many of `operands` come before `--`, if there is one.
    pub before_dashes: Option<usize>,
    /// The words after a wrapper's own, untouched.
    pub rest: &'a [Word],
    /// Code given by flags such as `-c`.
    pub code: Vec<Word>,
    pub input: Option<&'a Word>,
    pub cwd: Option<String>,
    pub place: &'a Place<'a>,
    pub dry_run: bool,
    /// It has a flag that stops the program itself, not the script that it runs.
    pub only_checks: bool,
}

impl<'a> Call<'a> {
    pub fn new(
        name: &str,
        args: &'a [Word],
        input: Option<&'a Word>,
        cwd: Option<&str>,
        place: &'a Place<'a>,
    ) -> Self {
        let row = table::lookup(name);
        let is_known = row.is_some();
        let mut call = Self {
            name: name.to_owned(),
            program: row.unwrap_or_else(|| opaque("")),
            args,
            arguments: Arguments::default(),
            operands: Vec::new(),
            before_dashes: None,
            rest: args,
            code: Vec::new(),
            input,
            cwd: cwd.map(str::to_owned),
            place,
            dry_run: false,
            only_checks: false,
        };
        while call.descend() {}
        if is_known && call.program.role != Role::Family {
            call.arguments.subcommands = Some(call.arguments.operands().len());
        }
        call.read_rest();
        call
    }

    /// Moves on to the row of a subcommand, or of the module in `python -m`, if there is one.
    fn descend(&mut self) -> bool {
        let python = self.name.starts_with("py") && self.program.code_flags == "-c";
        if self.program.role != Role::Family && !python {
            return false;
        }
        // `cargo +nightly fmt`
        if self.rest.first().is_some_and(|word| word.text.starts_with('+')) {
            self.rest = &self.rest[1..];
        }
        self.rest = self.arguments.read(self.rest, self.program.grammar, 0);
        let next = self.rest.first();
        let (name, row) = if python && self.arguments.has("-m") {
            let module = next.and_then(|word| table::lookup(&word.text));
            let known = module.filter(|row| !matches!(row.role, Role::Interpreter(_)));
            (next.map(|word| word.text.clone()).unwrap_or_default(), known.or(Some(opaque(""))))
        } else {
            // `bun -e CODE` is a subcommand of its own.
            let word = if self.name == "bun" && self.arguments.has("--eval") {
                Some("eval")
            } else {
                next.map(|word| &*word.text)
            };
            let name = format!("{} {}", self.name, word.unwrap_or_default());
            let row = table::lookup(&name);
            (name, row)
        };
        let Some(row) = row else { return false };
        self.change_directory();
        if let Some((subcommand, rest)) = self.rest.split_first() {
            self.arguments.push_operand(subcommand);
            self.rest = rest;
        }
        (self.name, self.program) = (name, row);
        true
    }

    fn read_rest(&mut self) {
        let subcommands = self.arguments.operands().len();
        let grammar = self.program.grammar;
        let own_operands = match self.program.role {
            Role::Wrapper(wraps) => wraps.skip,
            Role::Xargs
            | Role::Shell
            | Role::Eval
            | Role::Source
            | Role::Interpreter(Language::Script) => 0,
            _ => usize::MAX,
        };
        let starts_command =
            |at| self.rest.get(at).is_some_and(|it: &Word| table::lookup(&it.text).is_some());
        let dashes = self.rest.iter().position(|word| word.text == "--");
        self.rest = match (self.program.role, dashes) {
            (Role::Wrapper(wraps), Some(at))
                if wraps.after_dashes && !starts_command(wraps.skip) =>
            {
                self.arguments.read(&self.rest[..at], grammar, usize::MAX);
                &self.rest[at + 1..]
            }
            _ => self.arguments.read(self.rest, grammar, own_operands),
        };
        self.code = self.arguments.values(self.program.code_flags).cloned().collect();
        if self.name == "deno eval" {
            self.code.extend(self.rest.first().cloned());
        }
        self.change_directory();
        self.only_checks = self.arguments.has(self.program.dry_flags);
        if matches!(self.program.role, Role::Interpreter(_)) {
            self.arguments.read(self.rest, grammar, usize::MAX);
        } else {
            self.rest.iter().for_each(|word| self.arguments.push_operand(word));
        }
        let operands = self.arguments.operands()[subcommands..].iter();
        self.operands = operands.map(|operand| operand.word.clone()).collect();
        self.before_dashes = self.arguments.before_dashes().map(|n| n.saturating_sub(subcommands));
        self.dry_run = self.is_dry_run();
    }

    fn change_directory(&mut self) {
        for folder in self.arguments.values(self.program.chdir_flags) {
            self.cwd = folder.path(self.cwd.as_deref());
        }
    }

    fn is_dry_run(&self) -> bool {
        if matches!(self.name.as_str(), "echo" | "printf") || !self.code.is_empty() {
            return false;
        }
        if let [only] = self.args
            && matches!(only.text.as_str(), "--help" | "--version")
        {
            return true;
        }
        let is_real = |value: &Word| matches!(value.text.as_str(), "none" | "false" | "0");
        let dry = "--dry-run --dryrun -dry-run --what-if --preview --pretend --dump-sql";
        let is = |word: Option<&Word>, text| word.is_some_and(|word| word.text == text);
        let is_family = self.program.role == Role::Family;
        let asks_help = is_family && is(self.operands.first(), "help")
            || (is_family || self.name.starts_with("git ")) && is(self.args.last(), "-h")
            || self.name.split(' ').next() == Some("aws") && is(self.operands.last(), "help");
        self.program.role != Role::Find
            && (asks_help
                || self.arguments.has("--help -help")
                || self.only_checks
                || self.arguments.has(dry) && !self.arguments.values(dry).any(is_real))
    }

    pub fn targets(&self, word: &Word) -> Vec<Target> {
        word.targets(self.cwd.as_deref())
    }

    pub fn all_targets(&self, words: &[Word]) -> Vec<Target> {
        words.iter().flat_map(|word| self.targets(word)).collect()
    }

    /// The working directory.
    pub fn here(&self) -> Target {
        self.cwd.clone().map_or(Target::Unknown, Target::Path)
    }

    /// `words` as targets; with none, the working directory.
    pub fn targets_or_here(&self, words: &[Word]) -> Vec<Target> {
        if words.is_empty() { vec![self.here()] } else { self.all_targets(words) }
    }
}
