//! The git arguments that a table cannot describe.

use super::Call;
use crate::command::Kind;
use crate::{Change, Command, Takes, Target, Word, path};

/// Everything in the repository that the call works on.
pub(super) fn work_tree(call: &Call) -> Target {
    let Some(cwd) = &call.cwd else { return Target::Unknown };
    let root = call.place.root.filter(|root| path::below(root, cwd).is_some()).unwrap_or(cwd);
    Target::Found { under: root.to_owned(), names: Vec::new() }
}

/// Git matches quoted globs itself, at any depth, and takes a folder to mean all that is in it.
pub(super) fn pathspecs(call: &Call, words: &[Word]) -> Vec<Target> {
    let mut targets = Vec::new();
    for word in words {
        let text = word.text.as_str();
        if text.starts_with(":!") || text.starts_with(":^") || text.starts_with(":(exclude") {
            continue;
        }
        if text.starts_with(':') {
            targets.push(work_tree(call));
        } else if let Some(wild) = text.find(['*', '?']).filter(|_| word.literal) {
            let folder = Word::exact(text[..wild].rsplit_once('/').map_or(".", |(start, _)| start));
            let names = [path::base_name(text).to_owned()];
            targets.extend(call.targets(&folder).into_iter().map(|folder| folder.search(&names)));
        } else if matches!(path::base_name(text), "." | "..") || text.ends_with('/') {
            targets.extend(call.targets(word).into_iter().map(|folder| folder.search(&[])));
        } else {
            targets.extend(call.targets(word));
        }
    }
    if targets.is_empty() { vec![call.here().search(&[])] } else { targets }
}

/// The command that `git -c alias.NAME=TEXT NAME` stands for.
pub(crate) fn unaliased(call: &Call) -> Option<Vec<Word>> {
    let name = &call.operands.first().filter(|_| call.name == "git")?.text;
    let key = format!("alias.{name}=");
    let settings = call.arguments.values("-c").filter(|it| it.text.starts_with(&key));
    let meaning = settings.last()?.after(key.len());
    let (options, rest) = call.args.split_at(call.args.iter().position(|it| it.text == *name)?);
    if meaning.text.starts_with('!') {
        let script = Word::joined(&[&[meaning.after(1)][..], &rest[1..]].concat(), " ");
        return Some(vec![Word::exact("sh"), Word::exact("-c"), script]);
    }
    let words: Vec<_> = meaning.text.split_whitespace().map(Word::exact).collect();
    Some([&[Word::exact("git")][..], options, &words[..], &rest[1..]].concat())
}

/// `git checkout [COMMIT] [--] [PATH...]`
pub(super) fn checkout(call: &Call, command: &mut Command) {
    let operands = call.operands.as_slice();
    let commits = call.before_dashes.unwrap_or_else(|| match operands.first() {
        _ if call.arguments.has("-b -B --orphan --detach --track") => operands.len(),
        Some(first) => usize::from(!looks_like_path(first)),
        None => 0,
    });
    let (commit, paths) = operands.split_at(commits.min(operands.len()));
    if !paths.is_empty() || call.arguments.has("--patch") {
        return bring_back(call, commit.first(), paths, command);
    }
    command.kind = Kind::MovesHead;
    command.reach = crate::Reach::Opaque;
    if call.arguments.has("--force") {
        command.lose(work_tree(call), Takes::Changes);
    } else if let ([name], None) = (commit, call.before_dashes) {
        // Without `--` a name such as `src` may be a path; if it is a branch, nothing is there.
        if let Some(path) = name.path(call.cwd.as_deref()).filter(|_| !call.arguments.has("-b -B"))
        {
            command.lose(Target::Path(path), Takes::Changes);
        }
    }
}

/// `git restore [--source COMMIT] PATH...`
pub(super) fn restore(call: &Call, command: &mut Command) {
    if call.arguments.has("--worktree") || !call.arguments.has("--staged") {
        bring_back(call, call.arguments.value("--source"), &call.operands, command);
    }
}

fn bring_back(call: &Call, commit: Option<&Word>, paths: &[Word], command: &mut Command) {
    let from_head = commit.is_none_or(|commit| matches!(commit.text.as_str(), "HEAD" | "@"));
    for target in pathspecs(call, paths) {
        command.write(target.clone(), if from_head { Change::Restore } else { Change::Edit });
        // Taking one side of a conflict, or hunks one by one, is a choice and not a slip.
        let picks =
            call.arguments.has("--patch") && !command.piped_from.iter().any(|it| it == "yes");
        if !picks && !call.arguments.has("--ours --theirs --merge") {
            command.lose(target, Takes::Changes);
        }
    }
}

fn looks_like_path(word: &Word) -> bool {
    let text = word.text.as_str();
    let extension = text.rsplit_once('.').map(|(_, extension)| extension);
    matches!(word.shape, crate::word::Shape::Paths(_))
        || text.starts_with(['.', '/', ':'])
        || text.ends_with('/')
        || text.contains('*')
        || word.literal
            && extension.is_some_and(|e| e != "x" && e.chars().all(|c| c.is_ascii_alphabetic()))
}

/// The files of a `git diff`, if it prints their uncommitted changes as a patch.
pub(super) fn uncommitted_in_diff(call: &Call) -> Option<Vec<Target>> {
    let is_plain = |word: &Word| {
        !word.text.starts_with(['-', ':'])
            || matches!(&*word.text, "--" | "--binary" | "--no-color" | "--no-pager" | "-C")
    };
    let head = usize::from(call.operands.first().is_some_and(|word| word.text == "HEAD"));
    let paths = &call.operands[head..];
    let is_path = |word: &Word| looks_like_path(word) && !word.text.contains("..");
    let names_no_commit = call.before_dashes.map_or(paths.iter().all(is_path), |it| it == head);
    (names_no_commit && call.args.iter().all(is_plain)).then(|| pathspecs(call, paths))
}

/// `git stash push PATH...`
pub(super) fn stash(call: &Call, command: &mut Command) {
    let named = match call.operands.split_first() {
        _ if call.before_dashes == Some(0) => call.operands.as_slice(),
        Some((verb, named)) if verb.text == "push" => named,
        _ => return,
    };
    command.tidies.extend(call.all_targets(named));
}

/// `git clone ADDRESS [FOLDER]`
pub(super) fn clone(call: &Call, command: &mut Command) {
    call.fill(call.targets_or_here(call.operands.get(1..).unwrap_or_default()), command);
}

/// `git clean PATH...`. With no path, which files go depends on the repository alone.
pub(super) fn clean(call: &Call, command: &mut Command) {
    if !call.operands.is_empty() {
        for target in pathspecs(call, &call.operands) {
            command.write(target, Change::Delete);
        }
    }
}
