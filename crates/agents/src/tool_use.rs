use chainward_engine::{Call, Edit, FileEdit, Operation, Substitution};
use chainward_shell::path;
use xxhash_rust::xxh3::Xxh3Default;

use crate::PayloadError;
use crate::fields::Fields;

/// A tool's name and input, on the way to becoming a [`Call`].
pub(crate) struct ToolUse<'a> {
    pub id: Option<String>,
    pub name: String,
    pub cwd: String,
    pub input: Fields<'a>,
    /// The keys of the input that may name a file, by precedence.
    pub path_keys: &'static [&'static str],
    raw_input: &'a str,
}

impl<'a> ToolUse<'a> {
    pub fn new(name: String, holder: &Fields<'a>, input_key: &str, cwd: &str) -> Self {
        Self {
            id: None,
            name,
            cwd: cwd.to_owned(),
            input: holder.object(input_key),
            path_keys: &["notebook_path", "file_path", "path"],
            raw_input: holder.raw(input_key),
        }
    }

    pub fn path(&self) -> Result<String, PayloadError> {
        let path = self.input.first_text(self.path_keys);
        Ok(resolve(&self.cwd, &path.ok_or(PayloadError::Missing("file_path"))?))
    }

    pub fn shell(&self, background: bool) -> Result<Operation, PayloadError> {
        Ok(Operation::Shell { command: self.input.require("command")?, background })
    }

    /// An edit of the one file that the input names; `None` stands for a change we cannot tell.
    pub fn edit(&self, edit: Option<Edit>) -> Result<Operation, PayloadError> {
        let edit = edit.unwrap_or(Edit::Unknown);
        Ok(Operation::Edit(vec![FileEdit { path: self.path()?, edit }]))
    }

    pub fn write(&self) -> Result<Operation, PayloadError> {
        self.edit(self.input.text("content").map(Edit::Replace))
    }

    /// Exchanges of `old_string` for `new_string`, each repeated if its `all_key` is set.
    pub fn substitute(&self, edits: &[Fields], all_key: &str) -> Result<Operation, PayloadError> {
        let substitution = |edit: &Fields| {
            Some(Substitution {
                old: edit.text("old_string")?,
                new: edit.text("new_string")?,
                all: edit.flag(all_key),
            })
        };
        let substitutions: Option<Vec<_>> = edits.iter().map(substitution).collect();
        self.edit(substitutions.filter(|list| !list.is_empty()).map(Edit::Substitute))
    }

    pub fn into_call(self, operation: Operation) -> Call {
        // A model that repeats an approved command rarely repeats its description word for word.
        let input_digest = match &operation {
            Operation::Shell { command, .. } => digest([&self.cwd, command]),
            _ => digest([&self.name, self.raw_input]),
        };
        let subject = match &operation {
            Operation::Edit(edits) => edits.first().map(|edit| edit.path.clone()),
            Operation::Shell { .. } => None,
            _ => self.input.first_text(&["url"]).or_else(|| self.path().ok()),
        };
        Call {
            id: self.id.unwrap_or_else(|| format!("{input_digest:016x}")),
            tool: self.name,
            subject,
            input_digest,
            operation,
        }
    }
}

/// The file that a tool means. Its backslashes are separators on every system.
pub(crate) fn resolve(folder: &str, file: &str) -> String {
    path::join(folder, &file.replace('\\', "/"))
}

pub(crate) fn digest(parts: [&str; 2]) -> u64 {
    let mut hasher = Xxh3Default::new();
    for part in parts {
        hasher.update(part.as_bytes());
        hasher.update(&[0]);
    }
    hasher.digest()
}
