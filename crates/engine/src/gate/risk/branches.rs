//! Branches that hold the only copy of their commits.

use chainward_shell::{Command, Word};

use super::disposable::is_temporary;
use super::losses::{failed_cd, is_in_project};
use super::stores::is_scratch;
use crate::Facts;

pub(super) fn is_in_kept_repository(command: &Command, facts: &dyn Facts) -> bool {
    let cd_fails = failed_cd(command, facts).is_some();
    let cwd = command
        .cwd
        .as_deref()
        .filter(|_| !command.remote && !command.in_linked_worktree && !cd_fails);
    cwd.is_none_or(|cwd| !is_temporary(cwd, facts) || is_in_project(cwd, facts))
}

pub(super) fn orphans_commits(command: &Command, facts: &dyn Facts) -> bool {
    if !is_in_kept_repository(command, facts) {
        return false;
    }
    let is_here = command.in_linked_worktree
        || !command.remote && command.cwd.as_ref().is_some_and(|it| is_in_project(it, facts));
    let operands: Vec<_> = command.arguments.operands().iter().map(|it| &it.word).collect();
    let Some((subcommand, names)) = operands.split_first() else { return false };
    let has = |flags| command.arguments.has(flags);
    // The branch that is set, and where to. Without a place, that is the current branch.
    let (branch, to) = match subcommand.text.as_str() {
        "checkout" => (command.arguments.value("-B"), names.first()),
        "switch" => (command.arguments.value("--force-create"), names.first()),
        "branch" if has("-M -C -m") => (names.last().copied(), names.iter().rev().nth(1)),
        "branch" if has("-f") && !has("-d -D") => (names.first().copied(), names.get(1)),
        "update-ref" => (names.first().copied(), names.get(1)),
        _ => {
            let is_held = |name: &&Word| {
                is_here && name.as_literal().is_some_and(|name| is_spare(name, facts))
            };
            return !names.iter().all(is_held);
        }
    };
    // These forms mostly make a new branch, so only one that is known to exist counts.
    branch.and_then(Word::as_literal).is_some_and(|branch| {
        let branch = branch.trim_start_matches("refs/heads/");
        let to = to.map_or("HEAD", |word| word.text.as_str());
        is_here && facts.leaves_behind(branch, to) && !facts.is_held_elsewhere(branch)
    })
}

/// A branch with a name such as `tmp` may be one that the same script makes.
fn is_spare(branch: &str, facts: &dyn Facts) -> bool {
    facts.is_held_elsewhere(branch) || is_scratch(branch) && !facts.leaves_behind(branch, "HEAD")
}
