//! Simple commands that the shell handles itself: assignments, functions, `cd`, `read`.

use std::rc::Rc;

use super::{Context, MAX_ROUNDS, Scope, Walker};
use crate::programs::{conventions, printf};
use crate::syntax::{Assignment, Expansion, Part, Parts, Statement};
use crate::word::Shape;
use crate::{Unknown, Word};

impl Walker<'_> {
    pub(super) fn simple(
        &mut self,
        assignments: &[Assignment],
        words: &[Parts],
        context: &Context,
    ) -> Word {
        if let Some((name, choices)) = self.open_choice(words) {
            return self.each_choice(&name, &choices, |it| it.simple(assignments, words, context));
        }
        let argv = self.expand_all(words, context);
        let before = (!assignments.is_empty() && !argv.is_empty()).then(|| self.scope.clone());
        for assignment in assignments {
            self.assign(assignment, context);
            if before.is_some() {
                self.scope.export(&assignment.name);
            }
        }
        let Some(name) = argv.first() else {
            self.push_bare(context);
            return Word::default();
        };
        let output = match self.scope.functions.get(&name.text).cloned() {
            Some(body) => self.call(&argv, &body, context),
            None => self.run(&argv, context),
        };
        if let Some(before) = before {
            self.scope.restore(&before, assignments.iter().map(|a| a.name.as_str()));
        }
        output
    }

    /// A variable among `words` to which earlier branches gave different values.
    fn open_choice(&self, words: &[Parts]) -> Option<(String, Vec<Rc<[Word]>>)> {
        let choices = |part: &Part| {
            let Part::Expansion { kind: Expansion::Variable { name, .. }, .. } = part else {
                return None;
            };
            let choices = &self.scope.variables.get(name)?.choices;
            (self.rounds < MAX_ROUNDS && !choices.is_empty())
                .then(|| (name.clone(), choices.clone()))
        };
        words.iter().flatten().find_map(choices)
    }

    fn each_choice(
        &mut self,
        name: &str,
        choices: &[Rc<[Word]>],
        mut step: impl FnMut(&mut Self) -> Word,
    ) -> Word {
        let (start, rounds, mut end) = (self.scope.clone(), self.rounds, None::<Scope>);
        self.rounds *= choices.len();
        for choice in choices {
            self.scope = start.clone();
            self.scope.set(name, choice.to_vec());
            step(self);
            end.get_or_insert_with(|| self.scope.clone()).merge(&self.scope);
        }
        (self.scope, self.rounds) = (end.unwrap_or(start), rounds);
        Word::unknown("")
    }

    fn call(&mut self, argv: &[Word], body: &Rc<Statement>, context: &Context) -> Word {
        let name = &argv[0].text;
        self.spend(self.uncalled.len());
        self.uncalled.retain(|other| !Rc::ptr_eq(other, body));
        if self.calls.iter().filter(|running| Rc::ptr_eq(running, body)).count() > 1 {
            let forks = context.background && (context.diverted || !context.piped_from.is_empty());
            return if forks {
                self.unknown(Unknown::ForkBomb(name.clone()))
            } else {
                Word::unknown("")
            };
        }
        self.calls.push(Rc::clone(body));
        let positional = self.scope.positional.replace(argv[1..].into());
        let output = self.nested(|walker| walker.statement(body, context));
        self.scope.positional = positional;
        self.calls.pop();
        output
    }

    /// Applies what the builtin `name` does to the shell's state.
    pub(super) fn builtin(
        &mut self,
        name: &str,
        args: &[Word],
        operands: &[Word],
        context: &Context,
    ) {
        match name {
            "cd" | "pushd" => {
                let to = match operands.first() {
                    Some(word) if word.text == "-" => self.scope.previous.clone(),
                    Some(word) => word.path(self.scope.cwd.as_deref()).or_else(|| temporary(word)),
                    None => self.place.home.map(str::to_owned),
                };
                if name == "pushd" {
                    self.scope.pushed.push(self.scope.cwd.clone());
                }
                self.scope.change_directory(to);
                if !self.is_wary {
                    self.scope.unchecked_cd =
                        self.scope.previous.clone().zip(self.scope.cwd.clone());
                }
            }
            "popd" => {
                let to = self.scope.pushed.pop().flatten();
                self.scope.change_directory(to);
            }
            "read" | "mapfile" | "readarray" => {
                for name in operands {
                    let written = format!("${}", name.text);
                    let value = match context.input.as_deref() {
                        Some(input) if operands.len() == 1 => {
                            self.item_of(written, &self.split(input))
                        }
                        _ => Word::unknown(written),
                    };
                    self.scope.set(&name.text, vec![value]);
                }
            }
            "unset" => {
                for name in operands {
                    self.scope.set(&name.text, Vec::new());
                    Rc::make_mut(&mut self.scope.functions).remove(&name.text);
                }
            }
            "getopts" | "let" => {
                for word in operands {
                    self.scope.forget(word.text.split(['=', '+', '-']).next().unwrap_or_default());
                }
            }
            "printf" if args.len() > 1 && args[0].text == "-v" => {
                let unknown = || Word::unknown(format!("${}", args[1].text));
                self.scope.set(&args[1].text, vec![printf(&args[2..]).unwrap_or_else(unknown)]);
            }
            "set"
                if args
                    .first()
                    .is_some_and(|w| w.text == "--" || !w.text.starts_with(['-', '+'])) =>
            {
                self.scope.positional = Some(operands.into());
            }
            "shift" => {
                let count = operands.first().map_or(Some(1), |word| word.text.parse().ok());
                let rest = |all: &[Word]| Some(all.get(count?..)?.into());
                self.scope.positional = self.scope.positional.as_deref().and_then(rest);
            }
            "trap" if operands.len() > 1 && operands[0].text != "-" => {
                self.traps.push(operands[0].clone());
            }
            _ => {}
        }
    }

    /// `input` with a space for each character of `IFS`.
    fn split(&self, input: &Word) -> Word {
        match self.variable("IFS").as_deref() {
            Some([separators]) if input.literal => {
                Word::exact(input.text.replace(|c| separators.text.contains(c), " "))
            }
            _ => input.clone(),
        }
    }

    /// One item, whichever it may be, of the list that `input` holds.
    pub(super) fn item_of(&self, written: String, input: &Word) -> Word {
        let mut item = match &input.shape {
            Shape::Exact | Shape::Pattern(_) => self.any_of(written, &input.fields()),
            Shape::Paths(_) => Word::new(written, input.shape.clone()),
            _ => Word::unknown(written),
        };
        item.credit(&input.from);
        item
    }
}

/// A stand-in for a folder such as `/tmp/run-$$`, whose exact name changes nothing.
fn temporary(folder: &Word) -> Option<String> {
    let pattern = folder.pattern();
    let name = pattern.strip_prefix("/tmp/").filter(|name| !name.starts_with(['*', '.']))?;
    Some(conventions::temporary_path("/tmp", name))
}
