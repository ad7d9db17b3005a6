//! Whether the commands around a test run leave its output worth believing.

use chainward_runners::Report;
use chainward_shell::{Change, Command, Reach, Target, path};

use super::call::TestCall;
use crate::{Facts, FileKind, FileKinds, Outcome};

/// They pass on the end of what they are given, where the summary is.
const FAITHFUL: [&str; 5] = ["tail", "tee", "cat", "less", "more"];

/// They drop lines and add none.
const SELECTIVE: [&str; 10] =
    ["tr", "grep", "egrep", "fgrep", "rg", "head", "sort", "uniq", "cut", "wc"];

/// They build, lint or install, and print nothing of the agent's choosing.
const TOOLS: [&str; 31] = [
    "cargo", "go", "npm", "pnpm", "yarn", "bun", "make", "just", "uv", "poetry", "pip", "pip3",
    "ruff", "mypy", "pyright", "flake8", "pylint", "coverage", "tsc", "eslint", "biome", "oxlint",
    "golangci-lint", "staticcheck", "rustc", "rustup", "nvm", "conda", "chainward", "git", "find",
];

const INTERPRETERS: [&str; 5] = ["python", "node", "perl", "ruby", "php"];

/// What the rest of a call means for its test run.
#[derive(Default)]
pub(super) struct Company {
    /// A filter may have dropped any line, so no pass can be seen.
    pub(super) selective: Option<String>,
    /// That filter lets each of Cargo's summaries through, whatever it says.
    pub(super) keeps_summaries: bool,
    /// Only the end of the output is left.
    pub(super) is_cut: bool,
    /// The tests ran while `git stash` held these paths, or with none, every tracked file.
    pub(super) stashed: Option<Vec<String>>,
    /// What the call spells out and may print.
    spelled: String,
}

impl Company {
    /// Fails with the reason why the call proves nothing.
    pub(super) fn of(
        call: &TestCall,
        outcome: &Outcome,
        facts: &dyn Facts,
        kinds: &FileKinds,
    ) -> Result<Self, String> {
        let first = call.positions.first().copied().unwrap_or_default();
        let mut logs: Vec<&Target> = call.commands().flat_map(saved).collect();
        let cutters = call.others().filter(|(_, it)| it.program == "tail" || is_selective(it));
        let cutters: Vec<_> = cutters.collect();
        let is_whole = matches!(cutters[..], [(_, only)] if has_room(only, outcome));
        let keeps_summaries = matches!(cutters[..], [(_, only)] if finds_summaries(only));
        let is_test = |program: &String| {
            call.commands().any(|test| test.program == *program || test.run_by.contains(program))
        };
        let mut company = Self { is_cut: outcome.partial, keeps_summaries, ..Self::default() };
        let mut stash = None;
        for (position, command) in call.others() {
            let is_after = position > first;
            let is_log = |file: &str| logs.contains(&&Target::Path(file.to_owned()));
            let reads_log = command.reads.iter().any(|read| is_log(&read.path));
            let is_filter = is_after
                && command.reads.iter().all(|read| is_log(&read.path))
                && (reads_log || command.piped_from.iter().any(is_test));
            let program = command.program.as_str();
            if is_filter && FAITHFUL.contains(&program) {
                logs.extend(saved(command));
                company.is_cut |= program == "tail" && !is_whole;
            } else if is_filter && is_selective(command) {
                company.selective = (!is_whole).then(|| command.program.clone());
            } else if is_filter || !company.accepts(command, is_after) {
                return Err(format!(
                    "`{program}` in the same call could have printed the results; run the tests on their own"
                ));
            } else if !is_after {
                stash = stashed_paths(command, facts).or(stash.filter(|_| !command.moves_head()));
            } else if command.moves_head() && stash.is_some() {
                company.stashed = stash.take();
            } else if command.moves_head() || changes_project(command, facts, kinds) {
                return Err(format!(
                    "`{program}` changed files after the tests began; run the tests last"
                ));
            }
        }
        Ok(company)
    }

    /// Whether a command that does not filter the tests' output can be told from them.
    fn accepts(&mut self, command: &Command, is_after: bool) -> bool {
        let program = command.program.as_str();
        let words = || command.args.iter().map(|word| word.text.as_str());
        let is_spelled = command.args.iter().all(|word| word.from.is_empty());
        let has_code = command.code_from.is_none()
            && (command.input.is_some() || command.arguments.has("-c -e"));
        let is_redirected = command.reach < Reach::Opaque && !command.writes.is_empty();
        let language = program.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        if command.captured
            || command.is_harmless_builtin()
            || command.is_formatter()
            || (is_redirected && !is_after)
        {
            true
        } else if matches!(program, "echo" | "printf")
            || (INTERPRETERS.contains(&language) && has_code && !is_after)
        {
            self.spelled.extend(words().chain(command.input.as_deref()).flat_map(|it| [it, " "]));
            is_spelled
        } else if INTERPRETERS.contains(&language) {
            command.arguments.has("-m --version")
        } else if program == "git" {
            !words().any(|word| matches!(word, "show" | "cat-file" | "grep"))
        } else {
            let filters_other = !command.piped_from.is_empty() && command.reads.is_empty();
            let prints_nothing_given = command.reads.is_empty() && command.input.is_none();
            TOOLS.contains(&program)
                || command.reach == Reach::Listed && program != "tee"
                || command.reach == Reach::ReadOnly && (filters_other || prints_nothing_given)
        }
    }

    /// Whether the counts in the output change without the lines that the call spells out.
    pub(super) fn has_printed(
        &self,
        output: &str,
        report: &Report,
        read: impl Fn(&str) -> Option<Report>,
    ) -> bool {
        if self.spelled.is_empty() {
            return false;
        }
        let spelled = self.spelled.replace("\\t", "\t");
        let is_spelled = |line: &&str| {
            (5..=spelled.len()).contains(&line.trim().len()) && spelled.contains(line.trim())
        };
        if !output.lines().any(|line| is_spelled(&line)) {
            return false;
        }
        let rest: String = output.split_inclusive('\n').filter(|line| !is_spelled(line)).collect();
        let counts =
            |it: &Report| (it.passed, it.failed, it.named_passes, it.tests.len(), it.errors.len());
        read(&rest).is_none_or(|rest| counts(&rest) != counts(report))
    }
}

/// The files that hold a command's output and nothing older.
fn saved(command: &Command) -> impl Iterator<Item = &Target> {
    let anew = command.writes.iter().filter(|write| matches!(write.change, Change::Replace(_)));
    anew.map(|write| &write.target)
}

fn is_selective(command: &Command) -> bool {
    let script = command.arguments.operands().first().map_or("", |it| it.word.text.as_str());
    match command.program.as_str() {
        "sed" => command.arguments.has("-n") && script.ends_with('p') && !script.starts_with('s'),
        "awk" => !script.contains('{'),
        program => SELECTIVE.contains(&program),
    }
}

/// Whether it is `grep "test result"`, alone or among alternatives.
fn finds_summaries(command: &Command) -> bool {
    let words: Vec<&str> = command.args.iter().map(|word| word.text.as_str()).collect();
    let (pattern, or) = match (command.program.as_str(), &words[..]) {
        ("grep", [pattern]) => (pattern, "\\|"),
        ("grep", ["-E", pattern]) | ("egrep" | "rg", [pattern]) => (pattern, "|"),
        _ => return false,
    };
    let is_heading = |it: &str| it.trim_matches(['^', '(', ')', ':']) == "test result";
    pattern.split(or).any(is_heading)
}

/// Whether a `head` or `tail` would have let more lines through than there are.
fn has_room(command: &Command, outcome: &Outcome) -> bool {
    /// Clients trim blank lines from both ends.
    const TRIMMED: usize = 4;
    let limit = match command.arguments.value("-n") {
        Some(word) if word.text.starts_with('+') => None,
        Some(word) => word.text.parse().ok(),
        None => command.arguments.count(),
    };
    matches!(command.program.as_str(), "head" | "tail")
        && limit.is_some_and(|limit| outcome.output.lines().count() + TRIMMED < limit as usize)
}

/// The root-relative paths that a `git stash` is limited to.
fn stashed_paths(command: &Command, facts: &dyn Facts) -> Option<Vec<String>> {
    let words = command.arguments.operands().iter().map(|operand| operand.word.text.as_str());
    let words: Vec<&str> = words.collect();
    let paths = match words.as_slice() {
        _ if command.program != "git" => return None,
        ["stash", "pop" | "apply" | "list" | "show" | "drop", ..] => return None,
        ["stash", "save", ..] => &[],
        ["stash", "push", paths @ ..] | ["stash", paths @ ..] => paths,
        _ => return None,
    };
    let relative = |word: &&str| {
        path::below(facts.root(), &path::join(command.cwd.as_deref()?, word)).map(str::to_owned)
    };
    paths.iter().map(relative).collect()
}

fn changes_project(command: &Command, facts: &dyn Facts, kinds: &FileKinds) -> bool {
    let writes = command.writes.iter().filter(|write| write.change != Change::MakeDir);
    writes.map(|write| &write.target).any(|target| match target {
        Target::Path(file) | Target::Glob(file) => {
            path::below(facts.root(), file).is_some_and(|file| {
                !matches!(kinds.of(file), FileKind::Docs | FileKind::Ignore)
                    && !facts.git_ignores(file, true)
            })
        }
        Target::Found { .. } | Target::Unknown => true,
    })
}
