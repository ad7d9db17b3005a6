//! The patch language of `apply_patch`.

use std::mem;

use chainward_engine::{Edit, FileEdit, Substitution};

use crate::tool_use::resolve;

/// What a patch does to each file that it names.
///
/// Nothing is rejected: Codex forgives more than its grammar says, and a file must meet its gates
/// however badly its section is written. Such a section gives [`Edit::Unknown`].
pub(super) fn edits(patch: &str, folder: &str) -> Vec<FileEdit> {
    let mut edits: Vec<FileEdit> = Vec::new();
    let mut hunk = Substitution::default();
    let mut in_update = false;
    for line in patch.trim().lines() {
        // In an update, an indented marker is a line of context.
        let marker = if in_update { line.trim_end() } else { line.trim() };
        let open = edits.last_mut().map(|file| &mut file.edit);
        if !marker.starts_with("***") && !marker.starts_with("@@") {
            if let Some(edit) = open {
                add_line(edit, &mut hunk, line);
            }
            continue;
        }
        end_hunk(open, &mut hunk);
        let (verb, name) = marker.split_once(':').unwrap_or((marker, ""));
        let edit = match verb {
            "*** Add File" => Edit::Replace(String::new()),
            "*** Update File" => Edit::Substitute(Vec::new()),
            "*** Delete File" => Edit::Delete,
            "*** Move to" => {
                if let Some(source) = edits.last_mut() {
                    source.edit = Edit::Delete;
                }
                Edit::Unknown
            }
            _ => continue,
        };
        in_update = matches!(edit, Edit::Substitute(_) | Edit::Unknown);
        edits.push(FileEdit { path: resolve(folder, name.trim()), edit });
    }
    end_hunk(edits.last_mut().map(|file| &mut file.edit), &mut hunk);
    edits
}

fn add_line(edit: &mut Edit, hunk: &mut Substitution, line: &str) {
    let (sign, text) = line.split_at_checked(1).unwrap_or((line, ""));
    match (&mut *edit, sign) {
        (Edit::Replace(content), "+") => content.extend([text, "\n"]),
        (Edit::Substitute(_), "+") => hunk.new.extend([text, "\n"]),
        (Edit::Substitute(_), "-") => hunk.old.extend([text, "\n"]),
        (Edit::Substitute(_), " " | "") => {
            hunk.old.extend([text, "\n"]);
            hunk.new.extend([text, "\n"]);
        }
        (Edit::Delete, _) | (_, "") => {}
        _ => *edit = Edit::Unknown,
    }
}

fn end_hunk(open: Option<&mut Edit>, hunk: &mut Substitution) {
    let mut hunk = mem::take(hunk);
    let Some(edit) = open.filter(|_| hunk.old != hunk.new) else { return };
    if let Edit::Substitute(substitutions) = edit {
        // A blank line before the next marker separates sections; the file need not have it.
        if hunk.old.ends_with("\n\n") && hunk.new.ends_with("\n\n") {
            hunk.old.pop();
            hunk.new.pop();
        }
        substitutions.push(hunk);
    }
}

/// The folder and the patch of a command that is nothing but `[cd FOLDER &&] apply_patch <<EOF`.
///
/// Anything more, or anything that the shell would expand, is left to be judged as a command.
pub(super) fn in_heredoc(command: &str) -> Option<(&str, &str)> {
    let (head, rest) = command.trim().split_once('\n')?;
    let (folder, head) = match head.strip_prefix("cd ") {
        Some(head) => head.split_once("&&").and_then(|(to, head)| Some((plain_word(to)?, head)))?,
        None => (".", head),
    };
    let (program, word) = head.split_once("<<")?;
    let delimiter = plain_word(word)?;
    let (patch, last) = rest.rsplit_once('\n')?;
    let is_literal = delimiter != word.trim() || !patch.contains(['$', '`', '\\']);
    (matches!(program.trim(), "apply_patch" | "applypatch")
        && is_literal
        && last == delimiter
        && patch.lines().all(|line| line != delimiter))
    .then_some((folder, patch))
}

/// A word without its quotes, if it holds nothing that means something to the shell.
fn plain_word(word: &str) -> Option<&str> {
    let word = word.trim();
    let unquoted = |quote| word.strip_prefix(quote)?.strip_suffix(quote);
    let word = unquoted('\'').or_else(|| unquoted('"')).unwrap_or(word);
    let is_plain = |c: char| c.is_alphanumeric() || "_-./".contains(c);
    (!word.is_empty() && !word.starts_with('-') && word.chars().all(is_plain)).then_some(word)
}
