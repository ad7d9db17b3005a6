//! Programs that run a command given in their arguments: `sudo`, `docker run`, `xargs`, `find`.

use std::rc::Rc;

use super::variables::split_assignment;
use super::{Context, Scope, Walker, containers};
use crate::Word;
use crate::programs::{Call, Wraps, find};
use crate::word::Shape;

impl Walker<'_> {
    pub(super) fn wrapped(
        &mut self,
        index: usize,
        call: &Call,
        wraps: Wraps,
        outer: &Context,
    ) -> Word {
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

    pub(super) fn xargs(&mut self, index: usize, call: &Call, outer: &Context) -> Word {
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

    pub(super) fn find(&mut self, call: &Call, outer: &Context) -> Word {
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
