//! Programs that create, copy, pack, fetch and remove files.

use crate::programs::program::Pick::{AfterFirst, All, Nth, Prefixed, ValueOf};
use crate::programs::program::{Act, Prints, Program, listed, opaque, read_only};
use crate::programs::{Call, copy, patch};
use crate::word::Shape;
use crate::{Change, Command, Intent, Reach, Takes, Target, Word, path};

const COPY: &str = "-t/--target-directory= -T/--no-target-directory -S/--suffix= -f/--force \
    -r/-R/--recursive -a/--archive -s/--symbolic";
const RSYNC: &str = "-e/--rsh= --exclude= --include= -f/--filter= --exclude-from= --files-from= \
    --chmod= --delete/--del/--delete-before/--delete-during/--delete-after/--delete-excluded";
const CURL: &str = "-o/--output= --output-dir= -O/--remote-name -X/--request= -H/--header= \
    -d/--data= --data-raw= --data-binary= --data-urlencode= --json= -F/--form= -u/--user= \
    -A/--user-agent= -e/--referer= -b/--cookie= -c/--cookie-jar= -D/--dump-header= -w/--write-out= \
    -m/--max-time= --connect-timeout= --retry= -T/--upload-file= -x/--proxy= -K/--config= -r= \
    --proto= --cacert=";
const WGET: &str = "-O/--output-document= -P/--directory-prefix= -o/--output-file= --header= \
    -t/--tries= -T/--timeout= -U/--user-agent= -i/--input-file= -r/--recursive -m/--mirror";
const TAR: &str = "-f/--file= -C/--directory= -x/--extract/--get -c/--create -r/--append \
    -u/--update -T/--files-from= -X= -I= --exclude= --strip-components= -O/--to-stdout";
const PATCH: &str = "-p/--strip= -i/--input= -d/--directory= -o/--output= -R/--reverse -F= -r= -z=";

pub(super) fn row(name: &str) -> Option<Program> {
    let copies = |flags| listed(flags).does(Act::Custom(copy::copy));
    Some(match name {
        "rm" | "grm" => listed("-r/-R/--recursive -f/--force")
            .abbreviations()
            .writes(All, Change::Delete)
            .does(Act::Lose(Takes::Trees))
            .when("-r")
            .does(Act::Lose(Takes::Files))
            .unless("-r"),
        "rimraf" | "del-cli" => {
            listed("").writes(All, Change::Delete).does(Act::Lose(Takes::Trees))
        }
        "unlink" | "shred" | "srm" => listed("-n/--iterations= -s/--size=")
            .writes(All, Change::Delete)
            .does(Act::Lose(Takes::Files)),
        "rmdir" => listed("").does(Act::Custom(rmdir)).intends(Intent::Delete),
        "trash" | "trash-put" => listed("").writes(All, Change::Delete).intends(Intent::Delete),
        "touch" => listed("-d/--date= -r/--reference= -t=").writes(All, Change::Touch),
        "mkfifo" => listed("-m=").writes(All, Change::Touch),
        "mkdir" => listed("-m/--mode= -p/--parents").writes(All, Change::MakeDir),
        "mktemp" => read_only("-p= --suffix= -d/--directory")
            .prints(Prints::TempPath)
            .does(Act::Custom(make_temporary))
            .unless("-u -t --tmpdir"),
        "truncate" | "fallocate" => listed("-s/--size= -r/--reference= -l=")
            .writes(All, Change::Edit)
            .does(Act::Custom(truncate)),
        "chmod" => listed("-R/--recursive --reference=")
            .writes(AfterFirst("--reference -x -w -r"), Change::Mode),
        "chown" | "chgrp" => {
            listed("-R/--recursive --reference=").writes(AfterFirst("--reference"), Change::Mode)
        }
        "setfacl" => listed("-R/--recursive -m/--modify= -x/--remove=").writes(All, Change::Mode),
        "dd" => listed("")
            .on(Prefixed("if="), Act::Read)
            .writes(Prefixed("of="), Change::Replace(None))
            .prints(Prints::Unknown),
        "ddrescue" => listed("-b= -r=").writes(Nth(1), Change::Replace(None)),
        "cp" | "mv" | "ln" | "ditto" => copies(COPY),
        "install" => {
            listed("-t/--target-directory= -m/--mode= -o/--owner= -g/--group= -d/--directory")
                .does(Act::Custom(copy::copy))
                .unless("-d")
                .writes(All, Change::MakeDir)
                .when("-d")
        }
        "rsync" => copies(RSYNC).dry("-n --list-only"),
        "scp" => copies("-i= -P= -o= -F= -J="),
        "docker cp" | "podman cp" | "kubectl cp" => copies("-n/--namespace= -c/--container="),
        "rename" => opaque("").dry("-n").writes(AfterFirst(""), Change::Edit),
        "patch" => listed(PATCH)
            .input(ValueOf("-i"))
            .chdir("-d")
            .output("-o")
            .writes(Nth(0), Change::Edit)
            .unless("-o")
            .does(Act::Custom(patch::apply)),
        "apply_patch" | "applypatch" => listed("").does(Act::Custom(patch::apply)),

        "curl" => read_only(CURL)
            .does(Act::Custom(copy::download))
            .output("-c -D")
            .does(Act::Escape)
            .when("-K -J"),
        "wget" => read_only(WGET)
            .output("-O -o")
            .does(Act::Custom(copy::download))
            .unless("-O --spider")
            .does(Act::Escape)
            .when("-r -m -i"),

        "tar" | "bsdtar" | "gtar" => read_only(TAR).does(Act::Custom(tar)),
        "unzip" => read_only("-d= -x= -P=").does(Act::Custom(unzip)).unless("-l -t -p -c -v -z -Z"),
        "zip" => listed("-x= -i=").writes(Nth(0), Change::Edit).does(Act::Escape).when("-m"),
        "gzip" | "gunzip" | "bzip2" | "bunzip2" | "xz" | "unxz" => {
            read_only("-c/--stdout -t/--test -l/--list -k/--keep -S=")
                .writes(All, Change::Delete)
                .unless("-c -t -l -k")
                .does(Act::Escape)
                .unless("-c -t -l")
        }
        "zstd" | "unzstd" | "brotli" | "lz4" => opaque("-c/--stdout -t/--test -o/--output=")
            .output("-o")
            .writes(All, Change::Edit)
            .unless("-c -t -l -o"),
        "7z" | "7za" => opaque("-o? -p?").on(ValueOf("-o"), Act::Fill),
        "split" | "csplit" => opaque("-l= -b= -n= -a=").writes(Nth(1), Change::Replace(None)),
        _ => return None,
    })
}

/// Only empty folders go, so a sweep over many names takes no file.
fn rmdir(call: &Call, command: &mut Command) {
    let named = call.all_targets(&call.operands).into_iter();
    for folder in named.filter(|it| matches!(it, Target::Path(_) | Target::Unknown)) {
        command.write(folder, Change::Delete);
    }
}

/// Only a template with a folder of its own can lead into the project's.
fn make_temporary(call: &Call, command: &mut Command) {
    let has_folder =
        call.arguments.has("-p") || call.operands.iter().any(|it| it.text.contains('/'));
    let made = call.temp_path().filter(|_| has_folder).map(|it| it.text);
    let is_ours = |made: &String| call.place.root.is_some_and(|it| path::below(it, made).is_some());
    command.tidies.extend(made.filter(is_ours).map(Target::Path));
}

fn unzip(call: &Call, command: &mut Command) {
    call.fill(call.targets_or_here(call.arguments.value("-d").cloned().as_slice()), command);
    command.reach = Reach::Opaque;
}

fn truncate(call: &Call, command: &mut Command) {
    if call.arguments.value("--size").is_some_and(|size| size.text == "0") {
        for file in call.all_targets(&call.operands) {
            command.lose(file, Takes::Files);
        }
    }
}

/// `tar` also takes its first bundle of flags without the dash.
fn tar(call: &Call, command: &mut Command) {
    let mut args = call.args.to_vec();
    if let Some(first) = args.first_mut().filter(|first| !first.text.starts_with('-')) {
        let (file, rest): (String, String) = first.text.chars().partition(|letter| *letter == 'f');
        *first = Word::exact(format!("-{rest}{file}"));
    }
    let call = Call::new("tar", &args, call.input, call.cwd.as_deref(), call.place);
    if call.arguments.has("-c -r -u --delete") {
        for archive in call.arguments.values("-f").filter(|file| file.text != "-") {
            call.targets(archive).into_iter().for_each(|t| command.write(t, Change::Replace(None)));
        }
    }
    if call.arguments.has("-x") && !call.arguments.has("-O") {
        let folder =
            call.arguments.value("-C").map_or_else(|| vec![call.here()], |f| call.targets(f));
        call.fill(folder, command);
        if !call.arguments.has("-C --strip-components") {
            for member in call.all_targets(&call.operands) {
                command.write(member, Change::Edit);
            }
            unpack_commit(&call, command);
        }
        command.reach = Reach::Opaque;
    } else if call.arguments.has("--remove-files") {
        let is_thrown_away = call.arguments.value("-f").is_some_and(|it| it.text == "/dev/null");
        for member in call.all_targets(&call.operands) {
            if is_thrown_away {
                command.remove(member, Takes::Trees);
            } else {
                command.write(member, Change::Delete);
            }
        }
        command.reach = Reach::Opaque;
    }
}

/// `git archive COMMIT PATH | tar -x` is `git checkout COMMIT PATH` by another name.
fn unpack_commit(call: &Call, command: &mut Command) {
    let Some(Word { shape: Shape::Archive(files), .. }) = call.input else { return };
    let Some(root) = call.place.root.filter(|root| call.cwd.as_deref() == Some(root)) else {
        return;
    };
    for file in
        files.iter().filter(|file| file.place().is_some_and(|it| path::below(root, it).is_some()))
    {
        command.write(file.clone(), Change::Edit);
        command.lose(file.clone(), Takes::Changes);
    }
}
