//! The test commands in a shell call.

use chainward_runners::{Invocation, recognise};
use chainward_shell::{Command, Place, Script, analyze, path};

use crate::{Facts, Policy};

/// Whether a script starts a test runner, so that the files it leaves behind are a test run's.
pub(crate) fn runs_tests(policy: &Policy, facts: &dyn Facts, script: &Script) -> bool {
    TestCall::find(policy, facts, script).is_some()
}

/// The commands of one script that run tests.
pub(super) struct TestCall<'a> {
    /// All of them as one.
    pub(super) invocation: Invocation,
    /// Their places in the script, in order.
    pub(super) positions: Vec<usize>,
    script: &'a Script,
    /// The commands that `test:` is made of.
    configured: Vec<Command>,
    /// One of them ran somewhere other than in this work tree.
    pub(super) elsewhere: bool,
}

impl<'a> TestCall<'a> {
    pub(super) fn find(policy: &Policy, facts: &dyn Facts, script: &'a Script) -> Option<Self> {
        let root = facts.root();
        let place = Place { cwd: root, home: Some(&facts.user().home), root: Some(root) };
        let line = policy.test.as_deref().unwrap_or_default();
        let mut configured = analyze(line, &place).commands;
        configured.retain(|command| !command.wrapper && !command.is_harmless_builtin());

        let mut found = Vec::new();
        let mut elsewhere = false;
        for (position, command) in script.commands.iter().enumerate() {
            if command.wrapper || command.dry_run || command.is_harmless_builtin() {
                continue;
            }
            let own = configured.last().and_then(|last| extra_arguments(command, last));
            let dir = command.started_in.as_deref().and_then(|dir| path::below(root, dir));
            let dir = dir.filter(|_| !command.remote);
            let known = recognised(facts, dir.unwrap_or_default(), command);
            let invocation = match (known, own) {
                (Some(known), _) if dir.is_some() => known,
                (_, Some(extra))
                    if chainward_runners::recognise_line(facts, "", line).is_none() =>
                {
                    Invocation::unknown(line, &extra)
                }
                (Some(known), own) => {
                    elsewhere |= own.is_none();
                    known
                }
                (None, _) => continue,
            };
            elsewhere |= invocation.dir.starts_with("..");
            found.push((position, invocation));
        }
        let positions = found.iter().map(|(position, _)| *position).collect();
        let invocation = found.into_iter().map(|(_, it)| it).reduce(Invocation::then)?;
        Some(Self { invocation, positions, script, configured, elsewhere })
    }

    pub(super) fn commands(&self) -> impl Iterator<Item = &'a Command> {
        self.positions.iter().map(|&position| &self.script.commands[position])
    }

    /// The script's other commands, each with its place.
    pub(super) fn others(&self) -> impl Iterator<Item = (usize, &'a Command)> {
        self.script.commands.iter().enumerate().filter(|(position, command)| {
            !command.wrapper
                && !self.positions.contains(position)
                && !self.configured.iter().any(|own| extra_arguments(command, own).is_some())
        })
    }

    pub(super) fn line(&self) -> String {
        self.commands().map(Command::line).collect::<Vec<_>>().join("; ")
    }
}

/// What `command` adds to the command `own`, if it begins as that does.
fn extra_arguments<'a>(command: &'a Command, own: &Command) -> Option<Vec<&'a str>> {
    let same_place = command.remote || command.started_in == own.started_in;
    let is_same = command.program == own.program && command.remote == own.remote;
    let extra = command.args.strip_prefix(own.args.as_slice()).filter(|_| is_same && same_place)?;
    Some(extra.iter().map(|word| word.text.as_str()).collect())
}

fn recognised(facts: &dyn Facts, dir: &str, command: &Command) -> Option<Invocation> {
    let up = "../".repeat(dir.split('/').filter(|part| !part.is_empty()).count());
    let relative = |text: &str| match path::below(facts.root(), text) {
        Some(inside) => format!("{up}./{inside}"),
        None if path::is_absolute(text) => format!("{up}../{text}"),
        None => text.to_owned(),
    };
    let args: Vec<String> = command.args.iter().map(|word| relative(&word.text)).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    recognise(facts, dir, &command.program, &args, &command.env)
}
