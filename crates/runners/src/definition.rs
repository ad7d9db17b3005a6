//! The parts of config files that decide which tests run.

use serde_json::Value;

use crate::command::pytest_selection;
use crate::outline::{Language, Tokens, digest, digest_lines, statements};
use crate::package_json::PackageJson;
use crate::path;
use crate::pytest_config::{PYTEST_FILES, PytestConfig};
use crate::recipes::{JUSTFILES, MAKEFILES, Recipes};

/// The keys by which vitest, jest and mocha choose their tests.
const SCRIPT_KEYS: [&str; 22] = [
    "include",
    "exclude",
    "includeSource",
    "dir",
    "root",
    "projects",
    "workspace",
    "testNamePattern",
    "testMatch",
    "testRegex",
    "testPathIgnorePatterns",
    "modulePathIgnorePatterns",
    "roots",
    "rootDir",
    "spec",
    "ignore",
    "grep",
    "fgrep",
    "invert",
    "extension",
    "recursive",
    "dry-run",
];

/// Sections of those configs in which the same keys mean something else.
const OTHER_SECTIONS: [&str; 8] =
    ["coverage", "optimizeDeps", "deps", "plugins", "build", "server", "ssr", "esbuild"];

/// A hash of just the part of a config file that decides which tests run, or nothing if it has no such part.
///
/// Adding a dependency, a fixture or an option such as `-v` leaves it the same.
pub fn defines_suite(path: &str, text: &str) -> Option<u64> {
    let (name, text) = (path::name(path), text.trim_start_matches('\u{feff}'));
    let parts = reader(name)?(name, text)?;
    (!parts.is_empty()).then(|| digest_lines(parts.iter().map(String::as_str)))
}

/// Whether [`defines_suite`] can find anything in a file of this name.
pub fn may_define_suite(path: &str) -> bool {
    reader(path::name(path)).is_some()
}

/// From a file's name and text to the parts that choose tests.
type Reader = fn(&str, &str) -> Option<Vec<String>>;

fn reader(name: &str) -> Option<Reader> {
    let is_script_config =
        ["vitest.config.", "vitest.workspace.", "vite.config.", "jest.config.", ".mocharc."]
            .iter()
            .any(|stem| name.starts_with(stem));
    Some(match name {
        "package.json" => |_, text| Some(package_json(&PackageJson::parse(text)?)),
        "conftest.py" => |_, text| Some(conftest(text)),
        "Cargo.toml" => |_, text| Some(cargo(&text.parse().ok()?)),
        "nextest.toml" => |_, text| Some(nextest(&text.parse().ok()?)),
        _ if is_script_config && Language::of(name).is_some() => {
            |_, text| Some(script_config(text))
        }
        _ if is_script_config => |_, text| Some(yaml_config(text)),
        _ if MAKEFILES.contains(&name) || JUSTFILES.contains(&name) => |name, text| {
            let recipes = Recipes::parse(name, text);
            Some(recipes.commands(if recipes.has("test") { "test" } else { "check" }))
        },
        _ if PYTEST_FILES.contains(&name) => {
            |name, text| Some(pytest(&PytestConfig::parse(name, text)?))
        }
        _ => return None,
    })
}

fn package_json(package: &PackageJson) -> Vec<String> {
    let mut names = vec!["pretest", "test"];
    let mut parts = Vec::new();
    for index in 0..64 {
        let Some(script) = names.get(index).and_then(|name| package.script(name)) else { continue };
        parts.push(script.to_owned());
        for word in script.split_whitespace().take(256) {
            if package.script(word).is_some() && !names.contains(&word) {
                names.push(word);
            }
        }
    }
    for section in ["jest", "mocha"].iter().filter_map(|key| package.get(key)) {
        parts.extend(
            SCRIPT_KEYS
                .iter()
                .filter_map(|key| section.get(key).map(|value: &Value| format!("{key} {value}"))),
        );
    }
    parts
}

fn pytest(config: &PytestConfig) -> Vec<String> {
    let keys = ["testpaths", "python_files", "python_classes", "python_functions", "norecursedirs"];
    let settings = keys
        .iter()
        .flat_map(|key| config.words(key).iter().map(move |word| format!("{key} {word}")));
    settings.chain(pytest_selection(config.words("addopts"))).collect()
}

fn conftest(text: &str) -> Vec<String> {
    // Hooks that drop tests, or that can rewrite their outcome.
    const PREFIXES: [&str; 8] = [
        "collect_ignore",
        "pytest_collect",
        "pytest_ignore_collect",
        "pytest_pycollect",
        "pytest_itemcollected",
        "pytest_runtest",
        "pytest_pyfunc_call",
        "pytest_report_teststatus",
    ];
    let tokens = Tokens::new(Language::Python, text);
    let selects = |index| {
        tokens
            .word(index)
            .is_some_and(|word| PREFIXES.iter().any(|prefix| word.starts_with(prefix)))
    };
    let found = statements(&tokens, 0..tokens.len())
        .into_iter()
        .filter(|statement| statement.clone().any(selects));
    found.map(|statement| digest(&tokens, statement).to_string()).collect()
}

fn script_config(text: &str) -> Vec<String> {
    let tokens = Tokens::new(Language::JavaScript, text);
    let mut parts = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let key = tokens[at].text;
        let selects = SCRIPT_KEYS.contains(&key);
        if tokens.at(at + 1) == ":" && (selects || OTHER_SECTIONS.contains(&key)) {
            let end = tokens.sibling(at..tokens.len(), &[",", "}"]).unwrap_or(tokens.len());
            parts.extend(selects.then(|| digest(&tokens, at..end).to_string()));
            at = end;
        }
        at += 1;
    }
    parts
}

fn yaml_config(text: &str) -> Vec<String> {
    let mut selects = false;
    let lines = text.lines().filter(|line| !line.trim_start().starts_with('#')).filter(|line| {
        if let Some((key, _)) = line.split_once(':').filter(|_| !line.starts_with([' ', '-'])) {
            selects = SCRIPT_KEYS.contains(&key);
        }
        selects
    });
    lines.map(str::to_owned).collect()
}

fn cargo(manifest: &toml::Table) -> Vec<String> {
    let mut parts = Vec::new();
    for kind in ["package", "lib", "bin", "test"] {
        let Some(section) = manifest.get(kind) else { continue };
        for target in section.as_array().map_or(std::slice::from_ref(section), Vec::as_slice) {
            let name = target.get("name").and_then(toml::Value::as_str).unwrap_or_default();
            let is_off = |key: &&str| target.get(key).and_then(toml::Value::as_bool) == Some(false);
            let off = ["autotests", "test", "doctest", "harness"].into_iter().filter(is_off);
            let gated = (kind == "test" && target.get("required-features").is_some())
                .then_some("required-features");
            parts.extend(off.chain(gated).map(|key| format!("{kind} {name} {key}")));
        }
    }
    let defaults = manifest
        .get("workspace")
        .and_then(|workspace| workspace.get("default-members")?.as_array());
    parts.extend(defaults.into_iter().flatten().filter_map(toml::Value::as_str).map(str::to_owned));
    parts
}

fn nextest(config: &toml::Table) -> Vec<String> {
    let profiles = config.get("profile").and_then(toml::Value::as_table).into_iter().flatten();
    profiles
        .filter_map(|(name, profile)| {
            Some(format!("{name} {}", profile.get("default-filter")?.as_str()?))
        })
        .collect()
}
