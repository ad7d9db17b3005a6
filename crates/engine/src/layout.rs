//! Where projects usually keep their tests, settings, prose and assets.

use crate::FileKind;

/// Folders that tools fill, whatever `.gitignore` says.
const GENERATED_FOLDERS: &[&str] = &[
    ".chainward", ".git", ".gradle", ".hypothesis", ".mypy_cache", ".next", ".nox", ".nyc_output",
    ".pytest_cache", ".ruff_cache", ".tox", ".turbo", ".venv", "__pycache__", "node_modules",
];
const GENERATED_FILES: &[&str] =
    &[".coverage", ".DS_Store", ".eslintcache", ".comet.yaml", "comet-state.yaml"];
const GENERATED_ENDINGS: &[&str] = &["log", "pyc", "swp", "tsbuildinfo"];
/// At the root, these hold experiments, such as a script that reproduces a fault.
const SCRATCH_FOLDERS: &[&str] = &[".scratch", ".tmp", "scratch", "tmp"];
/// The first word of such a script's name, where it lies loose or beside other scripts.
const SCRATCH_WORDS: &[&str] = &["repro", "reproduce", "reproducer", "reproduction", "scratch"];

const TEST_FOLDERS: &[&str] = &[
    "Test", "Tests", "__fixtures__", "__mocks__", "__snapshots__", "__tests__", "androidTest",
    "benches", "cypress", "e2e", "integrationTest", "test", "testFixtures", "testdata", "tests",
];
const DOTNET_TEST_PROJECTS: &[&str] =
    &[".Test", ".Tests", ".Specs", "UnitTests", "IntegrationTests"];

const CONFIG_ENDINGS: &[&str] = &[
    "cfg", "cmake", "conf", "csproj", "fsproj", "gemspec", "gradle", "ini", "json", "json5",
    "jsonc", "lock", "lockb", "mk", "neon", "properties", "props", "sln", "slnx", "targets",
    "toml", "yaml", "yml",
];
const CONFIG_FILES: &[&str] = &[
    "CMakeLists.txt", "CODEOWNERS", "GNUmakefile", "Gemfile", "Jenkinsfile", "Justfile",
    "MANIFEST.in", "Makefile", "Pipfile", "Procfile", "Rakefile", "build.gradle.kts", "go.mod",
    "go.sum", "go.work", "gradlew", "justfile", "makefile", "mvnw", "noxfile.py", "phpunit.xml",
    "phpunit.xml.dist", "pom.xml", "py.typed", "settings.gradle.kts",
];
const CONFIG_FOLDERS: &[&str] =
    &[".circleci", ".devcontainer", ".github", ".husky", ".idea", ".vscode"];

const DOCS_ENDINGS: &[&str] = &["adoc", "markdown", "md", "mdx", "rdoc", "rst", "txt"];
const DOCS_FILES: &[&str] = &[
    "AUTHORS", "CHANGELOG", "CHANGES", "CONTRIBUTING", "COPYING", "LICENCE", "LICENSE", "NOTICE",
    "README",
];
const DOCS_FOLDERS: &[&str] = &["doc", "docs", "documentation"];

const ASSET_ENDINGS: &[&str] = &[
    "avif", "bmp", "css", "eot", "gif", "htm", "html", "ico", "jpeg", "jpg", "less", "mp3", "mp4",
    "otf", "pdf", "png", "sass", "scss", "styl", "svg", "ttf", "wav", "webm", "webp", "woff",
    "woff2",
];
const SCRIPT_ENDINGS: &[&str] = &["cjs", "cts", "js", "jsx", "mjs", "mts", "ts", "tsx"];
/// Folders of product code, under which `docs` or `app.config.ts` is a module like any other.
const SOURCE_FOLDERS: &[&str] = &["app", "internal", "lib", "pkg", "src"];

/// Whether tools fill the folder of this name, so that no scan needs to enter it.
pub fn is_generated_folder(name: &str) -> bool {
    GENERATED_FOLDERS.contains(&name) || name.ends_with(".egg-info")
}

/// Whether its name and place mark a file as a throw-away script, such as `repro.py`.
pub(crate) fn is_scratch_script(path: &str) -> bool {
    Parts::of(path).is_scratch_script()
}

pub(crate) fn usual_kind(path: &str) -> FileKind {
    let file = Parts::of(path);
    if file.is_generated() || file.is_scratch() {
        FileKind::Ignore
    } else if file.is_test() {
        FileKind::Test
    } else if file.is_config() {
        FileKind::Config
    } else if file.is_docs() {
        FileKind::Docs
    } else if ASSET_ENDINGS.contains(&&*file.ending) {
        FileKind::Asset
    } else {
        FileKind::Impl
    }
}

struct Parts<'a> {
    folder: &'a str,
    name: &'a str,
    stem: &'a str,
    ending: String,
}

impl<'a> Parts<'a> {
    fn of(path: &'a str) -> Self {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
        Self { folder, name, stem, ending: ending.to_ascii_lowercase() }
    }

    fn folders(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.folder.split('/')
    }

    fn is_under(&self, names: &[&str]) -> bool {
        self.folders().any(|folder| names.contains(&folder))
    }

    fn is_generated(&self) -> bool {
        self.folders().any(is_generated_folder)
            || GENERATED_FILES.contains(&self.name)
            || (GENERATED_ENDINGS.contains(&&*self.ending) && !self.is_under(TEST_FOLDERS))
    }

    fn is_scratch(&self) -> bool {
        self.folders().next().is_some_and(|top| SCRATCH_FOLDERS.contains(&top))
            || self.is_scratch_script()
    }

    fn is_scratch_script(&self) -> bool {
        let first_word = self.stem.split(['-', '_', '.']).next().unwrap_or_default();
        // Go compiles every file of a folder into its package.
        let is_loose = matches!(self.folder, "" | "examples" | "scripts") && self.ending != "go";
        is_loose && SCRATCH_WORDS.contains(&first_word) && !self.is_named_as_test()
    }

    fn is_test(&self) -> bool {
        self.is_named_as_test() || self.is_in_test_folder()
    }

    fn is_named_as_test(&self) -> bool {
        let stem = self.stem;
        let ends = |suffixes: &[&str]| suffixes.iter().any(|suffix| stem.ends_with(suffix));
        match &*self.ending {
            "py" => {
                stem.starts_with("test_")
                    || ends(&["_test", "_tests"])
                    || matches!(stem, "conftest" | "tests" | "test")
            }
            "go" => ends(&["_test"]),
            "rs" => stem == "tests" || stem == "test" || ends(&["_test", "_tests"]),
            "rb" => stem.starts_with("test_") || ends(&["_spec", "_test"]),
            // Maven and Gradle compile `src/main` into the product, whatever a class is called.
            "java" | "kt" | "scala" | "groovy" => {
                !self.folder.contains("src/main") && ends(&["Test", "Tests", "IT", "Spec"])
            }
            "cs" | "fs" | "php" | "swift" => ends(&["Test", "Tests"]),
            "c" | "cc" | "cpp" | "dart" | "exs" => stem.starts_with("test_") || ends(&["_test"]),
            "snap" | "bats" | "feature" => true,
            ending if SCRIPT_ENDINGS.contains(&ending) => {
                stem == "test"
                    || stem.starts_with("test-")
                    || ends(&[
                        ".test", ".tests", ".spec", ".cy", ".test-d", "-spec", "-test", "_test",
                    ])
            }
            _ => false,
        }
    }

    fn is_in_test_folder(&self) -> bool {
        // A Java package may be called `test` without holding tests.
        let folder = self.folder.split_once("src/main/").map_or(self.folder, |(above, _)| above);
        let mut in_source = false;
        folder.split('/').any(|name| {
            let is_test = TEST_FOLDERS.contains(&name)
                || DOTNET_TEST_PROJECTS.iter().any(|suffix| name.ends_with(suffix))
                || (name == "spec" && !in_source);
            in_source |= SOURCE_FOLDERS.contains(&name);
            is_test
        })
    }

    fn is_config(&self) -> bool {
        let (name, stem) = (self.name, self.stem);
        let is_tool_script = SCRIPT_ENDINGS.contains(&&*self.ending)
            && matches!(stem.rsplit_once('.'), Some((_, "config" | "conf" | "workspace")));
        let is_pip_list = self.ending == "txt"
            && (stem.contains("requirements")
                || stem == "constraints"
                || self.is_under(&["requirements"]));
        CONFIG_ENDINGS.contains(&&*self.ending)
            || CONFIG_FILES.contains(&name)
            || is_pip_list
            || name.starts_with('.')
            || name.starts_with("Dockerfile")
            || ((is_tool_script || name == "setup.py") && !self.is_under(SOURCE_FOLDERS))
            || (self.is_under(CONFIG_FOLDERS) && self.ending != "md")
    }

    fn is_docs(&self) -> bool {
        let is_notice = DOCS_FILES.iter().any(|known| self.name.split('-').next() == Some(known));
        let top = self.folders().next().unwrap_or_default();
        let is_code = SCRIPT_ENDINGS.contains(&&*self.ending)
            || matches!(&*self.ending, "py" | "go" | "rs" | "rb" | "java" | "cs" | "php");
        DOCS_ENDINGS.contains(&&*self.ending)
            || is_notice
            || DOCS_FOLDERS.contains(&top)
            || (self.is_under(DOCS_FOLDERS) && !self.is_under(SOURCE_FOLDERS) && !is_code)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn all(kind: FileKind, paths: &str) {
        for path in paths.split_whitespace() {
            assert_eq!(usual_kind(path), kind, "{path}");
        }
    }

    #[test]
    fn tests_of_each_language() {
        all(
            FileKind::Test,
            "tests/test_app.py pkg/app_test.py conftest.py shop/tests.py src/a.test.ts
             src/__tests__/a.js test/a.js src/a.spec.tsx src/__snapshots__/a.snap src/a_test.go
             pkg/testdata/in.json tests/it/main.rs src/parser/tests.rs src/test/java/a/Helper.java
             FooTest.java spec/a_spec.rb spec/support/db.rb Shop.Tests/Cart.cs tests/Unit/CartTest.php",
        );
    }

    #[test]
    fn source_with_a_misleading_name() {
        all(
            FileKind::Impl,
            "src/authors.ts src/license.rs src/lock.rs src/app.environment.ts src/latest.py
             src/contest.go src/docs/render.py app/docs/page.tsx src/app/app.config.ts src/spec/parse.rs
             src/main/java/a/test/AbTest.java lib/readme.rb src/config.py src/setup.py Shop/Contest.cs
             src/attestation.php cmd/doc/main.go src/build/plan.rs src/target/mod.rs",
        );
    }

    #[test]
    fn a_loose_script_that_reproduces_a_fault() {
        all(FileKind::Ignore, "repro.py reproduce_issue.py scratch-1.mjs examples/repro.rs");
        all(FileKind::Impl, "src/repro.py reprocess.py scratch.go debug.js");
        all(FileKind::Test, "repro_test.py repro.test.js tests/repro.rs");
    }

    #[test]
    fn everything_else() {
        all(
            FileKind::Config,
            "CMakeLists.txt requirements-dev.txt package.json vite.config.ts .eslintrc.js .env
             Cargo.toml go.mod pom.xml Gemfile Shop/Shop.csproj Dockerfile.dev setup.py",
        );
        all(
            FileKind::Docs,
            "README.md LICENSE-MIT docs/conf.py docs/a.png notes.txt web/docs/a.png",
        );
        all(FileKind::Asset, "src/app.css public/index.html logo.SVG");
        all(FileKind::Ignore, "node_modules/a/test/a.js src/__pycache__/a.pyc debug.log");
    }
}
