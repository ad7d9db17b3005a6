mod clue;
mod gates;
mod path_pattern;
mod path_use;
mod phrase;
mod placeholders;
mod risk;
mod run_pattern;
mod selector;
mod spelling;
mod suggest;
mod tool_pattern;

use serde::{Deserialize, Serialize};

pub(crate) use self::clue::{Clue, Subject};
pub use self::gates::Gates;
pub use self::path_pattern::PathPattern;
pub use self::path_use::{PathUse, Side};
pub(crate) use self::placeholders::filled;
pub use self::risk::Risk;
pub(crate) use self::risk::is_rebuilt;
pub use self::run_pattern::{Criterion, RunPattern};
pub use self::selector::Selector;
pub use self::suggest::{Suggestion, suggest};
pub use self::tool_pattern::ToolPattern;
use crate::effect::Effect;
use crate::{Action, Evidence, Facts, FileKinds, Source};

/// Selects effects and acts on them until its evidence holds.
///
/// Between gates the strictest wins. Inside one, the last case that matches decides, so a later
/// case can make an exception from an earlier one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gate {
    /// A later config layer replaces the gate of the same name.
    pub name: Option<String>,
    /// What it selects, and what it does then.
    pub cases: Vec<Case>,
    /// The gate is open once all of this holds. With none it never opens.
    pub until: Vec<Evidence>,
}

/// What matching needs to know beside the effect.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub(crate) kinds: &'a FileKinds,
    pub(crate) facts: &'a dyn Facts,
}

impl Gate {
    /// The case that has the last word on an effect.
    pub(crate) fn deciding_case(&self, effect: &Effect, scene: Scene) -> Option<&Case> {
        self.cases.iter().rfind(|case| case.selector.selects(effect, scene))
    }

    /// Whether it has a rule for the very program, which then decides over the built-in packs.
    pub(crate) fn overrules_packs(&self, effect: &Effect, scene: Scene) -> bool {
        self.cases.iter().any(|case| {
            matches!(&case.selector, Selector::Run(pattern) if pattern.names_programs())
                && case.selector.selects(effect, scene)
        })
    }

    /// What it does with a command line, if the text alone decides that.
    pub fn action_on(&self, line: &str) -> Option<Action> {
        let place = chainward_shell::Place { cwd: "/", home: None, root: None };
        let patterns = self.cases.iter().map(|case| match &case.selector {
            Selector::Run(pattern) if !pattern.needs_facts() => Some((pattern, case.action)),
            _ => None,
        });
        let patterns: Vec<_> = patterns.collect::<Option<_>>()?;
        let action = |command| patterns.iter().rfind(|(it, _)| it.always_matches(command));
        let script = chainward_shell::analyze(line, &place);
        Some(script.commands.iter().filter_map(action).map(|it| it.1).max().unwrap_or_default())
    }

    /// What it waits for, each piece with the place of the gate.
    pub fn awaited(&self) -> impl Iterator<Item = (&Source, &Evidence)> {
        self.cases
            .first()
            .into_iter()
            .flat_map(|case| self.until.iter().map(|it| (&case.source, it)))
    }
}

/// One line of a gate.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Case {
    /// The effects that it applies to.
    pub selector: Selector,
    /// `Allow` excepts them from the cases before.
    pub action: Action,
    /// When nobody is there to answer, `Ask` only warns.
    pub warns_unattended: bool,
    /// The author's words for the refusal.
    pub reason: Option<String>,
    /// Where it was written.
    pub source: Source,
}

impl Case {
    /// Whether it selects at least what `other` does, and is at least as strict.
    pub(crate) fn covers(&self, other: &Self) -> bool {
        self.action >= other.action
            && match (&self.selector, &other.selector) {
                (Selector::Intent(own), Selector::Intent(its)) => {
                    its.iter().all(|it| own.contains(it))
                }
                (own, its) => own == its,
            }
    }

    /// A case with no words of its own.
    pub fn new(selector: Selector, action: Action, source: Source) -> Self {
        Self { selector, action, warns_unattended: false, reason: None, source }
    }
}
