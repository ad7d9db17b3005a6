//! Programs that are handed code: shells, `eval`, `source`, Python, Node.

use std::rc::Rc;

use super::{Context, Walker};
use crate::command::Kind;
use crate::programs::{Call, Language, Role, code, conventions};
use crate::word::Shape;
use crate::{Reach, Unknown, Word};

impl Walker<'_> {
    /// Follows `script`, which the command at `index` hands to a shell.
    pub(super) fn code(&mut self, index: usize, script: &Word, context: &Context) -> Word {
        match script.shape {
            Shape::Exact | Shape::Pattern(_) => return self.source(&script.text, context),
            Shape::Setup => {}
            // No different from running the file by name.
            Shape::Stored if self.script.commands[index].program != "eval" => {
                self.script.commands[index].wrapper = false;
                self.mark_opaque(index, Kind::Other);
            }
            _ => {
                self.mark_opaque(index, Kind::Other);
                let command = &mut self.script.commands[index];
                (command.wrapper, command.code_from) = (false, Some(script.from.clone()));
                let program = command.program.clone();
                self.unknown(Unknown::Code(program));
            }
        }
        Word::unknown("")
    }

    /// The code in the file that `name` stands for; with no name, on standard input.
    fn code_in(&self, name: Option<&Word>, context: &Context) -> Option<Rc<Word>> {
        match name {
            Some(name) if !matches!(name.text.as_str(), "-" | "/dev/stdin") => {
                Some(self.content(name))
            }
            _ => context.input.clone(),
        }
    }

    pub(super) fn shell(&mut self, index: usize, call: &Call, outer: &Context) -> Word {
        let mut context = outer.under(&call.name);
        // `+e` and `+o name` turn options off.
        let options = call.rest.iter().take_while(|word| word.text.starts_with('+')).count();
        let rest = &call.rest[options..];
        let (script, positional) = match call.program.role {
            Role::Eval => (Some(Rc::new(Word::joined(rest, " "))), None),
            _ if call.arguments.has("-c") => {
                (Some(rest.first().cloned().unwrap_or_default().into()), rest.get(2..))
            }
            _ if call.arguments.has("-s") => (outer.input.clone(), Some(rest)),
            _ => (self.code_in(rest.first(), outer), rest.get(1..)),
        };
        let Some(script) = script else {
            self.mark_opaque(index, Kind::InteractiveShell);
            return Word::unknown("");
        };
        if outer.input.as_ref().is_some_and(|input| Rc::ptr_eq(input, &script)) {
            context.input = Some(Rc::default());
        }
        self.mark_wrapper(index);
        if call.program.role != Role::Shell {
            let sets_up = rest.first().is_some_and(|it| conventions::sets_up_environment(&it.text));
            if sets_up && matches!(script.shape, Shape::Stored | Shape::Setup) {
                self.script.commands[index].wrapper = false;
                self.script.commands[index].kind = Kind::Builtin;
                return Word::default();
            }
            return self.code(index, &script, &context);
        }
        self.child(call, outer, |walker| {
            walker.scope.enter_process();
            if let Some(zero) = rest.get(1).filter(|_| call.arguments.has("-c")) {
                walker.scope.set("0", vec![zero.clone()]);
            }
            walker.scope.positional = Some(positional.unwrap_or_default().into());
            walker.code(index, &script, &context)
        })
    }

    /// `./name`, where the script itself has just written that file.
    pub(super) fn run_written_script(
        &mut self,
        index: usize,
        name: &Word,
        call: &Call,
        outer: &Context,
    ) -> Word {
        let script = self.content(name);
        let first_line = script.text.lines().next().unwrap_or_default();
        if first_line.starts_with("#!") && !first_line.contains("sh") {
            self.scan(index, &script.text, Language::Script, call, outer);
            return Word::unknown("");
        }
        let context = outer.under(&call.name);
        self.child(call, outer, |walker| {
            walker.scope.enter_process();
            walker.scope.positional = Some(call.args.into());
            walker.source(&script.text, &context)
        })
    }

    pub(super) fn interpreter(
        &mut self,
        index: usize,
        call: &Call,
        language: Language,
        context: &Context,
    ) -> Word {
        let code = match language {
            _ if !call.code.is_empty() => Some(Rc::new(Word::joined(&call.code, "\n"))),
            // `php -- ARGUMENTS` reads its input.
            Language::Script if call.before_dashes == Some(0) && call.name.starts_with("php") => {
                context.input.clone()
            }
            Language::Script if call.dry_run && call.operands.is_empty() => None,
            Language::Script => self.code_in(call.operands.first(), context),
            _ if call.arguments.has("--file") => Some(Word::new("", Shape::Stored).into()),
            _ => call.operands.first().cloned().map(Rc::new),
        };
        match code.as_deref() {
            Some(code) if !code.is_opaque() => {
                self.scan(index, &code.text, language, call, context);
            }
            Some(code) => {
                let command = &mut self.script.commands[index];
                command.reach = Reach::Opaque;
                if code.shape != Shape::Stored && language == Language::Script {
                    (command.code_from, command.dry_run) = (Some(code.from.clone()), false);
                }
            }
            None => {}
        }
        match code {
            _ if language != Language::Script && context.diverted => call.printed(),
            Some(code) if code.text.contains("print(tempfile.mkdtemp(") => {
                conventions::new_temporary()
            }
            _ => Word::unknown(""),
        }
    }

    fn scan(&mut self, index: usize, text: &str, language: Language, call: &Call, outer: &Context) {
        if !self.spend(4 * text.len()) {
            return;
        }
        let scripts = code::scan(text, language, call, &mut self.script.commands[index]);
        let context = Context { input: None, ..outer.under(&call.name) };
        for script in scripts {
            self.child(call, outer, |walker| walker.source(&script, &context));
        }
    }
}
