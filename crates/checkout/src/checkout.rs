use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use chainward_engine::{
    Agent, Entry, Facts, FileKinds, Files, InstalledSkill, Isolation, Location, Scan, UserFolders,
    Watch,
};
use chainward_shell::path;

use crate::git::{self, Repository, Staged};
use crate::ignore::{IgnoreRules, Standing};
use crate::scan::ScanStore;
use crate::state::Following;
use crate::{Skills, StateFolder, WorkTree, disk, glob, hash, stamp};

/// Outside the project no more names than this are looked at, so that `rm -r ~` is judged at once.
const MOST_FOREIGN_NAMES: usize = 5000;

/// A work tree on disk, as the engine sees it, with the state that goes with it.
pub struct Checkout {
    tree: WorkTree,
    user: UserFolders,
    skills: Skills,
    /// The rules on disk and the pinned ones, each read once in a transaction.
    rules: [RefCell<Option<IgnoreRules>>; 2],
    /// What git has said in this transaction, by question and folder.
    answers: RefCell<BTreeMap<(&'static str, String), Vec<String>>>,
    /// By the top of their work tree.
    staged: RefCell<BTreeMap<String, Staged>>,
    now: Cell<u64>,
    pub(crate) state_folder: RefCell<StateFolder>,
    pub(crate) following: RefCell<Option<Following>>,
    pub(crate) scans: ScanStore,
}

impl Checkout {
    /// Reads nothing yet.
    pub fn new(tree: WorkTree, user: UserFolders) -> Self {
        Self {
            skills: Skills::new(&tree, &user),
            rules: Default::default(),
            answers: RefCell::default(),
            staged: RefCell::default(),
            now: stamp::now().as_secs().into(),
            state_folder: StateFolder::of(tree.root()).into(),
            following: None.into(),
            scans: ScanStore::default(),
            tree,
            user,
        }
    }

    /// Where it is.
    pub fn tree(&self) -> &WorkTree {
        &self.tree
    }

    /// The user's own folders.
    pub fn user(&self) -> &UserFolders {
        &self.user
    }

    /// The skills that the agents can load here.
    pub fn skills(&self) -> &Skills {
        &self.skills
    }

    /// This work tree's state folder, unless [`Self::follow`] has found another.
    pub fn state_folder(&self) -> StateFolder {
        self.state_folder.borrow().clone()
    }

    /// Fixes the time of a transaction, and forgets what was read before it.
    pub(crate) fn begin(&self) -> u64 {
        self.rules.iter().for_each(|rules| drop(rules.take()));
        self.answers.take();
        self.staged.take();
        self.skills.forget_listings();
        self.now.set(stamp::now().as_secs());
        self.now.get()
    }

    fn ask_once(
        &self,
        question: &'static str,
        folder: &str,
        ask: impl FnOnce(&str) -> Vec<String>,
    ) -> Vec<String> {
        let key = (question, self.absolute(folder));
        self.answers.borrow_mut().entry(key).or_insert_with_key(|(_, folder)| ask(folder)).clone()
    }

    fn absolute(&self, path: &str) -> String {
        path::join(self.root(), path)
    }

    fn files_in(
        &self,
        root: &str,
        repository: Option<&Repository>,
        folder: &str,
        most: usize,
    ) -> Vec<String> {
        let (mut files, mut seen) = (Vec::new(), 0);
        let rules = IgnoreRules::on_disk(root, repository, &self.user);
        rules.walk(folder, &mut |folder, child, standing| {
            if !child.is_folder && standing != Standing::Ignored {
                files.push(disk::child(folder, &child.name));
            }
            seen += 1;
            seen < most
        });
        files
    }
}

impl Files for Checkout {
    fn read(&self, path: &str) -> Option<String> {
        self.bytes(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
    }

    fn list(&self, dir: &str) -> Vec<String> {
        let folder = self.absolute(dir);
        let name = |child: disk::Child| {
            let leads_to_folder =
                child.is_folder || (child.is_link && Path::new(&folder).join(&child.name).is_dir());
            child.name + if leads_to_folder { "/" } else { "" }
        };
        disk::list(&folder).into_iter().map(name).collect()
    }
}

impl Facts for Checkout {
    fn now(&self) -> u64 {
        self.now.get()
    }

    fn new_id(&self) -> String {
        let folder = self.state_folder();
        loop {
            let id = hash::random()[..8].to_owned();
            if !folder.has_archived(&id) {
                return id;
            }
        }
    }

    fn root(&self) -> &str {
        self.tree.root()
    }

    fn user(&self) -> &UserFolders {
        &self.user
    }

    fn locate(&self, path: &str) -> Vec<Location> {
        self.tree.locate(&self.absolute(path))
    }

    fn entry(&self, path: &str) -> Option<Entry> {
        let path = self.absolute(path);
        let metadata = fs::metadata(&path).or_else(|_| fs::symlink_metadata(&path)).ok()?;
        Some(if metadata.is_dir() { Entry::Folder } else { Entry::File })
    }

    fn bytes(&self, path: &str) -> Option<Vec<u8>> {
        disk::read(&self.absolute(path))
    }

    fn expand(&self, glob: &str) -> Vec<String> {
        glob::expand(&path::join(&path::escape(self.root()), glob))
    }

    fn files_under(&self, folder: &str) -> Vec<String> {
        let folder = self.absolute(folder);
        let mut files = if let Some((root, repository)) = self.tree.holder(&folder) {
            let walk = |folder: &str| self.files_in(&root, repository.as_ref(), folder, usize::MAX);
            self.ask_once("files", &folder, walk)
        } else {
            let repository = Repository::around(&folder).next();
            let mut files =
                self.files_in(&folder, repository.as_ref(), &folder, MOST_FOREIGN_NAMES);
            if path::below(&folder, self.root()).is_some() {
                files.extend(self.files_under(self.root()));
            }
            files
        };
        files.sort_unstable();
        files.dedup();
        files
    }

    fn git_ignores(&self, path: &str, pinned: bool) -> bool {
        let read = || {
            let rules = pinned.then(|| self.pinned_rules()).flatten();
            rules.unwrap_or_else(|| self.rules_on_disk())
        };
        let mut rules = self.rules[usize::from(pinned)].borrow_mut();
        rules.get_or_insert_with(read).ignores(&self.absolute(path))
    }

    fn modified_under(&self, folder: &str) -> Vec<String> {
        self.ask_once("modified", folder, git::modified_under)
    }

    fn untracked_under(&self, folder: &str) -> Vec<String> {
        self.ask_once("untracked", folder, git::untracked_under)
    }

    fn leaves_behind(&self, branch: &str, to: &str) -> bool {
        git::leaves_behind(self.root(), branch, to)
    }

    fn is_held_elsewhere(&self, branch: &str) -> bool {
        git::is_held_elsewhere(self.root(), branch)
    }

    fn staged_bytes(&self, path: &str) -> Option<Vec<u8>> {
        let path = self.absolute(path);
        let top = Repository::around(&path).next()?.top;
        self.staged
            .borrow_mut()
            .entry(top.clone())
            .or_default()
            .bytes(&top, path::below(&top, &path)?)
    }

    fn head_position(&self) -> u64 {
        self.tree.repository.as_ref().map_or(0, |it| it.head_position(&self.user))
    }

    fn brought_since(&self, position: u64) -> Vec<String> {
        let repository = self.tree.repository.as_ref();
        repository
            .and_then(|it| it.brought_since(position, self.root(), &self.user))
            .unwrap_or_default()
    }

    fn isolation(&self) -> Isolation {
        self.tree.repository.as_ref().map_or(Isolation::Current, Repository::isolation)
    }

    fn scan(&self, watch: &Watch, kinds: &FileKinds) -> Scan {
        self.scan_watch(watch, kinds)
    }

    fn pin_ignore_rules(&self) {
        self.rules[usize::from(true)].replace(Some(self.pin()));
    }

    fn find_skill(&self, name: &str, agent: Agent) -> Option<InstalledSkill> {
        self.skills.find_or_borrow(name, agent)
    }

    fn preloaded_skills(&self, subagent_kind: &str) -> Vec<String> {
        self.skills.preloaded(subagent_kind)
    }
}
