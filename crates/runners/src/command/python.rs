//! pytest, unittest and Django's test command.

use super::arguments::{Arguments, Options};
use super::call::Call;
use super::step::Step;
use crate::pytest_config::PytestConfig;
use crate::{Runner, path};

const PYTEST: Options = Options {
    filters: "-k= -m= --deselect= --ignore= --ignore-glob= --lf|--last-failed --sw|--stepwise --sw-skip|--stepwise-skip \
              -c|--config-file= --noconftest --testmon --picked --pyargs --splits=",
    additions: "--doctest-modules",
    inert: "-h -V --co|--collect-only --fixtures --markers --setup-plan --setup-only --cache-show",
    stops_at_failure: "-x|--exitfirst --maxfail=",
    others: "-o|--override-ini= -p= -r= -W= -n|--numprocesses= --tb= --color= --capture= --durations= --rootdir= \
             --basetemp= --confcutdir= --import-mode= --junitxml|--junit-xml= --cov-report= --cov-config= --timeout= --dist=",
};

const UNITTEST: Options = Options {
    filters: "-k= --tag= --exclude-tag=",
    stops_at_failure: "-f|--failfast",
    others: "-s|--start-directory= -p|--pattern= -t|--top-level-directory= --settings= --verbosity= --durations=",
    inert: "-h",
    additions: "",
};

pub(super) fn interpreter(call: &Call, args: &[&str]) -> Option<Step> {
    match args {
        ["-m", "pytest", rest @ ..] | ["-mpytest", rest @ ..] => pytest(call, rest),
        ["-m", "unittest", rest @ ..] => unittest(call, rest),
        ["-m", "django", rest @ ..] => django(call, rest),
        ["-m", "coverage", "run", rest @ ..] => call.program("python", rest).pop(),
        ["-m" | "-c", ..] | [] => None,
        ["-W" | "-X" | "--source" | "--rcfile" | "--omit" | "--include", _, rest @ ..] => {
            call.program("python", rest).pop()
        }
        [option, rest @ ..] if option.starts_with('-') => call.program("python", rest).pop(),
        [script, rest @ ..] if path::name(script) == "manage.py" => {
            django(&call.within(path::parent(script)), rest)
        }
        [script, rest @ ..] => {
            let text = call
                .files
                .read(&call.resolve(script))
                .filter(|_| Runner::Unittest.collects(script) || Runner::Pytest.collects(script))?;
            let runner =
                if text.contains("pytest.main") { Runner::Pytest } else { Runner::Unittest };
            call.step(runner, Arguments::parse(UNITTEST, &[&[*script], rest].concat()))
        }
    }
}

pub(super) fn pytest(call: &Call, args: &[&str]) -> Option<Step> {
    let inherited = call.variable("PYTEST_ADDOPTS");
    let args: Vec<&str> =
        inherited.iter().map(String::as_str).chain(args.iter().copied()).collect();
    let mut step = call.step(Runner::Pytest, pytest_arguments(&args))?;
    if let Some(config) =
        PytestConfig::at(call.files, &call.dir).filter(|_| step.selection.paths.is_empty())
    {
        let paths = config.words("testpaths").iter().map(|entry| call.resolve(entry));
        let paths: Vec<String> =
            paths.filter(|entry| call.files.exists(path::before_glob(entry))).collect();
        if !paths.is_empty() {
            step.scope = paths;
        }
    }
    Some(step)
}

fn pytest_arguments<'a>(args: &[&'a str]) -> Arguments<'a> {
    let mut arguments = Arguments::parse(PYTEST, args);
    // `--cov` takes the next word as its value, if that is no option.
    let measured: Vec<&str> =
        args.windows(2).filter(|pair| pair[0] == "--cov").map(|pair| pair[1]).take(16).collect();
    arguments.operands.retain(|operand| !(operand.doubtful && measured.contains(&operand.text)));
    let selects = |setting: &&str| {
        ["python_", "testpaths", "norecursedirs"].iter().any(|key| setting.starts_with(key))
            && !setting.starts_with("pythonpath")
    };
    let overrides = arguments.values("-o").filter(|setting| {
        selects(setting) || setting.strip_prefix("addopts=").is_some_and(|rest| !rest.is_empty())
    });
    let filters: Vec<String> = overrides.map(|setting| format!("-o {setting}")).collect();
    arguments.filters.extend(filters);
    arguments
}

/// The words of pytest's `addopts` that choose tests.
pub(crate) fn pytest_selection(words: &[String]) -> Vec<String> {
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let arguments = pytest_arguments(&words);
    let operands = arguments
        .operands
        .iter()
        .filter(|operand| !operand.doubtful)
        .map(|operand| operand.text.to_owned());
    operands.chain(arguments.filters).chain(arguments.additions).collect()
}

fn unittest(call: &Call, args: &[&str]) -> Option<Step> {
    let mut arguments = Arguments::parse(UNITTEST, args);
    let discovers = arguments.take_subcommand(&["discover"]);
    let words = arguments.words();
    let start = arguments.value("-s").or(words.first().copied().filter(|_| discovers));
    let pattern = arguments.value("-p").or(words.get(1).copied().filter(|_| discovers));
    arguments.filters.extend(
        pattern
            .filter(|pattern| !matches!(*pattern, "test*.py" | "test_*.py" | "*.py"))
            .map(|pattern| format!("-p {pattern}")),
    );
    let targets: Vec<String> = match start {
        Some(start) => vec![start.to_owned()],
        None => words.iter().map(|label| label_as_path(call, label)).collect(),
    };
    let targets: Vec<&str> = targets.iter().map(String::as_str).collect();
    call.step(
        Runner::Unittest,
        Arguments { operands: Arguments::parse(Options::NONE, &targets).operands, ..arguments },
    )
}

pub(super) fn django(call: &Call, args: &[&str]) -> Option<Step> {
    let ["test", args @ ..] = args else { return None };
    // The values of `-v 2` and `--parallel auto` are no labels.
    let args: Vec<&str> =
        args.iter().copied().filter(|arg| *arg != "auto" && arg.parse::<u32>().is_err()).collect();
    unittest(call, &args)
}

/// `tests.test_cart.CartTest` as `tests/test_cart.py::CartTest`.
fn label_as_path(call: &Call, label: &str) -> String {
    let as_folder = label.replace('.', "/");
    if path::extension(label) != "py" && call.files.has(&call.dir, &as_folder) {
        return as_folder;
    }
    let mut ends = label.match_indices('.').map(|(at, _)| at).take(16).chain([label.len()]);
    match ends.find(|&end| call.files.has(&call.dir, &format!("{}.py", &as_folder[..end]))) {
        Some(end) if path::extension(label) != "py" => {
            format!("{}.py{}", &as_folder[..end], label[end..].replace('.', "::"))
        }
        _ => label.to_owned(),
    }
}
