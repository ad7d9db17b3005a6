//! Where and with what a command is run, and which reader its program goes to.

use std::cell::Cell;

use super::arguments::Arguments;
use super::step::Step;
use super::{Selection, cargo, go, javascript, package_manager, python, task_runner};
use crate::{Files, Runner, path};

/// Programs that run the command named among their arguments.
const WRAPPERS: [&str; 16] = [
    "npx", "bunx", "uvx", "env", "cross-env", "dotenv", "c8", "nyc", "timeout", "time", "exec",
    "xvfb-run", "nice", "bundle", "do", "then",
];

/// Programs that do the same after `run`.
const ENVIRONMENTS: [&str; 5] = ["uv", "poetry", "pipenv", "pdm", "hatch"];

/// Test commands whose output we cannot read, each with the word that must follow it.
const UNREADABLE: [(&str, &str); 19] = [
    ("mvn", "test"),
    ("mvn", "verify"),
    ("mvnw", "test"),
    ("mvnw", "verify"),
    ("gradle", "test"),
    ("gradlew", "test"),
    ("sbt", "test"),
    ("rake", "test"),
    ("rails", "test"),
    ("dotnet", "test"),
    ("mix", "test"),
    ("swift", "test"),
    ("deno", "test"),
    ("rspec", ""),
    ("phpunit", ""),
    ("pest", ""),
    ("ctest", ""),
    ("tox", ""),
    ("nox", ""),
];

#[derive(Clone)]
pub(super) struct Call<'a> {
    pub files: &'a dyn Files,
    pub dir: String,
    env: Vec<(String, String)>,
    /// How many more commands may be looked at, as scripts can call each other for ever.
    budget: &'a Cell<u32>,
}

impl<'a> Call<'a> {
    pub const BUDGET: u32 = 200;

    pub fn new(
        files: &'a dyn Files,
        dir: &str,
        env: &[(String, String)],
        budget: &'a Cell<u32>,
    ) -> Self {
        Self { files, dir: path::join("", dir), env: env.to_vec(), budget }
    }

    pub fn program(&self, program: &str, args: &[&str]) -> Vec<Step> {
        let Some(left) = self.budget.get().checked_sub(1) else { return Vec::new() };
        self.budget.set(left);
        let name = program.rsplit(['/', '\\']).next().unwrap_or(program);
        let name = name
            .trim_end_matches(".exe")
            .trim_end_matches(".cmd")
            .split('@')
            .next()
            .unwrap_or(name);
        let step = match name {
            "pytest" | "py.test" | "pytest-3" => python::pytest(self, args),
            "coverage" if args.first() == Some(&"run") => python::interpreter(self, &args[1..]),
            "manage.py" | "django-admin" => python::django(self, args),
            _ if matches!(
                name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.'),
                "python" | "py" | "pypy"
            ) =>
            {
                python::interpreter(self, args)
            }
            "cargo" | "cargo-nextest" => cargo::cargo(self, args),
            "go" => go::go(self, args),
            "vitest" | "vitest.mjs" => javascript::vitest(self, args),
            "jest" | "jest.js" => javascript::jest(self, args),
            "react-scripts" | "craco" if args.first() == Some(&"test") => {
                javascript::jest(self, &args[1..])
            }
            "mocha" | "_mocha" | "mocha.js" | "ts-mocha" => javascript::mocha(self, args),
            "node" | "tsx" => return javascript::node(self, args),
            "npm" | "pnpm" | "yarn" | "bun" => return package_manager::run(self, name, args),
            "run-s" | "run-p" | "npm-run-all" => {
                return args
                    .iter()
                    .flat_map(|script| package_manager::script(self, script, &[]))
                    .collect();
            }
            "make" | "gmake" => return task_runner::make(self, args),
            "just" => return task_runner::just(self, args),
            _ if WRAPPERS.contains(&name) => return self.wrapped(args),
            _ if ENVIRONMENTS.contains(&name) && args.first() == Some(&"run") => {
                return self.wrapped(&args[1..]);
            }
            _ => UNREADABLE
                .iter()
                .find(|(known, word)| *known == name && (word.is_empty() || args.contains(word)))
                .map(|_| {
                    let neutral = [
                        "test", "verify", "clean", "-q", "--quiet", "-B", "-v", "--verbose",
                        "--no-daemon",
                    ];
                    let filters: Vec<&str> =
                        args.iter().copied().filter(|arg| !neutral.contains(arg)).collect();
                    self.unreadable(name.trim_end_matches('w'), &filters)
                }),
        };
        step.into_iter().collect()
    }

    /// The first test command among a wrapper's arguments.
    pub fn wrapped(&self, words: &[&str]) -> Vec<Step> {
        let mut call = self.clone();
        for (index, word) in words.iter().enumerate() {
            let option = index.checked_sub(1).map_or("", |before| words[before]);
            if option == "--directory" {
                call = call.within(word);
            } else if !word.starts_with('-')
                && !call.assign(word)
                && !matches!(option, "--with" | "-p" | "--package" | "--from")
            {
                let steps = call.program(word, &words[index + 1..]);
                let is_wrappers_own = option.starts_with('-')
                    || *word == "exec"
                    || word.starts_with(|c: char| c.is_ascii_digit());
                if !steps.is_empty() || !is_wrappers_own {
                    return steps;
                }
            }
        }
        Vec::new()
    }

    /// The test commands of a script's line, whose last command also gets `extra`.
    pub fn line(&self, line: &str, extra: &[&str]) -> Vec<Step> {
        let words =
            shlex::split(&line.replace("&&", " && ").replace("; ", " ; ")).unwrap_or_default();
        let words: Vec<&str> =
            words.iter().map(String::as_str).chain(extra.iter().copied()).collect();
        let mut call = self.clone();
        let mut steps = Vec::new();
        for command in words.split(|word| matches!(*word, "&&" | "||" | ";" | "|")) {
            let redirect =
                command.iter().position(|word| word.starts_with('>') || word.starts_with("2>"));
            match &command[..redirect.unwrap_or(command.len())] {
                ["cd", dir] => call = call.within(dir),
                ["export", assignment] => drop(call.assign(assignment)),
                command => steps.extend(call.wrapped(command)),
            }
        }
        steps
    }

    fn assign(&mut self, word: &str) -> bool {
        let assignment =
            word.split_once('=').map(|(name, value)| (name.to_owned(), value.to_owned()));
        self.env.extend(assignment.clone());
        assignment.is_some()
    }

    /// The words of a variable that holds more arguments.
    pub fn variable(&self, name: &str) -> Vec<String> {
        let value = self.env.iter().rfind(|(known, _)| known == name);
        value.and_then(|(_, value)| shlex::split(value)).unwrap_or_default()
    }

    pub fn within(&self, dir: &str) -> Self {
        Self { dir: self.resolve(dir), ..self.clone() }
    }

    /// An argument as a root-relative path. We do not know the root, so an absolute path is its longest end that exists.
    pub fn resolve(&self, argument: &str) -> String {
        if !argument.starts_with('/') {
            return path::join(&self.dir, argument);
        }
        let mut ends =
            argument.match_indices('/').take(64).map(|(at, _)| path::join("", &argument[at..]));
        ends.find(|end| self.files.exists(end)).unwrap_or_default()
    }

    /// A step whose operands are paths, or else filters by name.
    pub fn step(&self, runner: Runner, arguments: Arguments) -> Option<Step> {
        let mut selection = Selection { paths: Vec::new(), filters: arguments.filters };
        for operand in arguments.operands {
            let (file, name) =
                operand.text.split_at(operand.text.find("::").unwrap_or(operand.text.len()));
            let entry = self.resolve(file);
            if path::is_glob(file) || self.files.exists(&entry) {
                selection.paths.push(entry);
                selection.filters.extend((!name.is_empty()).then(|| name.to_owned()));
            } else if !operand.doubtful {
                selection.filters.push(operand.text.to_owned());
            }
        }
        let scope = if selection.paths.is_empty() {
            vec![self.dir.clone()]
        } else {
            selection.paths.clone()
        };
        let (additions, stops_at_failure) = (arguments.additions, arguments.stops_at_failure);
        let step = Step {
            runner: Some(runner),
            command: String::new(),
            dir: self.dir.clone(),
            selection,
            scope,
            additions,
            stops_at_failure,
        };
        (!arguments.inert).then_some(step)
    }

    /// A test command that we cannot see into, so that any argument may narrow it.
    pub fn unreadable(&self, command: &str, args: &[&str]) -> Step {
        let selection = Selection {
            paths: Vec::new(),
            filters: args.iter().map(|&arg| arg.to_owned()).collect(),
        };
        Step { command: command.to_owned(), dir: self.dir.clone(), selection, ..Step::default() }
    }

    /// The steps of a script or recipe. One named as a test counts even if we know no runner in it.
    pub fn task(&self, name: &str, lines: &[String], extra: &[&str]) -> Vec<Step> {
        let steps: Vec<Step> = lines.iter().flat_map(|line| self.line(line, extra)).collect();
        let is_test = matches!(name.split([':', '-', '_']).next(), Some("test" | "tests"));
        let mut programs = lines
            .iter()
            .flat_map(|line| line.split(['&', ';', '|']))
            .filter_map(|part| part.split_whitespace().next());
        let does_work = programs.any(|program| {
            !matches!(program, "echo" | "printf" | "cat" | "exit" | "true" | "false" | ":")
        });
        if steps.is_empty() && is_test && does_work {
            vec![self.unreadable(name, extra)]
        } else {
            steps
        }
    }
}
