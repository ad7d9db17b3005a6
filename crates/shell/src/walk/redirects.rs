//! A statement's redirects: what they feed it, and what they write.

use std::rc::Rc;

use super::history::Saved;
use super::{Context, Walker, containers};
use crate::command::Kind;
use crate::programs::conventions;
use crate::syntax::{Node, Redirect, Statement};
use crate::word::Shape;
use crate::{Change, Command, Loss, Read, Takes, Target, Word, Write};

struct Output {
    target: Target,
    append: bool,
    stdout: bool,
}

impl Walker<'_> {
    pub(super) fn redirected(&mut self, statement: &Statement, outer: &Context) -> Word {
        if statement.redirects.is_empty() {
            return self.node(&statement.node, outer);
        }
        let mut context = outer.clone();
        let (mut outputs, mut inputs) = (Vec::new(), Vec::new());
        let mut printed_away = false;
        for redirect in &statement.redirects {
            match redirect {
                Redirect::Text(text) => context.input = Some(self.expand_whole(text, outer).into()),
                Redirect::Input(from) => {
                    let name = self.expand_whole(from, outer);
                    inputs.extend(name.path(self.scope.cwd.as_deref()));
                    context.input = Some(self.content(&name));
                }
                Redirect::Output { to, append, stdout } => {
                    printed_away |= stdout;
                    for name in self.expand_all(std::slice::from_ref(to), outer) {
                        let files = name.targets(self.scope.cwd.as_deref()).into_iter();
                        let output = |target| Output { target, append: *append, stdout: *stdout };
                        outputs.extend(files.filter(|file| !file.is_stream()).map(output));
                    }
                }
            }
        }
        context.diverted |= printed_away;

        // A block's redirects belong to no one command in it, so they get a command of their own.
        let first = self.script.commands.len();
        if !matches!(statement.node, Node::Simple { .. }) && !outputs.is_empty() {
            self.push_bare(outer);
        }
        let printed = self.node(&statement.node, &context);
        if !outputs.is_empty() || !inputs.is_empty() {
            let owner = self.owner(first, outer);
            let mut command = std::mem::take(&mut self.script.commands[owner]);
            for output in outputs {
                self.write(output, &printed, &mut command, outer);
            }
            let whole = command.program == "cat" && command.args.is_empty() && !context.diverted;
            inputs.retain(|path| !path.starts_with("/dev/") && !outer.remote);
            command.reads.extend(inputs.into_iter().map(|path| Read { path, whole, lines: None }));
            self.script.commands[owner] = command;
        }
        if printed_away { Word::default() } else { printed }
    }

    /// The statement's own command, which follows those of the substitutions in its words.
    fn owner(&mut self, first: usize, context: &Context) -> usize {
        let own = |command: &Command| command.captured == context.captured;
        let mut later = self.script.commands[first..].iter();
        let found = if context.captured { later.rposition(own) } else { later.position(own) };
        found.map_or_else(|| self.push_bare(context), |index| first + index)
    }

    /// Lists a command that has no program, and returns its index.
    pub(super) fn push_bare(&mut self, context: &Context) -> usize {
        let command = Command { kind: Kind::Builtin, ..self.command(context) };
        self.script.commands.push(command);
        self.script.commands.len() - 1
    }

    fn write(&mut self, output: Output, printed: &Word, writer: &mut Command, context: &Context) {
        let text = printed.as_literal().filter(|text| output.stdout && self.spend(text.len()));
        let text = text.map(str::to_owned);
        let change = if output.append { Change::Append(text) } else { Change::Replace(text) };
        let write = Write { target: output.target, change };
        if context.remote {
            writer.remote_writes.push(write);
            return containers::bring_home(writer, context);
        }
        if let (Shape::Changes(files), true) = (&printed.shape, output.stdout) {
            self.note_backups(files, writer.args.iter().any(|word| word.text == "HEAD"));
        }
        self.refill(&write);
        writer.losses.extend(lost_by(writer, &write));
        self.scope.saved = Saved::Nothing;
        self.remember(&write, writer);
        if let (Shape::Paths(_), Target::Path(list), true) =
            (&printed.shape, &write.target, output.stdout)
        {
            self.files.insert(list.clone(), printed.clone().into());
        }
        writer.writes.push(write);
    }

    /// Keeps the text of a file that the script writes, in case it goes on to run it.
    pub(super) fn remember(&mut self, write: &Write, writer: &Command) {
        let Target::Path(path) = &write.target else { return };
        match &write.change {
            Change::Replace(Some(text)) => {
                self.files.insert(path.clone(), Rc::new(Word::exact(text)));
            }
            Change::Append(Some(text)) if self.files.contains_key(path) => {
                if let Some(content) = self.files.get_mut(path) {
                    Rc::make_mut(content).push(&Word::exact(text));
                }
            }
            Change::Replace(None) if matches!(&*writer.program, "curl" | "wget") => {
                let address = writer.args.iter().find(|word| word.text.contains("://"));
                let mut download = Word::unknown(address.map_or("", |word| &word.text));
                download.from.push(writer.program.clone());
                self.files.insert(path.clone(), Rc::new(download));
            }
            Change::Mode | Change::Touch => {}
            _ => drop(self.files.remove(path)),
        }
    }

    /// What a program finds in the file `name`.
    pub(super) fn content(&self, name: &Word) -> Rc<Word> {
        let path = name.path(self.scope.cwd.as_deref());
        match path.as_deref() {
            Some("/dev/null") => Rc::default(),
            Some(path) if let Some(written) = self.files.get(path) => Rc::clone(written),
            _ if conventions::holds_settings(&name.text) => Rc::new(Word::new("", Shape::Setup)),
            _ => Rc::new(Word::new("", Shape::Stored)),
        }
    }
}

/// `: > FILE` empties the file, and so does `sort FILE > FILE`. `git show HEAD:FILE > FILE` is
/// `git restore` by another name.
fn lost_by(command: &Command, write: &Write) -> Option<Loss> {
    let (file, Change::Replace(text)) = (write.target.place()?, &write.change) else { return None };
    let only_empties = matches!(&*command.program, "" | ":" | "true" | "cat" | "echo" | "printf");
    if only_empties && text.as_deref() == Some("") || command.reads.iter().any(|it| it.path == file)
    {
        return Some(Loss { target: write.target.clone(), takes: Takes::Content });
    }
    let [show, object] = command.args.as_slice() else { return None };
    let (_, name) = object.text.split_once(':')?;
    let reverts = command.program == "git" && show.text == "show" && file.ends_with(name);
    // Stages 1 to 3 are the sides of a conflict.
    (reverts && !object.text.starts_with(':'))
        .then(|| Loss { target: write.target.clone(), takes: Takes::Changes })
}
