//! `cargo test` and `cargo nextest run`.

use super::arguments::{Arguments, Options};
use super::call::Call;
use super::step::Step;
use crate::cargo_workspace::CargoWorkspace;
use crate::{Runner, path};

const CARGO: Options = Options {
    filters: "--lib --bins --bin= --test= --doc --examples --example= --benches --bench= --no-default-features \
              -E|--filterset|--filter-expr= --partition= --skip= --ignored --config= --config-file=",
    additions: "--all-features --include-ignored",
    inert: "-h --no-run --list",
    stops_at_failure: "",
    others: "-p|--package= --exclude= --workspace|--all --manifest-path= -F|--features= -j|--jobs= --target= --target-dir= \
             --profile= -P= --color= --message-format= -Z= --test-threads= --format= --retries= --status-level= \
             --final-status-level= --failure-output= --success-output= --max-fail= --no-tests= --run-ignored= \
             --cargo-profile= --output-path= --show-progress=",
};

pub(super) fn cargo(call: &Call, args: &[&str]) -> Option<Step> {
    let mut arguments = Arguments::parse(CARGO, args);
    arguments.operands.retain(|operand| !operand.text.starts_with('+'));
    let measures = arguments.take_subcommand(&["llvm-cov"]);
    let runner = if arguments.take_subcommand(&["nextest"]) {
        (arguments.take_subcommand(&["run", "r"]) || measures).then_some(Runner::Nextest)?
    } else {
        (arguments.take_subcommand(&["test", "t"]) || (measures && arguments.operands.is_empty()))
            .then_some(Runner::Cargo)?
    };
    let call = call.within(arguments.value("--manifest-path").map_or("", path::parent));
    let workspace = CargoWorkspace::around(call.files, &call.dir);
    let mut paths: Vec<String> =
        arguments.values("-p").take(64).flat_map(|name| workspace.named(name)).collect();
    let mut filters: Vec<String> = arguments.words().into_iter().map(str::to_owned).collect();
    let scope = if arguments.has("--workspace") {
        let excluded: Vec<String> =
            arguments.values("--exclude").take(64).flat_map(|name| workspace.named(name)).collect();
        let kept: Vec<String> =
            workspace.members().into_iter().filter(|member| !excluded.contains(member)).collect();
        paths = if excluded.is_empty() { Vec::new() } else { kept.clone() };
        kept
    } else if let Some(name) = arguments.value("-p") {
        filters.extend(paths.is_empty().then(|| format!("-p {name}")));
        paths.clone()
    } else {
        workspace.default_members()
    };
    filters.extend(
        arguments
            .values("--run-ignored")
            .filter(|which| which.ends_with("only"))
            .map(|_| "--ignored".to_owned()),
    );
    let features = arguments
        .values("-F")
        .flat_map(|list| list.split([',', ' ']))
        .map(|name| format!("--features {name}"));
    let features: Vec<String> = features.collect();
    let mut step = call.step(runner, Arguments { operands: Vec::new(), ..arguments })?;
    step.selection.paths = paths;
    step.selection.filters.extend(filters);
    step.additions.extend(features);
    Some(Step { dir: workspace.dir, scope, ..step })
}
