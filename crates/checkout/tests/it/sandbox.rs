use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use chainward_checkout::{Checkout, WorkTree};
use chainward_engine::{
    Change, Facts, FileKinds, Owner, Record, Scan, Start, State, Step, UserFolders, Watch, Workflow,
};
use tempfile::TempDir;

/// A project in `repo/` beside a home folder. Paths are relative to the project.
pub struct Sandbox {
    _folder: TempDir,
    base: PathBuf,
}

impl Sandbox {
    pub fn without_git() -> Self {
        let folder = TempDir::new().unwrap();
        let sandbox = Self { base: folder.path().canonicalize().unwrap(), _folder: folder };
        sandbox.write("chainward.yaml", "");
        sandbox
    }

    /// A repository with these files and a config in its first commit.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let sandbox = Self::without_git();
        for (path, text) in files {
            sandbox.write(path, text);
        }
        sandbox.git("init -q -b main").commit();
        sandbox
    }

    pub fn path(&self, path: &str) -> String {
        chainward_shell::path::join(self.base.join("repo").to_str().unwrap(), path)
    }

    /// A text with the project's root left out, and the folder above it as `..`.
    pub fn short(&self, text: &str) -> String {
        text.replace(&(self.path("") + "/"), "").replace(self.base.to_str().unwrap(), "..")
    }

    pub fn shorts(&self, paths: &[String]) -> Vec<String> {
        paths.iter().map(|path| self.short(path)).collect()
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = PathBuf::from(self.path(path));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn has(&self, path: &str) -> bool {
        Path::new(&self.path(path)).exists()
    }

    pub fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn remove(&self, path: &str) -> &Self {
        let path = self.path(path);
        fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path)).unwrap();
        self
    }

    #[cfg(unix)]
    pub fn link(&self, link: &str, target: &str) -> &Self {
        let link = PathBuf::from(self.path(link));
        fs::create_dir_all(link.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(target, link).unwrap();
        self
    }

    pub fn git(&self, arguments: &str) -> &Self {
        self.git_output(arguments);
        self
    }

    pub fn git_output(&self, arguments: &str) -> String {
        let output = Command::new("git")
            .env_clear()
            .envs(std::env::var("PATH").map(|path| ("PATH", path)))
            .envs([("HOME", self.path("../home").as_str()), ("GIT_CONFIG_NOSYSTEM", "1")])
            .args(["-C", &self.path(""), "-c", "user.name=test", "-c", "user.email=test@localhost"])
            .args(arguments.split(' '))
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn commit(&self) -> &Self {
        self.git("add -A").git("commit -q -m change")
    }

    pub fn user(&self) -> UserFolders {
        let folder = |name: &str| self.path(&format!("../home/{name}"));
        UserFolders {
            home: folder(""),
            config: folder(".config/chainward"),
            state: folder(".local/state/chainward"),
            cache: folder(".cache/chainward"),
            claude: folder(".claude"),
            codex: folder(".codex"),
        }
    }

    pub fn tree(&self, start: &str) -> WorkTree {
        WorkTree::discover(self.path(start).as_ref(), &|dir| dir.join("chainward.yaml").exists())
    }

    pub fn checkout_at(&self, start: &str) -> Checkout {
        Checkout::new(self.tree(start), self.user())
    }

    pub fn checkout(&self) -> Checkout {
        self.checkout_at("")
    }

    pub fn state(&self) -> State {
        self.checkout().state_folder().state().unwrap()
    }

    /// Stores records as one transaction, and gives the notices.
    pub fn record(&self, session: Option<&str>, records: Vec<Record>) -> Vec<String> {
        record(&self.checkout(), session, records)
    }

    /// Runs `work` in a transaction that stores something, as a hook that scans does.
    pub fn recording<T>(&self, work: impl FnOnce(&Checkout) -> T) -> T {
        let checkout = self.checkout();
        let transaction = |state: &mut State| {
            state.apply(&Record::Paused(None), checkout.now());
            (work(&checkout), vec![Record::Paused(None)])
        };
        checkout.transact(None, transaction).unwrap().0
    }

    pub fn scan(&self, watch: &Watch) -> String {
        self.short(&self.recording(|checkout| scan(checkout, watch)))
    }
}

pub fn record(checkout: &Checkout, session: Option<&str>, records: Vec<Record>) -> Vec<String> {
    let transaction = |state: &mut State| {
        for record in &records {
            state.apply(record, checkout.now());
        }
        ((), records)
    };
    checkout.transact(session, transaction).unwrap().1
}

/// `first`, or each change as `+new`, `~changed` or `-gone`.
pub fn scan(checkout: &Checkout, watch: &Watch) -> String {
    let describe = |change: &Change| match (change.from, change.to) {
        (None, _) => format!("+{}", change.path),
        (_, None) => format!("-{}", change.path),
        _ => format!("~{}", change.path),
    };
    match checkout.scan(watch, &FileKinds::default()) {
        Scan::First => "first".to_owned(),
        Scan::Changes(changes) => changes.iter().map(describe).collect::<Vec<_>>().join(" "),
    }
}

/// The start of a run with the steps `red` and `green`.
pub fn started(id: &str, session: &str) -> Record {
    let steps = ["red", "green"].map(|id| Step { id: id.to_owned(), ..Step::default() }).into();
    Record::Started(Box::new(Start {
        id: id.to_owned(),
        workflow: Workflow { name: "bug-fix".to_owned(), steps, ..Workflow::default() },
        owner: Owner::Session(session.to_owned()),
        ..Start::default()
    }))
}

/// Waits until the stamps of files that were just written are believed.
pub fn settle() {
    std::thread::sleep(std::time::Duration::from_millis(80));
}
