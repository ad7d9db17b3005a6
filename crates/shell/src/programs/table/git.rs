//! Git. "Read-only" here means that the work tree stays as it is.

use crate::command::Kind;
use crate::programs::program::Pick::{Nth, Pathspecs, Repository, ValueOf};
use crate::programs::program::{Act, Prints, Program, family, listed, opaque, read_only};
use crate::programs::{Role, copy, git, patch};
use crate::{Change, Intent, Takes};

const COMMIT: &str = "-m/--message= -F/--file= -C/--reuse-message= -c= --author= --date= --fixup= \
    --trailer= -a/--all -n/--no-verify -S? -u?";
const PUSH: &str =
    "-f/--force -d/--delete -u/--set-upstream -o/--push-option= --repo= -n/--dry-run";
const LOG: &str = "-S= -G= -L= -n= --grep= --author= --output=";

pub(super) fn row(name: &str) -> Option<Program> {
    if name == "git" {
        return Some(
            family("-C= -c= --git-dir= --work-tree= --namespace=").chdir("-C --work-tree"),
        );
    }
    let moves_head = |flags| opaque(flags).kind(Kind::MovesHead);
    Some(match name.strip_prefix("git ")? {
        "add" | "stage" | "blame" | "shortlog" | "describe" | "fetch" | "remote" | "config"
        | "rev-list" | "merge-base" | "cat-file" | "ls-tree" | "ls-remote" | "show-ref"
        | "for-each-ref" | "symbolic-ref" | "name-rev" | "check-ignore" | "check-attr"
        | "cherry" | "count-objects" | "fsck" | "gc" | "reflog" | "notes" | "range-diff"
        | "diff-tree" | "diff-index" | "diff-files" | "hash-object" | "update-index"
        | "write-tree" | "version" | "var" | "whatchanged" | "show-branch" | "stash list"
        | "stash show" | "stash create" | "stash drop" | "stash clear" | "worktree list"
        | "worktree prune" | "submodule status" => read_only(""),
        "prune" => read_only("-n/--dry-run"),
        "update-ref" => read_only("-d -m="),
        "status" => read_only("").prints(Prints::GitFiles),
        "log" | "show" => read_only(LOG).output("--output").prints(Prints::GitFiles),
        "diff" => read_only(LOG).output("--output").prints(Prints::Diff),
        "grep" => read_only("-e= -l/--files-with-matches").prints(Prints::GitFiles),
        "ls-files" => read_only("-x/--exclude=").prints(Prints::GitFiles),
        "rev-parse" => read_only("").prints(Prints::Root),
        "branch" | "tag" => {
            read_only("-d/--delete -f/--force -m/--move -r/--remotes -u= --format= --sort=")
                .intends(Intent::Delete)
                .when("-d -D")
        }
        "commit" | "commit-tree" => read_only(COMMIT).intends(Intent::Commit),
        "push" | "subtree push" => {
            read_only(PUSH).abbreviations().intends(Intent::Push).intends(Intent::Delete).when("-d")
        }

        "checkout" => listed("-f/--force -b= -B= --orphan= -t/--track -p/--patch -m/--merge")
            .does(Act::Custom(git::checkout)),
        "restore" => listed("-s/--source= -S/--staged -W/--worktree -p/--patch -m/--merge")
            .does(Act::Custom(git::restore)),
        "switch" => moves_head("-f/--force/--discard-changes -c/--create= -C/--force-create=")
            .on(Repository, Act::Lose(Takes::Changes))
            .when("-f"),
        "reset" => read_only("--hard")
            .abbreviations()
            .kind(Kind::MovesHead)
            .does(Act::Escape)
            .when("--hard --merge --keep")
            .writes(Repository, Change::Restore)
            .when("--hard")
            .on(Repository, Act::Lose(Takes::Changes))
            .when("--hard"),
        "checkout-index" | "read-tree" => moves_head("-f/--force --prefix=")
            .on(Repository, Act::Lose(Takes::Changes))
            .when("-f --reset")
            .unless("--prefix"),
        "pull" | "merge" | "cherry-pick" | "revert" | "am" | "sparse-checkout" => {
            moves_head("-m/--message= -X= -s= -f/--force")
        }
        "rebase" => moves_head("-X= -s= --onto= -f/--force -x/--exec=").also_runs("-x"),
        "bisect" | "submodule" => moves_head("-f/--force").role(Role::Family),
        "stash" => moves_head("-m/--message= -u/--include-untracked -a/--all")
            .role(Role::Family)
            .does(Act::Custom(git::stash)),
        "worktree" | "subtree" => family("-f/--force"),
        "worktree add" => opaque("-f/--force -b= -B= --reason="),
        "worktree remove" => opaque("-f/--force")
            .intends(Intent::Delete)
            .on(Nth(0), Act::Lose(Takes::Changes))
            .when("-f"),
        "clean" => opaque("-f/--force -n/--dry-run -e/--exclude= -i/--interactive")
            .on(Pathspecs, Act::Lose(Takes::Untracked))
            .unless("-X -i")
            .on(Pathspecs, Act::Lose(Takes::Ignored))
            .when("-x -X")
            .does(Act::Custom(git::clean)),
        "rm" => listed("-f/--force -n/--dry-run")
            .writes(Pathspecs, Change::Delete)
            .unless("--cached")
            .intends(Intent::Delete)
            .on(Pathspecs, Act::Lose(Takes::Changes))
            .when("-f")
            .unless("--cached"),
        "mv" => listed("-f/--force -n/--dry-run").does(Act::Custom(copy::copy)),
        "apply" => listed("-p= --directory= --exclude= --include= -R/--reverse")
            .input(Nth(0))
            .dry("--check --stat --numstat --summary --cached")
            .does(Act::Custom(patch::apply)),
        "clone" => opaque("-b/--branch= --depth= -o= -c= --filter=").does(Act::Custom(git::clone)),
        "submodule add" => {
            moves_head("-b/--branch= --name= --depth=").does(Act::Custom(git::clone))
        }
        "format-patch" => opaque("-o/--output-directory=").on(ValueOf("-o"), Act::Fill),
        "merge-file" => listed("-L= -p/--stdout").writes(Nth(0), Change::Edit).unless("-p"),
        "archive" => {
            read_only("-o/--output= --prefix= --format=").output("-o").prints(Prints::Archive)
        }
        _ => return None,
    })
}
