//! `find` expressions: which files reach each action.

use super::Call;
use crate::{Change, Command, Takes, Target, Word, path};

/// What one `find` or `fd` does.
#[derive(Default)]
pub(crate) struct Search {
    /// The files that it prints.
    pub found: Vec<Target>,
    pub commands: Vec<Action>,
    deleted: Vec<Target>,
    outputs: Vec<Word>,
}

/// A command that `-exec` runs.
pub(crate) struct Action {
    pub argv: Vec<Word>,
    pub on: Vec<Target>,
}

/// The names that pass the tests so far; `None` when any name does.
type Names = Option<Vec<String>>;

/// One level of parentheses.
struct Group {
    /// What held on entry.
    outer: Names,
    /// What passed the earlier `-o` branches.
    earlier: Names,
    negated: bool,
}

fn union(left: Names, right: Names) -> Names {
    let mut names = left?;
    names.extend(right?);
    (names.len() <= 64).then_some(names)
}

/// The name that a `-path` pattern insists on: `dist` in `./dist/*`.
fn name_in_path(pattern: &str) -> Option<String> {
    pattern.rsplit('/').find(|part| !matches!(*part, "" | "." | "*" | "**")).map(str::to_owned)
}

/// The names that a `-regex` for endings stands for: `.*\.py[co]`, `.*\.(o|a)`.
fn names_in_regex(regex: &str) -> Names {
    let endings = regex.trim_end_matches('$').strip_prefix(".*\\.")?.replace(['\\', '(', ')'], "");
    let is_plain = endings.chars().all(|c| c.is_alphanumeric() || "|[]".contains(c));
    is_plain.then(|| endings.split('|').map(|ending| format!("*.{ending}")).collect())
}

impl Search {
    pub fn of(call: &Call) -> Self {
        if call.name != "find" {
            return Self::of_fd(call);
        }
        let is_option = |word: &&Word| matches!(word.text.as_str(), "-H" | "-L" | "-P" | "-E");
        let args = &call.args[call.args.iter().take_while(is_option).count()..];
        let folders =
            args.iter().take_while(|word| !word.text.starts_with(['-', '(', '!'])).count();
        let (starts, expression) = (call.targets_or_here(&args[..folders]), &args[folders..]);
        let has = |test: &str, value: &str| {
            expression.windows(2).any(|pair| pair[0].text == test && pair[1].text == value)
        };
        let shallow = has("-maxdepth", "1") && !has("-type", "d");
        let reached = |names: &Names| reach(&starts, names, shallow);

        let mut search = Self::default();
        let mut groups = vec![Group { outer: None, earlier: Some(Vec::new()), negated: false }];
        let (mut names, mut negated, mut printed): (Names, _, _) = (None, false, false);
        let mut words = expression.iter().take(1024);
        while let Some(word) = words.next() {
            let was_negated = std::mem::take(&mut negated);
            match word.text.as_str() {
                "!" | "-not" => negated = !was_negated,
                "(" => groups.push(Group {
                    outer: names.clone(),
                    earlier: Some(Vec::new()),
                    negated: was_negated,
                }),
                ")" if groups.len() > 1 => {
                    let Some(group) = groups.pop() else { break };
                    names = if group.negated { group.outer } else { union(group.earlier, names) };
                }
                "-o" | "-or" | "," => {
                    let Some(group) = groups.last_mut() else { break };
                    group.earlier = union(group.earlier.take(), names.take());
                    names.clone_from(&group.outer);
                }
                test @ ("-name" | "-iname" | "-path" | "-ipath" | "-wholename") => {
                    let name = words.next().and_then(|w| {
                        if test.ends_with("name") && test != "-wholename" {
                            Some(if w.literal { w.text.clone() } else { w.pattern() })
                        } else {
                            name_in_path(&w.text)
                        }
                    });
                    if let Some(name) = name.filter(|name| !was_negated && name != "*") {
                        let lower = name.to_lowercase();
                        let folds = test.starts_with("-i") && lower != name;
                        names.get_or_insert_with(|| {
                            if folds { vec![name, lower] } else { vec![name] }
                        });
                    }
                }
                "-regex" | "-iregex" => {
                    let endings = words.next().and_then(|regex| names_in_regex(&regex.text));
                    names = names.or(endings.filter(|_| !was_negated));
                }
                // Nothing is lost with an empty file or folder, or with a link.
                "-empty" if !was_negated => names = Some(Vec::new()),
                "-type" | "-xtype"
                    if !was_negated && words.clone().next().is_some_and(|w| w.text == "l") =>
                {
                    names = Some(Vec::new());
                }
                "-prune" if matches!(words.clone().next(), Some(w) if w.text == "-o" || w.text == ")") =>
                {
                    names = Some(Vec::new());
                }
                "-delete" => search.deleted.extend(reached(&names)),
                "-print" | "-print0" | "-printf" => {
                    printed = true;
                    search.found.extend(reached(&names));
                }
                "-fprint" | "-fprint0" | "-fprintf" | "-fls" => {
                    search.outputs.extend(words.next().cloned());
                }
                "-exec" | "-execdir" | "-ok" | "-okdir" => {
                    let run = words.by_ref().take_while(|w| w.text != ";" && w.text != "+");
                    search
                        .commands
                        .push(Action { argv: run.cloned().collect(), on: reached(&names) });
                }
                _ => {}
            }
        }
        if words.len() < expression.len() && expression.len() > 1024 {
            search.deleted.push(Target::Unknown);
        }
        if !printed {
            search.found = reached(&groups.drain(..).fold(names, |all, g| union(g.earlier, all)));
        }
        search
    }

    fn of_fd(call: &Call) -> Self {
        let runs =
            |word: &Word| matches!(word.text.as_str(), "-x" | "-X" | "--exec" | "--exec-batch");
        let (own, command) =
            call.args.split_at(call.args.iter().position(runs).unwrap_or(call.args.len()));
        let mut arguments = crate::Arguments::default();
        arguments.read(own, call.program.grammar, usize::MAX);
        let operands: Vec<_> = arguments.operands().iter().map(|o| o.word.clone()).collect();
        let mut names: Vec<_> = arguments.values("-e").map(|e| format!("*.{}", e.text)).collect();
        if let Some(pattern) = operands.first().filter(|_| names.is_empty()) {
            let plain =
                pattern.text.trim_start_matches('^').trim_end_matches('$').replace("\\.", ".");
            if arguments.has("--glob") {
                names.push(pattern.text.clone());
            } else if plain != "."
                && plain.chars().all(|c| c.is_alphanumeric() || "._-".contains(c))
            {
                names.push(format!("*{plain}*"));
            }
        }
        let starts = call.targets_or_here(operands.get(1..).unwrap_or_default());
        let found: Vec<_> = starts.into_iter().map(|start| start.search(&names)).collect();
        let mut argv: Vec<_> =
            command.iter().skip(1).take_while(|w| w.text != ";").cloned().collect();
        if !argv.is_empty() && !argv.iter().any(|word| word.text.contains("{}")) {
            argv.push(Word::exact("{}"));
        }
        let commands = (!argv.is_empty()).then(|| Action { argv, on: found.clone() });
        Self { found, commands: commands.into_iter().collect(), ..Self::default() }
    }
}

fn reach(starts: &[Target], names: &Names, shallow: bool) -> Vec<Target> {
    let starts = starts.iter().take(64);
    match names {
        Some(names) if shallow || names.is_empty() => starts
            .flat_map(|start| names.iter().map(|name| start.entries(path::base_name(name))))
            .collect(),
        _ => {
            starts.map(|start| start.clone().search(names.as_deref().unwrap_or_default())).collect()
        }
    }
}

/// What `find` itself writes and deletes.
pub(super) fn describe(call: &Call, command: &mut Command) {
    let search = Search::of(call);
    for target in search.deleted {
        command.remove(target, Takes::Files);
    }
    for target in call.all_targets(&search.outputs) {
        command.write(target, Change::Replace(None));
    }
}
