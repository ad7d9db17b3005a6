//! What is there to lose where a command deletes or discards.

use std::collections::HashSet;

use chainward_shell::{Change, Command, Loss, Takes, Target, path};
use fast_glob::glob_match;

use super::Risk;
use super::disposable::{is_any_temporary, is_disposable, is_rebuilt, is_temporary};
use crate::layout::is_scratch_script;
use crate::{Entry, Facts};

/// Whether one loss runs the risk.
pub(super) fn runs(risk: Risk, loss: &Loss, command: &Command, facts: &dyn Facts) -> bool {
    let loss = &Loss { target: real_target(loss, command, facts), takes: loss.takes };
    if loss.takes == Takes::Content && risk != Risk::Work {
        return false;
    }
    let Some(place) = loss.target.place() else {
        let in_bulk = loss.takes != Takes::Files;
        let wanted = if in_bulk { Risk::UnknownFolders } else { Risk::UnknownFiles };
        return risk == wanted && !names_only_rebuilt(command);
    };
    let is_ours = || !command.remote && is_in_project(place, facts);
    match risk {
        Risk::Work => is_ours() && loses_work(loss, facts),
        Risk::History => is_ours() && loses_history(loss, facts),
        Risk::OutsideFiles => !is_ours() && matters_outside(place, loss, command, facts),
        _ => false,
    }
}

/// The text alone cannot tell that a `cd` fails, or that a folder is a repository of its own.
fn real_target(loss: &Loss, command: &Command, facts: &dyn Facts) -> Target {
    let root = facts.root();
    let moved = match (failed_cd(command, facts), command.cwd.as_deref()) {
        _ if command.remote => None,
        (Some((from, to)), _) => loss.target.moved(to, from),
        (_, Some(cwd)) if command.program == "git" && loss.target.place() == Some(root) => {
            let above = std::iter::successors(Some(cwd), |folder| Some(parent(folder)));
            let mut inside =
                above.take_while(|it| path::below(root, it).is_some_and(|it| !it.is_empty()));
            let is_repository = |folder: &&str| facts.entry(&path::join(folder, ".git")).is_some();
            inside.find(is_repository).and_then(|nested| loss.target.moved(root, nested))
        }
        _ => None,
    };
    moved.unwrap_or_else(|| loss.target.clone())
}

/// The folders before and after an unchecked `cd` that would fail.
pub(super) fn failed_cd<'a>(
    command: &'a Command,
    facts: &dyn Facts,
) -> Option<&'a (String, String)> {
    command.unchecked_cd.as_ref().filter(|(_, to)| facts.entry(to).is_none())
}

/// Whether `.git` is moved, which leaves the project without its history.
pub(super) fn moves_repository_away(command: &Command, facts: &dyn Facts) -> bool {
    let is_repository = |place| path::below(facts.root(), place) == Some(".git");
    let removed = command.writes.iter().filter(|write| write.change == Change::Delete);
    removed.filter_map(|write| write.target.place()).any(is_repository)
}

pub(super) fn is_in_project(place: &str, facts: &dyn Facts) -> bool {
    path::below(facts.root(), place).is_some()
        || facts.locate(place).iter().any(|location| location.relative.is_some())
}

/// `rm -rf "$app/node_modules"` is harmless wherever it leads.
fn names_only_rebuilt(command: &Command) -> bool {
    let operands = command.arguments.operands();
    let is_plainly_rebuilt = |text: &str| {
        let known = text.rsplit(['$', '`']).next().unwrap_or_default();
        let below_unknown = known.split_once('/').map_or("", |(_, rest)| rest);
        !text.contains("..") && is_rebuilt(if known == text { text } else { below_unknown })
    };
    !operands.is_empty() && operands.iter().all(|operand| is_plainly_rebuilt(&operand.word.text))
}

fn matters_outside(place: &str, loss: &Loss, command: &Command, facts: &dyn Facts) -> bool {
    match (&loss.target, loss.takes) {
        // The operand of `git checkout` is a branch unless a file has its name.
        (Target::Path(_), Takes::Changes) if command.remote || facts.entry(place).is_none() => {
            false
        }
        (_, Takes::Changes | Takes::Untracked | Takes::Ignored) => !is_temporary(place, facts),
        (Target::Glob(glob), Takes::Files) if is_any_temporary(glob) => false,
        (Target::Found { names, .. }, _) if !names.is_empty() => {
            names.iter().any(|name| !is_disposable(&path::join(place, name), facts))
        }
        _ => !is_disposable(place, facts),
    }
}

fn loses_history(loss: &Loss, facts: &dyn Facts) -> bool {
    let is_history = |file: &str| {
        let inside = path::below(facts.root(), file).unwrap_or(file);
        let mut names = inside.split('/');
        match (names.next(), names.next()) {
            (Some("" | ".git"), None) => true,
            (Some(".git"), Some(part)) => {
                ["objects", "refs", "logs", "packed-refs", "HEAD", "index", "config", "modules"]
                    .iter()
                    .any(|kept| glob_match(part, kept))
                    && !is_rebuilt(inside)
            }
            _ => false,
        }
    };
    match (&loss.target, loss.takes) {
        (_, Takes::Changes | Takes::Untracked | Takes::Ignored) | (Target::Unknown, _) => false,
        (Target::Path(file), takes) => {
            is_history(file) && (takes == Takes::Trees || facts.entry(file) == Some(Entry::File))
        }
        (Target::Glob(glob), _) => {
            is_history(glob) || facts.expand(glob).iter().any(|file| is_history(file))
        }
        (Target::Found { under, names }, _) => {
            is_history(under) && (names.is_empty() || names.iter().any(|name| name == ".git"))
        }
    }
}

fn loses_work(loss: &Loss, facts: &dyn Facts) -> bool {
    let (places, names) = match &loss.target {
        Target::Path(file) => (vec![file.clone()], [].as_slice()),
        Target::Glob(glob) => (facts.expand(glob), [].as_slice()),
        Target::Found { under, names } => (vec![under.clone()], names.as_slice()),
        Target::Unknown => return false,
    };
    let goes_down = !matches!(loss.takes, Takes::Files | Takes::Content)
        || matches!(loss.target, Target::Found { .. });
    let (mut files, mut folders) = (Vec::new(), Vec::new());
    for place in places {
        match facts.entry(&place) {
            Some(Entry::File) => files.push(place),
            Some(Entry::Folder) if goes_down => folders.push(place),
            _ => {}
        }
    }
    let reached = Reached { files, folders, names, facts };
    match loss.takes {
        Takes::Changes => reached.has_changes(),
        Takes::Untracked => !reached.untracked().is_empty(),
        Takes::Ignored => reached.has_secrets(),
        Takes::Content => reached.has_secrets() || reached.has_changes(),
        Takes::Files | Takes::Trees => {
            let is_one_name = matches!(loss.target, Target::Path(_)) && reached.folders.is_empty();
            reached.has_secrets()
                || if is_one_name { reached.has_changes() } else { reached.has_sources() }
        }
    }
}

/// The files that a loss reaches: those named, and those under the folders that have one of `names`.
struct Reached<'a> {
    files: Vec<String>,
    folders: Vec<String>,
    names: &'a [String],
    facts: &'a dyn Facts,
}

impl Reached<'_> {
    fn holds(&self, file: &str) -> bool {
        let is_named = |inside: &str| {
            let is_wanted = |part| self.names.iter().any(|name| glob_match(name, part));
            self.names.is_empty() || inside.split('/').any(is_wanted)
        };
        self.files.iter().any(|named| named == file)
            || self.folders.iter().filter_map(|folder| path::below(folder, file)).any(is_named)
    }

    /// The deepest folder that holds everything reached, so that git is asked once.
    fn common_folder(&self) -> Option<&str> {
        let parents = self.files.iter().map(|file| parent(file));
        parents.chain(self.folders.iter().map(String::as_str)).reduce(|mut common, next| {
            while !common.is_empty() && path::below(common, next).is_none() {
                common = parent(common);
            }
            common
        })
    }

    fn among(&self, list: impl FnOnce(&str) -> Vec<String>) -> Vec<String> {
        let mut files = self.common_folder().map(list).unwrap_or_default();
        files.retain(|file| self.holds(file));
        files
    }

    fn untracked(&self) -> Vec<String> {
        self.among(|folder| self.facts.untracked_under(folder))
    }

    /// A file that is already deleted has nothing left to lose.
    fn has_changes(&self) -> bool {
        let changed = self.among(|folder| self.facts.modified_under(folder));
        changed.iter().any(|file| self.facts.entry(file).is_some())
    }

    /// Tracked files, or untracked ones that go unnamed with their folder.
    fn has_sources(&self) -> bool {
        let is_listed = |file: &&String| !self.facts.git_ignores(file, false);
        let mut files: Vec<_> = self.files.iter().filter(is_listed).cloned().collect();
        let folders = self.folders.iter().filter(is_listed);
        let below = folders.flat_map(|folder| self.facts.files_under(folder));
        let named = files.len();
        files.extend(below.filter(|file| self.holds(file)));
        if self.names.is_empty() && files[named..].iter().any(|file| self.is_kept(file)) {
            return true;
        }
        !files.is_empty() && {
            let untracked: HashSet<_> = self.untracked().into_iter().collect();
            files.iter().any(|file| !untracked.contains(file))
        }
    }

    /// Git ignores `.env` because it is secret, not because it can be made again.
    fn has_secrets(&self) -> bool {
        let root = self.facts.root();
        [".env", ".env.local"].iter().map(|name| path::join(root, name)).any(|file| {
            self.holds(&file)
                && self.facts.entry(&file) == Some(Entry::File)
                && self.facts.git_ignores(&file, false)
        })
    }

    fn is_kept(&self, file: &str) -> bool {
        let name = path::below(self.facts.root(), file).unwrap_or(path::base_name(file));
        !is_rebuilt(name) && !is_scratch_script(name)
    }
}

fn parent(file: &str) -> &str {
    file.rsplit_once('/').map_or("", |(parent, _)| parent)
}
