//! Applies a program's rules to one call.

use super::program::{Act, Pick, Rule};
use super::{Call, Language, Role, git, table};
use crate::{Change, Command, Intent, Loss, Reach, Read, Takes, Target, Word, Write};

impl Call<'_> {
    /// Fills in what `command` does. `visible` tells whether its output reaches the terminal.
    pub fn describe(&self, command: &mut Command, visible: bool) {
        command.cwd.clone_from(&self.cwd);
        (command.reach, command.kind) = (self.program.reach, self.program.kind);
        command.runs_code = matches!(
            self.program.role,
            Role::Shell
                | Role::Eval
                | Role::Source
                | Role::Interpreter(Language::Script | Language::Awk)
        ) || self.name != command.program
            && command.program.starts_with("python");
        command.dry_run = self.dry_run;
        if self.dry_run {
            if command.reach == Reach::Listed {
                command.reach = Reach::ReadOnly;
            }
            return;
        }
        for rule in &self.program.rules {
            let wanted = rule.when.is_empty() || self.arguments.has(rule.when);
            if wanted && !self.arguments.has(rule.unless) {
                self.apply(rule, command, visible);
            }
        }
        if command.reach == Reach::Opaque
            && !matches!(self.program.role, Role::Wrapper(_))
            && let Some(intent) = table::intent_by_name(&command.program, self)
        {
            command.intend(intent);
        }
        command.settle();
    }

    fn apply(&self, rule: &Rule, command: &mut Command, visible: bool) {
        let targets = || self.pick(rule.pick).into_iter();
        match &rule.act {
            Act::Read | Act::Show => {
                let shown = visible && matches!(rule.act, Act::Show);
                let (whole, lines) = if shown { self.shown() } else { (false, None) };
                for target in targets() {
                    if let Target::Path(path) = target {
                        command.reads.push(Read { path, whole, lines });
                    }
                }
            }
            Act::Write(change) => {
                targets().for_each(|target| command.write(target, change.clone()));
            }
            Act::Save => {
                let text = self.input.filter(|_| self.operands.len() < 16);
                let text = text.and_then(|word| word.as_literal()).map(str::to_owned);
                let appends = self.arguments.has("--append");
                let change = if appends { Change::Append(text) } else { Change::Replace(text) };
                targets().for_each(|target| command.write(target, change.clone()));
            }
            Act::Fill => self.fill(self.pick(rule.pick), command),
            Act::Tidy => command.tidies.extend(targets().filter(|_| !command.remote)),
            Act::Use => command.stores.extend(self.words(rule.pick)),
            Act::Lose(takes) => targets().for_each(|target| command.lose(target, *takes)),
            Act::Intend(intent) => command.intend(*intent),
            Act::Escape => command.reach = Reach::Opaque,
            Act::Custom(describe) => describe(self, command),
        }
    }

    /// Unpacks into `folders`. The repository's root is left out: it says nothing of what changes.
    pub(super) fn fill(&self, folders: Vec<Target>, command: &mut Command) {
        for folder in folders {
            if !matches!(&folder, Target::Path(path) if Some(path.as_str()) == self.place.root) {
                command.write(folder.search(&[]), Change::Copy { from: None });
            }
        }
    }

    pub(super) fn pick(&self, pick: Pick) -> Vec<Target> {
        match pick {
            Pick::Pathspecs => git::pathspecs(self, &self.operands),
            Pick::Repository => vec![git::work_tree(self)],
            _ => self.all_targets(&self.words(pick)),
        }
    }

    /// The file that it reads in place of its standard input.
    pub fn input_file(&self) -> Option<Word> {
        self.words(self.program.source?).pop()
    }

    fn words(&self, pick: Pick) -> Vec<Word> {
        let mut words: Vec<_> = match pick {
            Pick::All | Pick::Pathspecs => self.operands.clone(),
            Pick::Leading => {
                let sure = self.arguments.operands().iter().position(|it| !it.doubtful);
                self.operands.iter().take(sure.map_or(usize::MAX, |at| at + 1)).cloned().collect()
            }
            Pick::Last => self.operands.last().cloned().into_iter().collect(),
            Pick::AfterFirst(flags) => {
                // BSD `sed -i ''` has an empty operand, and `awk` takes settings among its files.
                let given = self.operands.iter().filter(|word| !word.is_empty());
                let files = given.skip(usize::from(!self.arguments.has(flags)));
                files
                    .filter(|w| !(self.name.ends_with("awk") && w.text.contains('=')))
                    .cloned()
                    .collect()
            }
            Pick::Nth(index) => self.operands.get(index).cloned().into_iter().collect(),
            Pick::ValueOf(flags) => self.arguments.values(flags).cloned().collect(),
            Pick::Prefixed(prefix) => {
                let marked = self.operands.iter().filter(|word| word.text.starts_with(prefix));
                marked.map(|word| word.after(prefix.len())).collect()
            }
            Pick::Repository => Vec::new(),
        };
        words.retain(|word| word.text != "-");
        words
    }

    /// Whether a program that prints a file prints all of it, or else which lines.
    fn shown(&self) -> (bool, Option<(u32, u32)>) {
        let count = self.arguments.value("-n").map(|word| word.text.as_str());
        match self.name.as_str() {
            "head" if !self.arguments.has("-c") => {
                let last = count.map_or(self.arguments.count().or(Some(10)), |n| n.parse().ok());
                (false, last.map(|last| (1, last)))
            }
            "head" | "tail" => (count == Some("+1"), None),
            "sed" | "gsed" => {
                let script = self.code.first().or(self.operands.first()).map_or("", |w| &w.text);
                let range = script.trim().strip_suffix('p').filter(|_| self.arguments.has("-n"));
                let lines = range.filter(|_| self.code.len() < 2).and_then(line_range);
                (lines == Some((1, u32::MAX)), lines)
            }
            _ => (!self.arguments.has("--line-range"), None),
        }
    }
}

fn line_range(range: &str) -> Option<(u32, u32)> {
    let (first, last) = range.split_once(',').unwrap_or((range, range));
    Some((
        first.trim().parse().ok()?,
        if last == "$" { u32::MAX } else { last.trim().parse().ok()? },
    ))
}

impl Command {
    pub(super) fn write(&mut self, target: Target, change: Change) {
        if !target.is_stream() {
            self.writes.push(Write { target, change });
        }
    }

    pub(super) fn lose(&mut self, target: Target, takes: Takes) {
        if !matches!(takes, Takes::Changes | Takes::Content) {
            self.intend(Intent::Delete);
        }
        self.losses.push(Loss { target, takes });
    }

    /// Deletes `target` for good.
    pub(super) fn remove(&mut self, target: Target, takes: Takes) {
        self.write(target.clone(), Change::Delete);
        self.lose(target, takes);
    }

    fn intend(&mut self, intent: Intent) {
        if !self.intents.contains(&intent) {
            self.intents.push(intent);
        }
    }

    /// Makes `reach` agree with the writes, and sets apart those that happen on another machine.
    pub(super) fn settle(&mut self) {
        if !self.writes.is_empty() {
            let unlisted = self.remote || self.writes.iter().any(|w| w.target == Target::Unknown);
            self.reach = self.reach.max(if unlisted { Reach::Opaque } else { Reach::Listed });
        }
        if self.remote {
            self.reads.clear();
            self.remote_writes.append(&mut self.writes);
        }
    }
}
