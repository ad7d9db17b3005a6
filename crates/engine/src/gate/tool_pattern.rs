use chainward_shell::{Target, path};
use serde::{Deserialize, Serialize};

use super::path_use::{PathUse, Use};
use super::spelling;
use crate::{Call, Edit, Facts, Operation};

/// A kind of call to a tool other than the shell, by the path or URL that it is given.
///
/// Every agent's file tools also answer to `Read`, `Edit` and `Write`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ToolPattern {
    /// The tool's name, in which `*` stands for any text.
    pub names: Vec<String>,
    /// A regular expression that the path or URL must match.
    pub subject: Option<String>,
    /// Where the path must lie.
    pub touches: Option<PathUse>,
}

impl ToolPattern {
    pub(super) fn matches(&self, call: &Call, facts: &dyn Facts) -> bool {
        let is = |tool: &str| self.names.iter().any(|name| spelling::is_one_of(name, tool));
        match &call.operation {
            Operation::Shell { .. } => false,
            Operation::Read(path) => {
                (is("Read") || is(&call.tool)) && self.fits(path, Use::Read, facts)
            }
            Operation::Edit(edits) => edits.iter().any(|file| {
                let usual = if matches!(file.edit, Edit::Replace(_)) { "Write" } else { "Edit" };
                let is_usual = is(usual) && !matches!(call.tool.as_str(), "Edit" | "Write");
                (is_usual || is(&call.tool)) && self.fits(&file.path, Use::Write, facts)
            }),
            _ => {
                is(&call.tool)
                    && self.fits(call.subject.as_deref().unwrap_or(""), Use::Either, facts)
            }
        }
    }

    fn fits(&self, subject: &str, how: Use, facts: &dyn Facts) -> bool {
        let is_match = |pattern: &String| {
            let regex = regex_lite::Regex::new(pattern);
            !subject.is_empty() && regex.is_ok_and(|regex| regex.is_match(subject))
        };
        let is_touched = |touch: &PathUse| {
            let target = Target::Path(path::join(facts.root(), subject));
            !subject.is_empty() && !subject.contains("://") && touch.by(&target, how, facts)
        };
        self.subject.as_ref().is_none_or(is_match) && self.touches.as_ref().is_none_or(is_touched)
    }
}
