use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::{env, fs, thread};

use regex_lite::Regex;
use tempfile::TempDir;

use super::{Claude, Dialect, Output, Session};

/// The binary under test. A test that runs as another user is given a copy.
pub fn binary() -> PathBuf {
    env::var_os("CHAINWARD_BINARY").map_or(env!("CARGO_BIN_EXE_chainward").into(), PathBuf::from)
}

const GIT_CONFIG: &str = "[user]\nname = Test\nemail = test@example.com\n\
    [init]\ndefaultBranch = main\n[maintenance]\nauto = false\n";

/// A temporary git repository, with a home folder and an environment of its own.
#[derive(Clone)]
pub struct Repo {
    _folder: Arc<TempDir>,
    base: PathBuf,
    root: PathBuf,
    variables: Vec<(String, OsString)>,
}

impl Repo {
    pub fn new() -> Self {
        let repo = Self::without_git();
        repo.git(["init", "--quiet"]);
        repo
    }

    pub fn without_git() -> Self {
        let folder = TempDir::with_prefix("chainward-").unwrap();
        let base = folder.path().canonicalize().unwrap();
        let root = base.join("project");
        fs::create_dir(&root).unwrap();
        Self { _folder: Arc::new(folder), base, root, variables: Vec::new() }
            .home_file(".gitconfig", GIT_CONFIG)
    }

    pub fn file(self, path: &str, content: impl AsRef<[u8]>) -> Self {
        self.write(path, content);
        self
    }

    pub fn home_file(self, path: &str, content: impl AsRef<[u8]>) -> Self {
        self.write(self.home().join(path), content);
        self
    }

    pub fn config(self, yaml: &str) -> Self {
        self.file("chainward.yaml", yaml)
    }

    /// Installs a skill in the project, for Claude Code.
    pub fn skill(self, name: &str) -> Self {
        let text =
            format!("---\nname: {name}\ndescription: The {name} skill\n---\n\nDo it well.\n");
        self.file(&format!(".claude/skills/{name}/SKILL.md"), text)
    }

    /// Installs a skill in the project, for every agent.
    pub fn skill_for_all(self, name: &str) -> Self {
        let repo = self.skill(name);
        let text = repo.read(format!(".claude/skills/{name}/SKILL.md"));
        repo.file(&format!(".agents/skills/{name}/SKILL.md"), text)
    }

    /// Sets a variable for every process started from here on.
    pub fn env(mut self, name: &str, value: impl Into<OsString>) -> Self {
        self.variables.push((name.to_owned(), value.into()));
        self
    }

    /// Commits everything.
    pub fn commit(self) -> Self {
        self.git(["add", "--all"]);
        self.git(["commit", "--quiet", "--allow-empty", "--message", "Set up"]);
        self
    }

    /// The same home and environment, seen from another folder, such as a second worktree.
    pub fn at(&self, path: impl AsRef<Path>) -> Self {
        Self { root: self.path(path).canonicalize().unwrap(), ..self.clone() }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn home(&self) -> PathBuf {
        self.base.join("home")
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.root.join(path)
    }

    /// Writes a file as a person would: no hook sees it.
    pub fn write(&self, path: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    #[track_caller]
    pub fn read(&self, path: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// Runs git, which must succeed, and gives its output.
    #[track_caller]
    pub fn git<'a>(&self, args: impl IntoIterator<Item = &'a str>) -> String {
        self.output(self.command("git").args(args), "").succeeds().stdout
    }

    /// Runs the binary as a person would, in their own terminal.
    pub fn run<'a>(&self, args: impl IntoIterator<Item = &'a str>) -> Output {
        self.pipe(args, "")
    }

    /// Runs the binary with this on its standard input.
    pub fn pipe<'a>(
        &self,
        args: impl IntoIterator<Item = &'a str>,
        input: impl AsRef<[u8]>,
    ) -> Output {
        self.output(&mut self.chainward(args), input)
    }

    /// Runs JavaScript that may require the packages of `.ci/install-sdks`.
    pub fn node(&self, script: &str, input: impl AsRef<[u8]>) -> Output {
        let tools = env::var_os("CHAINWARD_TOOLS").expect("CHAINWARD_TOOLS is not set");
        let packages = Path::new(&tools).join("sdks/node_modules");
        self.output(self.command("node").env("NODE_PATH", packages).args(["--eval", script]), input)
    }

    /// An unattended Claude Code session. It sends nothing until it is asked to.
    pub fn session(&self) -> Session {
        self.session_of(&Claude)
    }

    pub fn session_of(&self, dialect: &'static dyn Dialect) -> Session {
        Session::new(self.clone(), dialect)
    }

    /// The binary, ready to start.
    pub fn chainward<'a>(&self, args: impl IntoIterator<Item = &'a str>) -> Command {
        let mut command = self.command(binary());
        command.args(args);
        command
    }

    /// A program, ready to start, with the binary and the test tools on its `PATH`.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let tools = env::var_os("CHAINWARD_TOOLS").map(|tools| Path::new(&tools).join("bin"));
        let inherited = env::var_os("PATH").unwrap_or_default();
        let own = binary().parent().map(Path::to_owned);
        let path = own.into_iter().chain(tools).chain(env::split_paths(&inherited));
        // Without these, rustup's `cargo` would look for its toolchain in the temporary home.
        let rustup = ["RUSTUP_HOME", "RUSTUP_TOOLCHAIN"];
        let mut command = Command::new(program);
        command
            .current_dir(&self.root)
            .env_clear()
            .envs(rustup.into_iter().filter_map(|name| Some((name, env::var_os(name)?))))
            .env("PATH", env::join_paths(path).unwrap())
            .env("HOME", self.home())
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .env("PYTHONDONTWRITEBYTECODE", "1")
            .envs(self.variables.iter().cloned());
        command
    }

    /// Runs a command to its end.
    pub fn output(&self, command: &mut Command, input: impl AsRef<[u8]>) -> Output {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
        let output = thread::scope(|scope| {
            // A program is free to exit without reading its input.
            scope.spawn(move || stdin.write_all(input).ok());
            child.wait_with_output().unwrap()
        });
        Output::new(self.clone(), &output)
    }

    /// The text with temporary paths, run ids and approval codes replaced, for snapshots.
    pub fn stable(&self, text: &str) -> String {
        let text = text
            .replace(self.root.to_str().unwrap(), "[ROOT]")
            .replace(self.home().to_str().unwrap(), "[HOME]")
            .replace(self.base.to_str().unwrap(), "[TEMP]");
        let text = Regex::new(r"\brun [0-9a-f]{8}\b").unwrap().replace_all(&text, "run [ID]");
        let code = Regex::new(r"(chainward approve) [0-9a-zA-Z]+").unwrap();
        code.replace_all(&text, "$1 [CODE]").into_owned()
    }
}
