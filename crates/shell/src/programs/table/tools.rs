//! Build, package and version control tools.

use crate::Intent;
use crate::command::Kind;
use crate::programs::program::Pick::{Nth, ValueOf};
use crate::programs::program::{Act, Prints, Program, family, opaque, read_only};

pub(super) fn row(name: &str) -> Option<Program> {
    Some(match name {
        "npm" => family("--prefix= -w/--workspace= -g/--global -f/--force").chdir("--prefix"),
        "pnpm" => family("-C/--dir= -F/--filter=").chdir("-C"),
        "yarn" | "bun" => family("--cwd= -e/--eval=").chdir("--cwd"),
        "uv" => family("--directory= --project="),
        "pip" | "poetry" | "pipenv" | "pdm" | "rye" | "pixi" | "pipx" | "bundle" | "composer"
        | "asdf" | "rbenv" | "pyenv" | "doppler" | "conda" | "mamba" | "micromamba" | "rustup"
        | "ruff" | "aws-vault" | "dotnet" | "biome" | "deno" | "dart" | "mix" | "zig" | "tmux"
        | "mise" | "infisical" | "chamber" | "railway" | "devbox" | "nix" | "hatch" | "heroku"
        | "vagrant" | "twine" | "gem" | "jj" | "hg" | "svn" | "gh pr" | "gh repo"
        | "gh release" => family(""),
        "op" | "direnv" => family("").prints(Prints::Setup),
        "cargo" => family("-p/--package= --manifest-path= --config= -Z= -F/--features= --target="),
        "go" => family("-C= -o= -run= -tags= -ldflags=").single_dash().chdir("-C").output("-o"),
        "make" | "gmake" => {
            opaque("-C/--directory= -f/--file= -n/--dry-run/--just-print").chdir("-C")
        }
        "dotnet new" => opaque("-o/--output= -n/--name=").on(ValueOf("-o"), Act::Fill),
        "cargo new" | "cargo init" => opaque("--name= --vcs= --edition=").on(Nth(0), Act::Fill),
        "pip install" => opaque("-t/--target=").on(ValueOf("-t"), Act::Fill),
        "aria2c" => opaque("-d/--dir= -o/--out=").on(ValueOf("-d"), Act::Fill),
        "gpg" | "age" | "sops" => opaque("-o/--output=").output("-o"),
        "ssh-keygen" => opaque("-f= -t= -b= -N= -C=").output("-f").unless("-l -y -e -i -F -R"),
        "chainward" => family("-C/--cwd=").chdir("-C"),
        "chainward report" => opaque("-o/--out= -f/--format= --run=").output("-o"),
        "openssl" => opaque("-in= -out=").single_dash().output("-out"),
        "jj commit" | "hg commit" | "svn commit" => opaque("-m/--message=").intends(Intent::Commit),
        "hg push" => opaque("").intends(Intent::Push),

        "gh" => family("-R/--repo= -X/--method= -f/--raw-field= -F/--field= -H/--header= -q/--jq="),
        "gh pr checkout" => opaque("-f/--force").kind(Kind::MovesHead),
        "gh pr view" | "gh pr list" | "gh pr diff" | "gh pr checks" | "gh pr status"
        | "gh issue" | "gh repo view" | "gh search" | "gh status" | "gh pr create"
        | "gh pr comment" => read_only("-t/--title= -b/--body="),
        "gh release download" => opaque("-D/--dir=").on(ValueOf("-D"), Act::Fill),
        "gh repo delete" | "gh release delete" => read_only("").intends(Intent::Delete),
        "gh release create" | "twine upload" | "gem push" => opaque("").intends(Intent::Deploy),

        "restic" | "borg" | "zfs" | "zpool" | "mke2fs" | "mkfs.ext4" => opaque("").dry("-n"),
        "wipefs" => opaque("-a/--all -o/--offset= -n/--no-act").dry("-n"),
        _ => return None,
    })
}
