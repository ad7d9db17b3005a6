//! vitest, jest, mocha and node:test.

use super::arguments::{Arguments, Options};
use super::call::Call;
use super::step::Step;
use crate::{Runner, path};

const VITEST: Options = Options {
    filters: "-t|--testNamePattern|--test-name-pattern= --exclude= --project= --changed --shard= --dir= -c|--config=",
    stops_at_failure: "--bail=",
    others: "-r|--root= --reporter= --outputFile= --environment= --pool= --mode= --maxWorkers= --testTimeout= --retry= \
             --run --coverage --globals --silent --no-color",
    inert: "-h -v",
    additions: "",
};

const JEST: Options = Options {
    filters: "-t|--testNamePattern= --testPathPattern|--testPathPatterns= --testPathIgnorePatterns= --testMatch= \
              --testRegex= -o|--onlyChanged -f|--onlyFailures --changedSince= --lastCommit --findRelatedTests --shard= \
              --selectProjects= --ignoreProjects= --roots= --filter= -c|--config=",
    stops_at_failure: "--bail|-b",
    others: "--rootDir= -w|--maxWorkers= --reporters= --env= --testTimeout= --coverageDirectory= --outputFile= \
             --verbose --silent --coverage --ci --runInBand",
    inert: "-h -v --listTests --showConfig --init --clearCache",
    additions: "",
};

const MOCHA: Options = Options {
    filters: "-g|--grep= -f|--fgrep= -i|--invert --ignore|--exclude= --config= --no-config --no-package",
    additions: "--recursive",
    stops_at_failure: "--bail|-b",
    others: "-R|--reporter= -r|--require= -t|--timeout= -s|--slow= -u|--ui= -O|--reporter-option= -j|--jobs= -p= --file= \
             --extension= --import= --loader= --retries= --exit",
    inert: "-h -V --dry-run",
};

const NODE: Options = Options {
    filters: "--test-name-pattern= --test-skip-pattern= --test-only --test-shard= --test-rerun-failures=",
    others: "--test --run= --test-reporter= --test-reporter-destination= --test-concurrency= --test-timeout= --import= \
             -r|--require= --loader= --env-file= -C|--conditions=",
    inert: "-e|--eval -p|--print -c|--check -v -h",
    ..Options::NONE
};

pub(super) fn vitest(call: &Call, args: &[&str]) -> Option<Step> {
    let mut arguments = Arguments::parse(VITEST, args);
    arguments.inert |= arguments.take_subcommand(&["list", "bench", "init"]);
    arguments.take_subcommand(&["run", "watch", "dev"]);
    call.within(arguments.value("-r").unwrap_or_default())
        .step(Runner::Vitest, without_default_config(arguments, "vitest"))
}

pub(super) fn jest(call: &Call, args: &[&str]) -> Option<Step> {
    let arguments = Arguments::parse(JEST, args);
    call.within(arguments.value("--rootDir").unwrap_or_default())
        .step(Runner::Jest, without_default_config(arguments, "jest"))
}

/// Naming the config file that the runner would read anyway drops no test.
fn without_default_config<'a>(mut arguments: Arguments<'a>, runner: &str) -> Arguments<'a> {
    let default = format!("-c {runner}.config");
    arguments.filters.retain(|filter| {
        filter.replace("./", "").rsplit_once('.').is_none_or(|(stem, _)| stem != default)
    });
    arguments
}

pub(super) fn mocha(call: &Call, args: &[&str]) -> Option<Step> {
    let mut step = call.step(Runner::Mocha, Arguments::parse(MOCHA, args))?;
    let is_configured = call.files.list(&call.dir).iter().any(|name| name.starts_with(".mocharc"))
        || crate::package_json::PackageJson::at(call.files, &call.dir)
            .is_some_and(|package| package.get("mocha").is_some());
    if step.selection.paths.is_empty() && !is_configured {
        step.scope = vec![call.resolve("test")];
    }
    // Unless told otherwise, mocha does not look into the folders inside a folder.
    if std::mem::take(&mut step.additions).is_empty() && !is_configured {
        for entry in step.scope.iter_mut().filter(|entry| !call.files.list(entry).is_empty()) {
            *entry = path::join(entry, "*.*");
        }
    }
    Some(step)
}

pub(super) fn node(call: &Call, args: &[&str]) -> Vec<Step> {
    let inherited = call.variable("NODE_OPTIONS");
    let all: Vec<&str> = inherited.iter().map(String::as_str).chain(args.iter().copied()).collect();
    let arguments = Arguments::parse(NODE, &all);
    if let Some(name) = arguments.value("--run") {
        return super::package_manager::script(call, name, &arguments.words());
    }
    let script = arguments.words().first().copied().unwrap_or_default();
    if script.contains("node_modules/") {
        let rest = args.iter().position(|arg| *arg == script).map_or(&[][..], |at| &args[at + 1..]);
        return call.program(script, rest);
    }
    let is_test_file = || {
        Runner::NodeTest.collects(script)
            && call.files.read(&call.resolve(script)).is_some_and(|text| text.contains("node:test"))
    };
    (arguments.has("--test") || is_test_file())
        .then(|| call.step(Runner::NodeTest, arguments))
        .flatten()
        .into_iter()
        .collect()
}
