//! What earlier commands of a script mean for the losses of a later one.

use super::Walker;
use crate::programs::Call;
use crate::{Change, Command, Loss, Reach, Takes, Target, path};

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

const MAX_MOVES: usize = 64;

impl Walker<'_> {
    pub(super) fn weigh_losses(&mut self, call: &Call, command: &mut Command) {
        let is_here = !command.remote && command.cwd.as_deref() == self.place.root;
        let saved = if is_here { self.scope.saved } else { Saved::Nothing };
        command.losses.retain(|loss| match loss.takes {
            Takes::Changes => saved < Saved::Changes,
            Takes::Untracked => saved < Saved::ChangesAndUntracked,
            _ => true,
        });
        self.scope.saved = if is_here { saved_after(saved, call, command) } else { Saved::Nothing };
        self.follow_moves(call, command);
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
        let moved: Vec<_> = command.losses.iter().take(MAX_MOVES).flat_map(origins).collect();
        command.losses.extend(moved);
        for write in command.writes.iter().filter(|_| call.name == "mv") {
            if let (Target::Path(to), Change::Copy { from: Some(from) }) =
                (&write.target, &write.change)
            {
                // Moving a file back undoes its move.
                self.moves.retain(|(_, earlier)| earlier != from);
                if self.moves.len() < MAX_MOVES {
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
