//! `go test`.

use super::arguments::{Arguments, Options};
use super::call::Call;
use super::step::Step;
use crate::{Runner, path};

const GO: Options = Options {
    filters: "-run|--run|-test.run= -skip|--skip|-test.skip= -short|--short|-test.short -exec= -overlay=",
    additions: "-tags|--tags=",
    inert: "-list= -c -n -h",
    stops_at_failure: "-failfast|--failfast",
    others: "-C= -count= -timeout= -parallel= -p= -cpu= -bench= -benchtime= -covermode= -coverpkg= -coverprofile= -vet= \
             -shuffle= -mod= -ldflags= -gcflags= -o= -v -race -cover -json -fullpath -benchmem -trimpath",
};

pub(super) fn go(call: &Call, args: &[&str]) -> Option<Step> {
    let inherited = call.variable("GOFLAGS");
    let own = args.iter().copied().take_while(|arg| *arg != "-args");
    let args: Vec<&str> = own.chain(inherited.iter().map(String::as_str)).collect();
    // Go has no joined short options, so one that we do not know must not be read letter by letter.
    let is_known = |arg: &str| {
        [GO.filters, GO.additions, GO.inert, GO.stops_at_failure, GO.others].iter().any(|list| {
            list.split([' ', '|', '=']).any(|known| Some(known) == arg.split('=').next())
        })
    };
    let args: Vec<&str> = args
        .into_iter()
        .map(|arg| if arg.starts_with('-') && !is_known(arg) { "--unknown" } else { arg })
        .collect();
    let mut arguments = Arguments::parse(GO, &args);
    if !arguments.take_subcommand(&["test"]) {
        return None;
    }
    arguments.filters.retain(|filter| !matches!(filter.as_str(), "-run ." | "-run .*"));
    let call = call.within(arguments.value("-C").unwrap_or_default());
    let packages = arguments.words();
    let mut step = call.step(Runner::Go, Arguments { operands: Vec::new(), ..arguments })?;
    step.scope.clear();
    let is_single = packages.len() <= 1;
    for package in if packages.is_empty() { vec!["."] } else { packages } {
        let folder = folder_of(&call, package.trim_end_matches("..."));
        let is_alone =
            || call.files.all_tests(&folder, Runner::Go, |file| path::parent(file) == folder);
        if package.ends_with("...") || is_alone() {
            step.scope.push(folder.clone());
        } else {
            step.scope.push(path::join(&folder, "*_test.go"));
            step.selection.filters.extend(is_single.then(|| format!("{package} without /...")));
        }
        step.selection.paths.push(folder);
    }
    Some(step)
}

/// The folder of a package given by its relative path or its import path.
fn folder_of(call: &Call, package: &str) -> String {
    let by_import_path = || {
        let root = call.files.nearest(&call.dir, "go.mod")?;
        let manifest = call.files.text(root, "go.mod")?;
        let module = manifest.lines().find_map(|line| line.strip_prefix("module "))?;
        Some(path::join(root, package.strip_prefix(module.trim())?))
    };
    by_import_path().unwrap_or_else(|| call.resolve(package))
}
