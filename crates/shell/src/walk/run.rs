//! Running one program: listing it with its effects, then whatever it runs in turn.

use super::{Context, Walker, containers};
use crate::command::Kind;
use crate::programs::conventions::is_shell_script;
use crate::programs::{self, Call, Language, Role, git};
use crate::word::Shape;
use crate::{Command, Reach, Unknown, Word};

impl Walker<'_> {
    /// A command with no program yet, in the shell's present state.
    pub(super) fn command(&mut self, context: &Context) -> Command {
        let env = self.scope.environment();
        self.spend(256 + env.iter().map(|(name, value)| name.len() + value.len()).sum::<usize>());
        Command {
            env,
            cwd: self.scope.cwd.clone(),
            started_in: self.scope.cwd.clone(),
            unchecked_cd: self.scope.unchecked_cd.clone(),
            run_by: context.run_by.clone(),
            piped_from: context.piped_from.clone(),
            first_stage: context.first_stage,
            background: context.background,
            captured: context.captured,
            remote: context.remote,
            ..Command::default()
        }
    }

    pub(super) fn run(&mut self, words: &[Word], context: &Context) -> Word {
        let Some((first, args)) = words.split_first() else { return Word::default() };
        let input = context.input.as_deref();
        if !self.spend(words.iter().chain(input).map(Word::weight).sum()) {
            return Word::unknown("");
        }
        let Some(program) = programs::name(first) else {
            return self.unknown(Unknown::Program(first.text.chars().take(80).collect()));
        };
        let mut command = self.command(context);
        let mut call = Call::new(&program, args, input, self.scope.cwd.as_deref(), self.place);
        let file =
            call.input_file().filter(|it| !it.text.contains('\n')).map(|it| self.content(&it));
        call.input = file.as_deref().filter(|it| it.shape != Shape::Stored).or(input);
        command.program.clone_from(&program);
        command.invoked_as.clone_from(&first.text);
        command.args = args.to_vec();
        command.input = call.input.filter(|text| !text.is_opaque()).map(|text| text.text.clone());
        call.describe(&mut command, !context.diverted);
        self.weigh_losses(&call, &mut command);
        self.is_wary |= may_prepare_folder(&call, &command);
        self.spend(command.writes.len() * (64 + input.map_or(0, Word::weight)));
        for write in &command.writes {
            self.remember(write, &command);
        }
        let index = self.script.commands.len();
        self.script.commands.push(command);
        let output = self.follow(index, first, &program, &call, context);
        if self.applies_plan_to_destroy(&call) {
            call.arguments.push_flag("-destroy");
        }
        self.script.commands[index].arguments = call.arguments;
        containers::bring_home(&mut self.script.commands[index], context);
        output
    }

    /// Follows what the command at `index` runs in turn, and returns what it prints.
    fn follow(
        &mut self,
        index: usize,
        first: &Word,
        program: &str,
        call: &Call,
        context: &Context,
    ) -> Word {
        for script in call.arguments.values(call.program.script_flags).filter(|it| !it.is_opaque())
        {
            self.child(call, context, |it| it.source(&script.text, &context.under(&call.name)));
        }

        match call.program.role {
            // `python - --help` runs the code, and leaves the flag to it.
            Role::Interpreter(Language::Script) if !call.only_checks => {
                self.interpreter(index, call, Language::Script, context)
            }
            _ if call.dry_run && call.name == "command" => call.printed(),
            _ if call.dry_run => Word::unknown(""),
            Role::Plain if first.text.contains('/') && self.content(first).literal => {
                self.run_written_script(index, first, call, context)
            }
            Role::Plain
                if first.text.contains('/')
                    && (is_shell_script(program) || is_shell_script(&self.content(first).text)) =>
            {
                let from = self.content(first).from.clone();
                self.script.commands[index].code_from = (!from.is_empty()).then_some(from);
                Word::unknown("")
            }
            Role::Family if let Some(argv) = git::unaliased(call) => {
                self.mark_wrapper(index);
                self.subshell(context, |walker| walker.nested(|walker| walker.run(&argv, context)))
            }
            // It stays opaque, as a script of the same name would take the tool's place.
            Role::Family if let Some(argv) = programs::installed_tool(call) => {
                let inner = context.under(&call.name);
                self.child(call, context, |walker| {
                    walker.nested(|walker| walker.run(&argv, &inner))
                })
            }
            Role::Plain | Role::Family => {
                self.builtin(program, call.args, &call.operands, context);
                if context.diverted { self.printed(call) } else { Word::unknown("") }
            }
            Role::Wrapper(wraps) => self.wrapped(index, call, wraps, context),
            Role::Xargs => self.xargs(index, call, context),
            Role::Find => self.find(call, context),
            Role::Shell | Role::Eval | Role::Source => self.shell(index, call, context),
            Role::Interpreter(language) => self.interpreter(index, call, language, context),
        }
    }

    fn printed(&self, call: &Call) -> Word {
        match call.operands.as_slice() {
            [file] if call.name == "cat" && file.text != "-" => Word::clone(&self.content(file)),
            _ => call.printed(),
        }
    }

    /// Runs `step` as a child of the wrapper `call`: in its folder, with no effect on this shell.
    pub(super) fn child(
        &mut self,
        call: &Call,
        context: &Context,
        step: impl FnOnce(&mut Self) -> Word,
    ) -> Word {
        self.subshell(context, |walker| {
            walker.scope.cwd.clone_from(&call.cwd);
            step(walker)
        })
    }

    pub(super) fn mark_wrapper(&mut self, index: usize) {
        let command = &mut self.script.commands[index];
        (command.wrapper, command.reach) = (true, Reach::ReadOnly);
    }

    pub(super) fn mark_opaque(&mut self, index: usize, kind: Kind) {
        let command = &mut self.script.commands[index];
        (command.reach, command.kind) = (Reach::Opaque, kind);
    }
}

/// Whether a later `cd` may be safe after this, though its folder is not there now.
fn may_prepare_folder(call: &Call, command: &Command) -> bool {
    match call.program.role {
        Role::Shell => call.arguments.has("-e"),
        Role::Wrapper(_) | Role::Xargs | Role::Eval => false,
        _ => {
            command.reach != Reach::ReadOnly
                || matches!(&*call.name, "set" | "[" | "test" | "mktemp")
        }
    }
}
