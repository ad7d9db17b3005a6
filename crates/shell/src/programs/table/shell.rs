//! Builtins, shells and interpreters.

use crate::Change;
use crate::command::Kind;
use crate::programs::program::Pick::AfterFirst;
use crate::programs::program::{Prints, Program, opaque, read_only};
use crate::programs::{Language, Role};

pub(super) fn row(name: &str) -> Option<Program> {
    let builtin = |flags| read_only(flags).kind(Kind::Builtin).prints(Prints::Nothing);
    let script = |flags, code| opaque(flags).code(Language::Script, code);
    Some(match name {
        ":" | "true" | "false" | "[" | "test" | "cd" | "pushd" | "popd" | "export" | "local"
        | "declare" | "typeset" | "readonly" | "unset" | "shift" | "break" | "continue"
        | "return" | "exit" | "wait" | "trap" | "let" | "getopts" | "shopt" | "umask" | "hash"
        | "ulimit" | "disown" | "alias" | "unalias" | "deactivate" => builtin(""),
        "set" => builtin("-o="),
        "read" => builtin("-d= -n= -N= -p= -t= -u= -i="),
        "mapfile" | "readarray" => builtin("-d= -n= -O= -s= -u="),
        "pwd" => builtin("").prints(Prints::Cwd),
        "echo" => read_only("").prints(Prints::Echo),
        "printf" => read_only("").prints(Prints::Printf),
        "sleep" | "sync" | "kill" => read_only("").prints(Prints::Nothing),

        "sh" | "bash" | "zsh" | "dash" | "ksh" | "ash" | "mksh" | "fish" | "csh" | "tcsh" => {
            opaque("-o= -O= --rcfile= --init-file= -c/--command").role(Role::Shell).dry("-n")
        }
        "eval" => opaque("").role(Role::Eval),
        "source" | "." => opaque("").role(Role::Source),

        "python" | "pypy" | "py" => script("-c= -W= -X= -m", "-c"),
        "node" | "nodejs" | "tsx" | "ts-node" => {
            script("-e/--eval/-pe= -p/--print= -r/--require= --import= --input-type=", "-e -p")
                .dry("-c --check")
        }
        "bun eval" | "deno eval" | "elixir" | "lua" | "Rscript" | "julia" => {
            script("-e/--eval=", "-e")
        }
        "deno run" => script("", ""),
        "pwsh" | "powershell" => script("-c/-Command/-command=", "-c").single_dash(),
        "php" => script("-r= -d=", "-r").dry("-l"),
        "perl" | "ruby" => script("-e/-E= -i? -I= -M? -m? -r= -F? -C? -0", "-e")
            .dry("-c")
            .writes(AfterFirst("-e"), Change::Edit)
            .when("-i"),

        "ssh-agent"
        | "dircolors"
        | "keychain"
        | "gpg-agent"
        | "lesspipe"
        | "luarocks"
        | "dbus-launch"
        | "thefuck"
        | "resize"
        | "getopt"
        | "register-python-argcomplete"
        | "path_helper" => opaque("").prints(Prints::Setup),
        _ => return None,
    })
}
