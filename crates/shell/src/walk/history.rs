//! What earlier commands of a script mean for the losses of a later one.

use super::Walker;
use crate::programs::Call;
use crate::{Change, Command, Loss, Reach, Takes, Target, Word, Write, path};

/// How much of the work tree git has just been given a copy of.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Saved {
    #[default]
    Nothing,
    /// Added, but not yet committed.
    Staged,
    Changes,
    ChangesAndUntracked,
}

/// A file or folder whose uncommitted changes the script has just copied.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Backup {
    original: String,
    /// A plain `git diff` leaves out what is staged.
    has_staged: bool,
}

/// How many moves, backups or earlier commands are kept in view.
const MEMORY: usize = 64;

impl Walker<'_> {
    pub(super) fn weigh_losses(&mut self, call: &Call, command: &mut Command) {
        let is_here = !command.remote && command.cwd.as_deref() == self.place.root;
        let saved = if is_here { self.scope.saved } else { Saved::Nothing };
        let is_new_clone = self.follow_repositories(call, command);
        command.losses.retain(|loss| match loss.takes {
            Takes::Files | Takes::Trees => true,
            _ if is_new_clone => false,
            Takes::Changes | Takes::Content => {
                saved < Saved::Changes && !self.has_backup(call, loss)
            }
            Takes::Untracked => saved < Saved::ChangesAndUntracked,
            Takes::Ignored => true,
        });
        self.scope.saved = if is_here { saved_after(saved, call, command) } else { Saved::Nothing };
        self.follow_moves(call, command);
        self.follow_copies(call, command);
        command.writes.iter().for_each(|write| self.refill(write));
    }

    /// A backup counts until something else may have changed the files.
    fn follow_copies(&mut self, call: &Call, command: &Command) {
        if call.name == "cp" {
            let is_copied =
                |from: &&String| call.arguments.has("-r -a") || path::base_name(from).contains('.');
            let originals = command.reads.iter().map(|read| &read.path).filter(is_copied);
            self.note_backups(&originals.cloned().map(Target::Path).collect::<Vec<_>>(), true);
        } else if command.reach != Reach::ReadOnly
            && !matches!(&*call.name, "mkdir" | "git checkout" | "git restore")
        {
            self.scope.backups.clear();
        }
    }

    pub(super) fn note_backups(&mut self, originals: &[Target], has_staged: bool) {
        let whole = originals.iter().filter_map(|original| match original {
            Target::Path(place) => Some(place),
            Target::Found { under, names } if names.is_empty() => Some(under),
            _ => None,
        });
        let whole = whole.take(MEMORY - self.scope.backups.len());
        self.scope.backups.extend(whole.map(|it| Backup { original: it.clone(), has_staged }));
    }

    fn has_backup(&self, call: &Call, loss: &Loss) -> bool {
        let spares_staged = match call.name.as_str() {
            "git restore" => !call.arguments.has("--staged --source"),
            "git checkout" => {
                let names_no_commit =
                    call.before_dashes.unwrap_or(call.operands.len().saturating_sub(1)) == 0;
                names_no_commit && !call.arguments.has("--force")
            }
            _ => false,
        };
        let covers = |backup: &Backup| {
            let holds = |lost| path::below(&backup.original, lost).is_some();
            (backup.has_staged || spares_staged) && loss.target.place().is_some_and(holds)
        };
        self.scope.backups.iter().any(covers)
    }

    /// Emptying a file and then adding to it is one way to write it.
    pub(super) fn refill(&mut self, write: &Write) {
        let is_refilled = |loss: &Loss| loss.takes == Takes::Content && loss.target == write.target;
        if matches!(write.change, Change::Append(_)) {
            for command in self.script.commands.iter_mut().rev().take(MEMORY) {
                command.losses.retain(|loss| !is_refilled(loss));
            }
        }
    }

    /// Notes the clones and worktrees that git makes, and tells whether it runs in such a clone.
    fn follow_repositories(&mut self, call: &Call, command: &mut Command) -> bool {
        let Some(cwd) = call.cwd.as_deref().filter(|_| command.program == "git") else {
            return false;
        };
        let folder = |index| call.operands.get(index).and_then(|it: &Word| it.path(Some(cwd)));
        let is_inside = |folder: &String| path::below(folder, cwd).is_some();
        command.in_linked_worktree = self.worktrees.iter().any(is_inside);
        match call.name.as_str() {
            "git worktree add" => {
                self.worktrees.extend(folder(0).filter(|_| self.worktrees.len() < MEMORY));
            }
            "git clone" => {
                self.scope.clones.extend(folder(1).filter(|_| self.scope.clones.len() < MEMORY));
            }
            _ => {}
        }
        // Elsewhere a clone may well have failed because the folder is there, with work in it.
        let is_in_project = self
            .place
            .root
            .and_then(|root| path::below(root, cwd))
            .is_some_and(|it| !it.is_empty());
        is_in_project && self.scope.clones.iter().any(is_inside)
    }

    /// `terraform plan -destroy -out FILE && terraform apply FILE`
    pub(super) fn applies_plan_to_destroy(&self, call: &Call) -> bool {
        let made = |plan: &Command, file: &Word| {
            plan.arguments.has("-destroy") && plan.arguments.value("-out") == Some(file)
        };
        let file = call.operands.first().filter(|_| call.name.ends_with(" apply"));
        file.is_some_and(|file| {
            self.script.commands.iter().rev().take(MEMORY).any(|it| made(it, file))
        })
    }

    /// Deleting what was just moved loses what stood at its old place.
    fn follow_moves(&mut self, call: &Call, command: &mut Command) {
        let origins = |loss: &Loss| {
            let is_lost = |to: &str| matches!(&loss.target, Target::Path(it) if path::below(it, to).is_some());
            let moved = self.moves.iter().filter(|(_, to)| is_lost(to));
            let loss =
                |(from, _): &(String, _)| Loss { target: Target::Path(from.clone()), ..*loss };
            moved.map(loss).collect::<Vec<_>>()
        };
        let moved: Vec<_> = command.losses.iter().take(MEMORY).flat_map(origins).collect();
        command.losses.extend(moved);
        for write in command.writes.iter().filter(|_| call.name == "mv") {
            if let (Target::Path(to), Change::Copy { from: Some(from) }) =
                (&write.target, &write.change)
            {
                // Moving a file back undoes its move.
                self.moves.retain(|(_, earlier)| earlier != from);
                if self.moves.len() < MEMORY {
                    self.moves.push((from.clone(), to.clone()));
                }
            }
        }
    }
}

fn saved_after(before: Saved, call: &Call, command: &Command) -> Saved {
    let operands: Vec<_> = call.operands.iter().map(|word| word.text.as_str()).collect();
    let has = |flags| call.arguments.has(flags);
    match (call.name.as_str(), operands.as_slice()) {
        _ if command.dry_run => before,
        ("git stash", [] | ["push"] | ["save", ..])
            if !has("-p --patch -k --keep-index --staged") =>
        {
            if has("-u -a") {
                Saved::ChangesAndUntracked
            } else {
                Saved::Changes
            }
        }
        ("git add", ["."]) => Saved::Staged,
        ("git add", []) if has("-A --all") => Saved::Staged,
        ("git commit", []) if before == Saved::Staged => Saved::ChangesAndUntracked,
        ("git commit", []) if has("-a") => Saved::Changes,
        ("git reset", _) if has("--hard") => before,
        ("git reset", _) => Saved::Nothing,
        ("git checkout" | "git switch" | "git pull" | "git clean" | "git restore", _) => before,
        _ if command.reach == Reach::ReadOnly => before,
        _ => Saved::Nothing,
    }
}
