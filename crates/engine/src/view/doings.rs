use chainward_shell::{Command, Reach, Script};
use serde::{Deserialize, Serialize};

use super::View;
use super::own_commands::{is_own_tool, verb};
use crate::{Call, Operation, testing};

/// The ways in which a call may change files, which decide whose changes they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[expect(clippy::struct_excessive_bools, reason = "one call can do any of these together")]
pub struct Doings {
    /// It names files that it writes.
    pub(crate) writes: bool,
    pub(crate) moves_head: bool,
    pub(crate) formats: bool,
    pub(crate) generates: bool,
    pub(crate) tests: bool,
    /// It gives chainward an order.
    pub(crate) orders: bool,
    /// It has chainward write its own set-up.
    pub(crate) sets_up: bool,
    /// It runs something that may write anywhere.
    pub(crate) opaque: bool,
}

impl Doings {
    pub(crate) fn is_read_only(self) -> bool {
        self == Self::default()
    }

    #[must_use]
    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            writes: self.writes || other.writes,
            moves_head: self.moves_head || other.moves_head,
            formats: self.formats || other.formats,
            generates: self.generates || other.generates,
            tests: self.tests || other.tests,
            orders: self.orders || other.orders,
            sets_up: self.sets_up || other.sets_up,
            opaque: self.opaque || other.opaque,
        }
    }
}

impl View<'_> {
    /// What a call may do beyond what an edit tool declares.
    pub(crate) fn doings(self, call: &Call, script: &Script) -> Doings {
        match call.operation {
            Operation::Opaque if is_own_tool(&call.tool) => {
                Doings { orders: true, ..Doings::default() }
            }
            Operation::Opaque => Doings { opaque: true, ..Doings::default() },
            _ => {
                let unknown = Doings { opaque: !script.unknowns.is_empty(), ..Doings::default() };
                script.commands.iter().map(|it| self.doings_of(it)).fold(unknown, Doings::and)
            }
        }
    }

    pub(super) fn doings_of(self, command: &Command) -> Doings {
        let mut doings = Doings { writes: !command.writes.is_empty(), ..Doings::default() };
        if let Some(verb) = verb(command) {
            doings.orders = true;
            doings.tests = matches!(verb, "verify" | "advance");
            doings.sets_up = matches!(verb, "init" | "uninstall");
            doings.opaque = matches!(verb, "generate" | "report");
        } else if self.is_generator(command) {
            doings.generates = true;
        } else if command.is_formatter() || is_format_task(command) {
            doings.formats = true;
        } else if command.moves_head() {
            doings.moves_head = true;
        } else if command.reach == Reach::Opaque && !command.wrapper {
            let alone = Script { commands: vec![command.clone()], unknowns: Vec::new() };
            doings.tests = testing::runs_tests(self.policy, self.facts, &alone);
            doings.opaque = !doings.tests;
        }
        doings
    }

    /// Whether the command begins with the words of one of the project's `generators`.
    pub(super) fn is_generator(self, command: &Command) -> bool {
        let mentioned = self.policy.generators.iter().filter(|it| it.contains(&command.program));
        mentioned.flat_map(|text| self.analyze(text, self.facts.root()).commands).any(|model| {
            let mut args = command.args.iter().map(|word| &word.text);
            !model.wrapper
                && !model.is_harmless_builtin()
                && model.program == command.program
                && model.args.iter().all(|word| args.next() == Some(&word.text))
        })
    }
}

/// A script or recipe that goes by a formatter's usual name.
fn is_format_task(command: &Command) -> bool {
    const RUNNERS: [&str; 7] = ["bun", "just", "make", "npm", "pnpm", "task", "yarn"];
    let mut words = command
        .args
        .iter()
        .map(|word| word.text.as_str())
        .filter(|it| *it != "run" && !it.starts_with('-'));
    RUNNERS.contains(&command.program.as_str())
        && words.next().is_some_and(|task| {
            matches!(task.split(':').next(), Some("fmt" | "format" | "prettier"))
        })
        && words.next().is_none()
}
