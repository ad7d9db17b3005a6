//! Scripts run by npm, pnpm, yarn and bun.

use super::arguments::{Arguments, Options};
use super::call::Call;
use super::step::Step;
use crate::package_json::{PackageJson, workspace_members};

const NPM: Options = Options {
    others: "--prefix|-C= --filter|-w|--workspace= --workspaces|-ws|--ws --loglevel=",
    inert: "-h",
    ..Options::NONE
};

const OTHERS: Options = Options {
    others: "--prefix|-C|--dir|--cwd= --filter|-F= --workspaces|-r|--recursive",
    inert: "-h",
    ..Options::NONE
};

pub(super) fn run(call: &Call, manager: &str, args: &[&str]) -> Vec<Step> {
    let (own, passed) = args.split_at(own_arguments(manager, args));
    let passed = passed.strip_prefix(&["--"]).unwrap_or(passed);
    let arguments = Arguments::parse(if manager == "npm" { NPM } else { OTHERS }, own);
    let call = call.within(arguments.value("--prefix").unwrap_or_default());
    let words = [&arguments.words(), passed].concat();
    let (selectors, words) = match words.as_slice() {
        _ if arguments.inert => return Vec::new(),
        ["workspace", name, rest @ ..] => (vec![*name], rest),
        words => (arguments.values("--filter").collect(), words),
    };
    let dirs = if selectors.is_empty() && !arguments.has("--workspaces") {
        vec![call.dir.clone()]
    } else {
        selected(&call, &selectors)
    };
    let in_package = |dir: String| {
        let mut call = call.clone();
        call.dir = dir;
        match words {
            ["test", rest @ ..] if manager == "bun" => vec![call.unreadable("bun test", rest)],
            ["exec" | "x" | "dlx", rest @ ..] => call.wrapped(rest),
            ["test" | "t" | "tst", rest @ ..] => script(&call, "test", rest),
            ["run" | "run-script", name, rest @ ..] if manager == "npm" => {
                script(&call, name, rest)
            }
            _ if manager == "npm" => Vec::new(),
            // The others run a program when there is no script of that name.
            ["run", name, rest @ ..] | [name, rest @ ..] => Some(script(&call, name, rest))
                .filter(|steps| !steps.is_empty())
                .unwrap_or_else(|| call.program(name, rest)),
            [] => Vec::new(),
        }
    };
    dirs.into_iter().flat_map(in_package).collect()
}

/// How many arguments the manager reads itself: npm all before `--`, the others those up to the script's name.
fn own_arguments(manager: &str, args: &[&str]) -> usize {
    let ends_here = |&count: &usize| match manager {
        "npm" => args[count] == "--",
        _ => {
            matches!(Arguments::parse(OTHERS, &args[..count]).words()[..], [name] | ["run", name] | ["workspace", _, name] if !matches!(name, "run" | "workspace"))
        }
    };
    (0..args.len().min(64)).find(ends_here).unwrap_or(args.len())
}

/// The workspace packages that any of `selectors` names, by name or by folder; all if there are none.
fn selected(call: &Call, selectors: &[&str]) -> Vec<String> {
    let is_selected = |dir: &String| {
        let package = PackageJson::at(call.files, dir);
        let name = package.as_ref().and_then(PackageJson::name).unwrap_or_default();
        let names = |selector: &&str| {
            fast_glob::glob_match(selector, name)
                || crate::path::name(name) == *selector
                || crate::path::is_within(dir, &call.resolve(selector))
        };
        selectors.is_empty() || selectors.iter().any(names)
    };
    workspace_members(call.files, &call.dir).into_iter().filter(is_selected).collect()
}

pub(super) fn script(call: &Call, name: &str, extra: &[&str]) -> Vec<Step> {
    let mut call = call.clone();
    call.dir = call.files.nearest(&call.dir, "package.json").unwrap_or_default().to_owned();
    let package = PackageJson::at(call.files, &call.dir);
    let line = package.as_ref().and_then(|package| package.script(name));
    line.map(|line| call.task(name, &[line.to_owned()], extra)).unwrap_or_default()
}
