//! What earlier commands of a script mean for the losses of a later one.

use super::Walker;
use crate::programs::Call;
use crate::{Change, Command, Loss, Reach, Takes, Target, Word, path};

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

/// How many moves, copies or earlier commands are kept in view.
const MEMORY: usize = 64;

impl Walker<'_> {
    pub(super) fn weigh_losses(&mut self, call: &Call, command: &mut Command) {
        let is_here = !command.remote && command.cwd.as_deref() == self.place.root;
        let saved = if is_here { self.scope.saved } else { Saved::Nothing };
        command.losses.retain(|loss| match loss.takes {
            Takes::Changes | Takes::Content => {
                saved < Saved::Changes && !self.has_copy(&loss.target)
            }
            Takes::Untracked => saved < Saved::ChangesAndUntracked,
            _ => true,
        });
        self.scope.saved = if is_here { saved_after(saved, call, command) } else { Saved::Nothing };
        self.follow_moves(call, command);
        let copied = command.writes.iter().filter_map(|write| match &write.change {
            Change::Copy { from: Some(from) } if call.name == "cp" => {
                Some(Target::Path(from.clone()))
            }
            _ => None,
        });
        self.note_copies(&copied.collect::<Vec<_>>());
    }

    pub(super) fn note_copies(&mut self, originals: &[Target]) {
        let whole = originals.iter().filter_map(|original| match original {
            Target::Path(place) => Some(place),
            Target::Found { under, names } if names.is_empty() => Some(under),
            _ => None,
        });
        self.copies.extend(whole.take(MEMORY - self.copies.len()).cloned());
    }

    /// Emptying a file and then adding to it is one way to write it.
    pub(super) fn refill(&mut self, file: &Target) {
        for command in self.script.commands.iter_mut().rev().take(MEMORY) {
            command.losses.retain(|loss| loss.takes != Takes::Content || loss.target != *file);
        }
    }

    fn has_copy(&self, lost: &Target) -> bool {
        lost.place()
            .is_some_and(|lost| self.copies.iter().any(|it| path::below(it, lost).is_some()))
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
