//! Finds the command that runs a package's tests.

use crate::package_json::PackageJson;
use crate::pytest_config::PytestConfig;
use crate::recipes::{JUSTFILES, MAKEFILES, Recipes};
use crate::{Files, Invocation, Runner, cargo_workspace, path, recognise_line};

/// The tests of one package.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suite {
    /// The command that runs them all.
    pub command: String,
    /// The folder to run it in.
    pub dir: String,
    /// We expect to be able to read its summary. If not, only its exit code can count.
    pub readable: bool,
}

type Finder = fn(&dyn Files, &str) -> Option<String>;

/// Each way to find a suite, with the extensions of the files that it tests. Earlier ones win.
const FINDERS: [(Finder, &[&str]); 6] = [
    (cargo, &["rs"]),
    (go, &["go"]),
    (node, &["js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts", "vue", "svelte"]),
    (other_ecosystem, &["java", "kt", "scala", "rb", "cs", "fs", "php", "ex", "exs", "swift"]),
    (python, &["py"]),
    (recipe, &[]),
];

/// The suite of the package at `dir`.
pub fn detect(files: &dyn Files, dir: &str) -> Option<Suite> {
    FINDERS
        .iter()
        .find_map(|(find, _)| find(files, dir))
        .map(|command| Suite::new(files, dir, command))
}

/// The suite at the root or, if there is none, those of the packages in the first three levels of folders.
pub fn discover(files: &dyn Files) -> Vec<Suite> {
    const MOST_FOLDERS: usize = 200;
    let mut suites = Vec::new();
    let mut level = vec![String::new()];
    for _ in 0..=3 {
        let mut next = Vec::new();
        for dir in level.iter().take(MOST_FOLDERS) {
            match detect(files, dir) {
                Some(suite) => suites.push(suite),
                None => next.extend(files.own_folders(dir)),
            }
        }
        level = next;
    }
    suites
}

/// The suite of the nearest package around the file at `path`, preferring one in the file's own language.
pub fn suite_for(files: &dyn Files, path: &str) -> Option<Suite> {
    let mut dirs = path::ancestors(path::parent(path));
    let own = FINDERS.iter().find(|(_, extensions)| extensions.contains(&path::extension(path)));
    let mut suite = own.and_then(|(find, _)| {
        dirs.clone().find_map(|dir| Some(Suite::new(files, dir, find(files, dir)?)))
    });
    if suite.is_none() {
        suite = dirs.find_map(|dir| detect(files, dir));
    }
    suite
}

impl Suite {
    /// The suite that `command` runs in `dir`.
    pub fn new(files: &dyn Files, dir: &str, command: String) -> Self {
        let readable =
            recognise_line(files, dir, &command).is_some_and(|invocation| invocation.is_readable());
        Self { command, dir: dir.to_owned(), readable }
    }

    /// Which tests it runs.
    pub fn invocation(&self, files: &dyn Files) -> Invocation {
        recognise_line(files, &self.dir, &self.command)
            .unwrap_or_else(|| Invocation::unknown(&self.command, &[]))
    }
}

fn cargo(files: &dyn Files, dir: &str) -> Option<String> {
    let has_members = || {
        cargo_workspace::manifest(files, dir)
            .get("workspace")
            .is_some_and(|table| table.get("members").is_some())
    };
    files
        .has(dir, "Cargo.toml")
        .then(|| if has_members() { "cargo test --workspace" } else { "cargo test" }.to_owned())
}

fn go(files: &dyn Files, dir: &str) -> Option<String> {
    files.has(dir, "go.mod").then(|| "go test ./...".to_owned())
}

fn node(files: &dyn Files, dir: &str) -> Option<String> {
    let package = PackageJson::at(files, dir);
    if package.is_none() && !dir.is_empty() {
        return None;
    }
    if recognise_line(files, dir, "npm test").is_some() {
        let managers = [
            ("pnpm-lock.yaml", "pnpm test"),
            ("yarn.lock", "yarn test"),
            ("bun.lock", "bun run test"),
        ];
        let manager = managers.into_iter().find(|(lock, _)| files.nearest(dir, lock).is_some());
        return Some(manager.map_or("npm test", |(_, command)| command).to_owned());
    }
    let names = files.list(dir);
    let runners = [
        ("vitest", "vitest.config.", "npx vitest run"),
        ("jest", "jest.config.", "npx jest"),
        ("mocha", ".mocharc.", "npx mocha"),
    ];
    let configured = runners.into_iter().find(|(runner, config, _)| {
        names.iter().any(|name| name.starts_with(config))
            || package
                .as_ref()
                .is_some_and(|package| package.depends_on(runner) || package.get(runner).is_some())
    });
    let uses_node_test = || {
        let samples = files.some_tests(dir, Runner::NodeTest, 5);
        samples.iter().any(|file| files.read(file).is_some_and(|text| text.contains("node:test")))
    };
    configured
        .map(|(.., command)| command)
        .or_else(|| uses_node_test().then_some("node --test"))
        .map(str::to_owned)
}

fn python(files: &dyn Files, dir: &str) -> Option<String> {
    const MANIFESTS: [&str; 7] = [
        "pyproject.toml", "setup.py", "setup.cfg", "tox.ini", "requirements.txt",
        "requirements-dev.txt", "manage.py",
    ];
    let manifests: Vec<String> =
        MANIFESTS.iter().filter_map(|name| files.text(dir, name)).collect();
    let is_configured = PytestConfig::at(files, dir).is_some();
    if manifests.is_empty() && !is_configured && !dir.is_empty() {
        return None;
    }
    let command = if is_configured || manifests.iter().any(|text| text.contains("pytest")) {
        "pytest".to_owned()
    } else if files.has(dir, "manage.py") {
        "python3 manage.py test".to_owned()
    } else {
        python_by_its_tests(files, dir)?
    };
    let tool = [("uv.lock", "uv run "), ("poetry.lock", "poetry run ")]
        .into_iter()
        .find(|(lock, _)| files.nearest(dir, lock).is_some());
    Some(format!("{}{command}", tool.map_or("", |(_, prefix)| prefix)))
}

fn python_by_its_tests(files: &dyn Files, dir: &str) -> Option<String> {
    let samples = files.some_tests(dir, Runner::Pytest, 8);
    let folder = path::parent(samples.first()?);
    let is_unittest = |file: &String| {
        files.read(file).is_some_and(|text| text.contains("TestCase") && !text.contains("pytest"))
    };
    Some(if !samples.iter().all(is_unittest) {
        "pytest".to_owned()
    } else if folder == dir || files.has(folder, "__init__.py") {
        "python3 -m unittest".to_owned()
    } else {
        let start = folder[dir.len()..].trim_start_matches('/');
        format!("python3 -m unittest discover -s {}", shlex::try_quote(start).ok()?)
    })
}

fn other_ecosystem(files: &dyn Files, dir: &str) -> Option<String> {
    const MARKERS: [(&str, &str); 16] = [
        ("mvnw", "./mvnw test"),
        ("pom.xml", "mvn test"),
        ("gradlew", "./gradlew test"),
        ("build.gradle", "gradle test"),
        ("build.gradle.kts", "gradle test"),
        ("build.sbt", "sbt test"),
        (".rspec", "bundle exec rspec"),
        ("Rakefile", "rake test"),
        (".sln", "dotnet test"),
        (".slnx", "dotnet test"),
        (".csproj", "dotnet test"),
        ("phpunit.xml", "vendor/bin/phpunit"),
        ("phpunit.xml.dist", "vendor/bin/phpunit"),
        ("phpunit.dist.xml", "vendor/bin/phpunit"),
        ("mix.exs", "mix test"),
        ("Package.swift", "swift test"),
    ];
    let names = files.list(dir);
    let has = |marker: &str| {
        names
            .iter()
            .any(|name| name == marker || (marker.starts_with('.') && name.ends_with(marker)))
    };
    if has("Gemfile") && has("spec/") {
        return Some("bundle exec rspec".to_owned());
    }
    // A module of a Gradle build or a .NET solution is tested from the top.
    let is_module = |marker: &str| match marker {
        "build.gradle" | "build.gradle.kts" => files.nearest(dir, "gradlew").is_some(),
        ".csproj" => path::ancestors(dir)
            .any(|above| files.list(above).iter().any(|name| name.contains(".sln"))),
        "Rakefile" => !has("test/"),
        _ => false,
    };
    MARKERS
        .into_iter()
        .find(|(marker, _)| has(marker) && !is_module(marker))
        .map(|(_, command)| command.to_owned())
}

fn recipe(files: &dyn Files, dir: &str) -> Option<String> {
    let tools = [(MAKEFILES, "make test"), (JUSTFILES, "just test")];
    let found = tools.into_iter().find(|(names, _)| {
        Recipes::at(files, dir, names).is_some_and(|recipes| recipes.has("test"))
    });
    found.map(|(_, command)| command.to_owned())
}
