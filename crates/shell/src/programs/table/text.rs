//! Programs that read, search and transform text, and those that only report.

use crate::programs::program::Pick::{AfterFirst, All, Nth};
use crate::programs::program::{Act, Prints, Program, listed, read_only};
use crate::programs::{Call, Language, Role, find};
use crate::{Change, Command, Word};

const GREP: &str = "-e/--regexp= -f/--file= -A= -B= -C= -m/--max-count= -d= --include= --exclude= \
    --exclude-dir= -l/--files-with-matches -L/--files-without-match -r/-R/--recursive";
const RIPGREP: &str = "-e/--regexp= -f/--file= -A= -B= -C/--context= -m/--max-count= -M= -j= \
    -g/--glob= --iglob= -t/--type= -T/--type-not= -r/--replace= -d/--max-depth= --sort= --pre= \
    --color= -l/--files-with-matches";
const AWK: &str = "-F= -v= -f/--file= -e/--source= -i/--include=";

pub(super) fn row(name: &str) -> Option<Program> {
    let shows = |flags| read_only(flags).does(Act::Show);
    let reads = |flags| read_only(flags).does(Act::Read);
    let searches =
        |flags| read_only(flags).on(AfterFirst("-e -f"), Act::Read).prints(Prints::Matches);
    Some(match name {
        "cat" => shows("").prints(Prints::Input),
        "less" | "more" | "tac" => shows(""),
        "nl" => shows("-b= -w= -s= -n= -v= -i="),
        "bat" | "batcat" => shows("-l/--language= -r/--line-range= --style="),
        "head" | "tail" => shows("-n/--lines= -c/--bytes=").prints(Prints::Lines),
        "grep" | "egrep" | "fgrep" | "zgrep" | "ag" | "ack" => searches(GREP),
        "rg" => searches(RIPGREP).does(Act::Escape).when("--pre"),
        "wc" | "diff" | "cmp" | "comm" | "file" | "md5sum" | "md5" | "sha1sum" | "sha256sum"
        | "sha512sum" | "shasum" | "cksum" | "b2sum" | "od" | "hexdump" | "strings" | "rev"
        | "zcat" | "bzcat" | "xzcat" | "expand" | "unexpand" => reads(""),
        "stat" => reads("-c/--format= --printf="),
        "cut" => reads("-d= -f= -c= -b=").prints(Prints::Edited),
        "paste" | "join" | "column" | "fold" | "fmt" => reads("-d= -f= -c= -b= -w="),
        "base64" => reads("-w= -o/--output=").output("-o"),
        "jq" => read_only("--arg= --argjson= -f= --indent=").on(AfterFirst("-f"), Act::Read),
        "yq" => read_only("-i/--inplace/--in-place -o= -p= -I=").does(Act::Custom(yq)).when("-i"),
        "sort" | "shuf" => {
            reads("-o/--output= -k/--key= -t= -S= -T=").output("-o").prints(Prints::Lines)
        }
        "uniq" => {
            read_only("-f= -s= -w=").writes(Nth(1), Change::Replace(None)).prints(Prints::Lines)
        }
        "xxd" => read_only("-c= -g= -l= -s= -o=").writes(Nth(1), Change::Replace(None)),
        "iconv" => reads("-f= -t= -o/--output=").output("-o"),
        "tr" => read_only("").prints(Prints::Lines),
        "tee" => listed("-a/--append").does(Act::Save).prints(Prints::Input),
        "sponge" => listed("-a/--append").does(Act::Save),
        "sed" | "gsed" => {
            read_only("-e/--expression= -f/--file= -i/-I/--in-place? -l= -n/--quiet/--silent")
                .code(Language::Sed, "-e")
                .prints(Prints::Edited)
                .on(AfterFirst("-e -f"), Act::Show)
                .unless("-i")
                .writes(AfterFirst("-e -f"), Change::Edit)
                .when("-i")
        }
        "awk" | "gawk" | "mawk" | "nawk" => read_only(AWK)
            .code(Language::Awk, "-e")
            .prints(Prints::Edited)
            .on(AfterFirst("-e -f"), Act::Read)
            .does(Act::Custom(awk_in_place)),
        "sd" => listed("-f/--flags= -n= -p/--preview").dry("-p").does(Act::Custom(after_two)),
        "ed" | "ex" | "vi" | "vim" | "nvim" | "nano" => listed("-c= -S= -u= -p= --cmd=")
            .does(Act::Custom(editor))
            .unless("-R")
            .does(Act::Escape),
        "dos2unix" | "unix2dos" => listed("-n/--newfile -i/--info?")
            .writes(All, Change::Edit)
            .unless("-n -i")
            .writes(Nth(1), Change::Replace(None))
            .when("-n"),

        "find" => read_only("").single_dash().role(Role::Find).does(Act::Custom(find::describe)),
        "fd" | "fdfind" => {
            read_only("-e/--extension= -t/--type= -E/--exclude= -d/--max-depth= -g/--glob")
                .role(Role::Find)
        }
        "ls" => read_only("-I/--ignore=").prints(Prints::Listing),
        "tree" => read_only("-L= -I= -P= -o=").output("-o"),
        "basename" => read_only("").prints(Prints::BaseName),
        "dirname" => read_only("").prints(Prints::DirName),
        "realpath" | "readlink" => read_only("").prints(Prints::RealPath),
        "which" | "type" | "whereis" => read_only("").prints(Prints::Location),
        "du" | "df" | "date" | "cal" | "whoami" | "id" | "groups" | "hostname" | "uname"
        | "arch" | "nproc" | "uptime" | "free" | "ps" | "pgrep" | "top" | "lsof" | "printenv"
        | "locale" | "seq" | "expr" | "bc" | "yes" | "man" | "help" | "info" | "tldr" | "tput"
        | "clear" | "jobs" | "history" | "lsblk" | "lscpu" | "ss" | "netstat" | "dig"
        | "nslookup" | "host" | "ping" | "getent" | "getconf" | "eza" | "exa" | "tokei"
        | "cloc" | "nm" | "ldd" | "readelf" | "objdump" | "uuidgen" | "envsubst" | "journalctl"
        | "shellcheck" => read_only(""),
        _ => return None,
    })
}

/// `awk -i inplace PROGRAM FILE...`
fn awk_in_place(call: &Call, command: &mut Command) {
    if call.arguments.values("--include").any(|library| library.text.contains("inplace")) {
        for file in call.pick(AfterFirst("-e -f")) {
            command.write(file, Change::Edit);
        }
    }
}

/// `sd FIND REPLACE FILE...`
fn after_two(call: &Call, command: &mut Command) {
    edit_all(call, call.operands.iter().skip(2), command);
}

/// `yq -i [eval] EXPRESSION FILE...`
fn yq(call: &Call, command: &mut Command) {
    let words = call.operands.iter().skip_while(|word| matches!(&*word.text, "e" | "eval" | "ea"));
    edit_all(call, words.skip(1), command);
}

/// `vim +COMMAND FILE...`. Without a `w` or an `x`, an `ed` script saves nothing.
fn editor(call: &Call, command: &mut Command) {
    let script = call.input.and_then(Word::as_literal).filter(|_| call.name == "ed");
    if script.is_none_or(|script| script.lines().any(|line| line.contains(['w', 'W', 'x']))) {
        edit_all(
            call,
            call.operands.iter().filter(|word| !word.text.starts_with(['+', '-'])),
            command,
        );
    }
}

fn edit_all<'a>(call: &Call, files: impl Iterator<Item = &'a Word>, command: &mut Command) {
    files.flat_map(|file| call.targets(file)).for_each(|file| command.write(file, Change::Edit));
}
