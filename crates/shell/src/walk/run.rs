//! Running one program: listing it with its effects, then whatever it runs in turn.

use std::rc::Rc;

use super::variables::split_assignment;
use super::{Context, Scope, Walker, containers};
use crate::command::Kind;
use crate::programs::conventions::is_shell_script;
use crate::programs::{self, Call, Language, Role, Wraps, find, git};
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
        call.input = file.as_deref().or(input);
        command.program.clone_from(&program);
        command.invoked_as.clone_from(&first.text);
        command.args = args.to_vec();
        command.input = call.input.filter(|text| !text.is_opaque()).map(|text| text.text.clone());
        call.describe(&mut command, !context.diverted);
        self.weigh_losses(&call, &mut command);
        self.spend(command.writes.len() * (64 + input.map_or(0, Word::weight)));
        for write in &command.writes {
            self.remember(write, &command);
        }
        let index = self.script.commands.len();
        self.script.commands.push(command);
        for script in call.arguments.values(call.program.script_flags).filter(|it| !it.is_opaque())
        {
            self.child(&call, context, |it| it.source(&script.text, &context.under(&call.name)));
        }

        let output = match call.program.role {
            // `python - --help` runs the code, and leaves the flag to it.
            Role::Interpreter(Language::Script) if !call.only_checks => {
                self.interpreter(index, &call, Language::Script, context)
            }
            _ if call.dry_run && call.name == "command" => call.printed(),
            _ if call.dry_run => Word::unknown(""),
            Role::Plain if first.text.contains('/') && self.content(first).literal => {
                self.run_written_script(index, first, &call, context)
            }
            Role::Plain
                if first.text.contains('/')
                    && (is_shell_script(&program)
                        || is_shell_script(&self.content(first).text)) =>
            {
                let from = self.content(first).from.clone();
                self.script.commands[index].code_from = (!from.is_empty()).then_some(from);
                Word::unknown("")
            }
            Role::Family if let Some(argv) = git::unaliased(&call) => {
                self.mark_wrapper(index);
                self.subshell(context, |walker| walker.nested(|walker| walker.run(&argv, context)))
            }
            // It stays opaque, as a script of the same name would take the tool's place.
            Role::Family if let Some(argv) = programs::installed_tool(&call) => {
                let inner = context.under(&call.name);
                self.child(&call, context, |walker| {
                    walker.nested(|walker| walker.run(&argv, &inner))
                })
            }
            Role::Plain | Role::Family => {
                self.builtin(&program, args, &call.operands, context);
                if context.diverted { self.printed(&call) } else { Word::unknown("") }
            }
            Role::Wrapper(wraps) => self.wrapped(index, &call, wraps, context),
            Role::Xargs => self.xargs(index, &call, context),
            Role::Find => self.find(&call, context),
            Role::Shell | Role::Eval | Role::Source => self.shell(index, &call, context),
            Role::Interpreter(language) => self.interpreter(index, &call, language, context),
        };
        if self.applies_plan_to_destroy(&call) {
            call.arguments.push_flag("-destroy");
        }
        self.script.commands[index].arguments = call.arguments;
        containers::bring_home(&mut self.script.commands[index], context);
        output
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

    fn wrapped(&mut self, index: usize, call: &Call, wraps: Wraps, outer: &Context) -> Word {
        let mut context = outer.under(&call.name);
        let is_new_container = containers::starts_container(call);
        if wraps.remote {
            context.remote = true;
            context.mounts = containers::mounts(call).filter(|_| is_new_container && !outer.remote);
        }
        context.background |=
            call.name == "setsid" || wraps.remote && call.arguments.has("--detach");
        // `env $(cat .env) COMMAND` only sets variables.
        let rest = match call.rest {
            [first, rest @ ..] if call.name == "env" && prints_settings(first) => rest,
            rest => rest,
        };
        let settings = rest.iter().map_while(split_assignment).collect::<Vec<_>>();
        let mut argv = rest[settings.len()..].to_vec();
        if is_new_container {
            argv.splice(..0, containers::entry_point(call));
        }
        if let Some(first) = argv.first_mut().filter(|_| wraps.package) {
            // `prettier@3` runs `prettier`.
            first.text.truncate(first.text.rfind('@').filter(|&at| at > 0).unwrap_or(usize::MAX));
        }
        let script = match call.arguments.value(wraps.script_flags) {
            Some(script) => {
                Some(Word::joined(&[std::slice::from_ref(script), &argv].concat(), " "))
            }
            None => (wraps.joins && !argv.is_empty()).then(|| Word::joined(&argv, " ")),
        };
        if script.is_none() && argv.is_empty() {
            if wraps.shell_flags.is_none_or(|flags| !flags.is_empty() && !call.arguments.has(flags))
            {
                return Word::unknown("");
            }
            argv.push(Word::exact("sh"));
        }
        self.mark_wrapper(index);
        let step = |walker: &mut Self| {
            if wraps.remote {
                let folder = call.arguments.value("--workdir").filter(|_| is_new_container);
                walker.scope =
                    Scope { cwd: folder.and_then(|it| it.path(None)), ..Scope::default() };
            }
            // As far as a rule can tell, the file's name stands for its settings.
            if let Some(file) = call.arguments.value("-e -f").filter(|_| call.name == "dotenv") {
                walker.scope.set_exported("DOTENV", vec![file.clone()]);
            }
            for (name, value) in settings {
                walker.scope.set_exported(name, vec![value]);
            }
            match &script {
                Some(script) => walker.code(index, script, &context),
                None => walker.nested(|walker| walker.run(&argv, &context)),
            }
        };
        if wraps.same_shell { step(self) } else { self.child(call, outer, step) }
    }

    fn xargs(&mut self, index: usize, call: &Call, outer: &Context) -> Word {
        let from_file = call.arguments.value("--arg-file").map(|file| self.content(file));
        let input =
            from_file.or_else(|| outer.input.clone()).unwrap_or_else(|| Word::unknown("").into());
        let mut context = Context { input: Some(Rc::default()), ..outer.under(&call.name) };
        let (argv, listed) = match call.rest.iter().position(|word| word.text == ":::") {
            Some(at) => (&call.rest[..at], Some(self.any_of("{}".into(), &call.rest[at + 1..]))),
            None => (call.rest, None),
        };
        let item = listed.unwrap_or_else(|| self.item_of("{}".to_owned(), &input));
        let replaces = call.arguments.has("-I -i -J")
            || call.name == "parallel" && argv.iter().any(|word| word.text.contains("{}"));
        let mut argv = argv.to_vec();
        if argv.is_empty() {
            return Word::clone(&input);
        } else if replaces {
            let placeholder = call.arguments.value("-I -i -J").map_or("{}", |word| &word.text);
            argv = fill(&argv, placeholder, item, &mut context);
        } else if input.literal && !input.is_empty() {
            argv.extend(input.text.split_whitespace().map(Word::exact));
        } else {
            argv.push(item);
        }
        self.mark_wrapper(index);
        self.child(call, outer, |walker| match argv.as_slice() {
            // `parallel` hands its command to a shell.
            [script, ..] if call.name == "parallel" && script.text.contains(' ') => {
                walker.source(&Word::joined(&argv, " ").text, &context)
            }
            _ => walker.nested(|walker| walker.run(&argv, &context)),
        })
    }

    fn find(&mut self, call: &Call, outer: &Context) -> Word {
        let search = find::Search::of(call);
        for action in &search.commands {
            let mut context = outer.under(&call.name);
            let item = Word::new("{}", Shape::Paths(action.on.clone()));
            let argv = fill(&action.argv, "{}", item, &mut context);
            self.child(call, outer, |walker| walker.nested(|walker| walker.run(&argv, &context)));
        }
        if search.commands.is_empty() {
            Word::new("", Shape::Paths(search.found))
        } else {
            Word::unknown("")
        }
    }

    pub(super) fn mark_opaque(&mut self, index: usize, kind: Kind) {
        let command = &mut self.script.commands[index];
        (command.reach, command.kind) = (Reach::Opaque, kind);
    }
}

fn prints_settings(word: &Word) -> bool {
    !word.literal && word.text.starts_with(['$', '`']) && word.text.contains(".env")
}

/// Puts `item` in place of `placeholder`, now in `argv` and later in any script among it.
fn fill(argv: &[Word], placeholder: &str, mut item: Word, context: &mut Context) -> Vec<Word> {
    placeholder.clone_into(&mut item.text);
    let fill = |word: &Word| {
        if word.text.contains(' ') { word.clone() } else { word.filled(placeholder, &item) }
    };
    let argv = argv.iter().map(fill).collect();
    context.placeholder = Some(Rc::new((placeholder.to_owned(), item)));
    argv
}
