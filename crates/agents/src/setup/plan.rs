use std::collections::BTreeMap;
use std::collections::btree_map::Entry as Slot;
use std::fs;
use std::path::Path;

use serde_json::json;

use super::client::Client;
use super::draft::{Draft, folder};
use super::entry::{self, Entry};
use super::git::Git;
use super::settings::{Empties, Settings};
use super::{Installed, Scope, SetupError, mcp};

/// Holds the [`Empties`] of each file, and an item for each settings folder that was empty.
const RECEIPT: &str = ".chainward/setup.json";

/// Edits to a project's settings. Nothing is written until all of them are known to be possible.
pub(crate) struct Plan<'a> {
    root: &'a Path,
    files: BTreeMap<&'static str, Settings>,
    receipt: BTreeMap<String, Empties>,
    git: Option<(Git<'a>, Draft)>,
}

impl<'a> Plan<'a> {
    pub fn new(root: &'a Path) -> Result<Self, SetupError> {
        let receipt = fs::read(root.join(RECEIPT)).unwrap_or_default();
        let git = Git::around(root)
            .map(|git| Draft::open(git.exclude_file.clone()).map(|excludes| (git, excludes)));
        Ok(Self {
            root,
            files: BTreeMap::new(),
            receipt: serde_json::from_slice(&receipt).unwrap_or_default(),
            git: git.transpose()?,
        })
    }

    pub fn install(
        &mut self,
        client: &Client,
        scope: Scope,
        program: &str,
    ) -> Result<Installed, SetupError> {
        // With entries in both of an agent's files, every call would be judged twice.
        let team_has_it = client.shared_file != client.personal_file
            && !self.entries(client, client.shared_file)?.is_empty();
        let scope = if team_has_it { Scope::Shared } else { scope };
        let file = if scope == Scope::Shared { client.shared_file } else { client.personal_file };
        if file != client.personal_file {
            self.remove_hooks(client, client.personal_file, |_| true)?;
            self.share(client.personal_file, false);
        }

        let personal = self.claim(client, file, scope);
        for event in client.events {
            let wanted = if personal {
                (client.personal_handler)(event, program)
            } else {
                entry::optional("chainward", client.name)
            };
            let mut present = self.entries(client, file)?;
            present.retain(|entry| entry.event == *event);
            if !matches!(present.as_slice(), [only] if only.serves_as(&wanted)) {
                self.remove_hooks(client, file, |entry| entry.event == *event)?;
                let group = json!({"hooks": [wanted]});
                self.settings(client, file)?.add(&format!("/hooks/{event}"), None, &group)?;
            }
        }

        // Unlike the hooks, the server is not worth a change to the team's file that nobody asked for.
        let own_file = self.claim(client, client.mcp_file, scope);
        let may_add = own_file || scope == Scope::Shared || client.mcp_file == file;
        let settings = self.settings(client, client.mcp_file)?;
        if may_add {
            mcp::register(settings, if own_file { program } else { "chainward" })?;
        }
        let mcp_file = mcp::is_registered(settings)?.then_some(client.mcp_file);
        let changed =
            |file: &&str| self.files.get(file).is_some_and(|file| file.draft.is_changed());
        Ok(Installed {
            agent: client.agent,
            file,
            scope: if personal { Scope::Personal } else { Scope::Shared },
            mcp_file,
            changed: client.files().iter().any(changed),
        })
    }

    pub fn uninstall(&mut self, client: &Client) -> Result<(), SetupError> {
        mcp::unregister(self.settings(client, client.mcp_file)?)?;
        for file in client.hook_files() {
            self.remove_hooks(client, file, |_| true)?;
        }
        for file in client.files() {
            self.share(file, false);
        }
        Ok(())
    }

    /// Writes the files, and lists those that changed.
    pub fn apply(mut self) -> Result<Vec<&'static str>, SetupError> {
        self.files.retain(|_, settings| settings.draft.is_changed());
        self.files.values().try_for_each(|settings| settings.draft.check_writable())?;
        for (file, settings) in &self.files {
            let parent = folder(&settings.draft.path);
            let parent_key = format!("{}/", folder(Path::new(file)).display());
            let is_bare = || {
                parent != self.root
                    && parent.read_dir().is_ok_and(|mut files| files.next().is_none())
            };
            if is_bare() {
                self.receipt.insert(parent_key.clone(), Empties::new());
            }
            settings.draft.save()?;
            if is_bare() && self.receipt.remove(&parent_key).is_none() && !parent.is_symlink() {
                fs::remove_dir(parent).map_err(|error| SetupError::new(parent, error))?;
            }
            self.receipt.remove(*file);
            if !settings.empties.is_empty() {
                self.receipt.insert((*file).to_owned(), settings.empties.clone());
            }
        }
        if let Some((_, excludes)) = self.git.as_ref().filter(|(_, draft)| draft.is_changed()) {
            excludes.save()?;
        }
        self.save_receipt()?;
        Ok(self.files.into_keys().collect())
    }

    fn save_receipt(&self) -> Result<(), SetupError> {
        let mut receipt = Draft::open(self.root.join(RECEIPT))?;
        receipt.text = (!self.receipt.is_empty()).then(|| json!(self.receipt).to_string());
        let mut ignore = Draft::open(receipt.path.with_file_name(".gitignore"))?;
        if receipt.text.is_some() && ignore.text.is_none() {
            ignore.append_lines("*");
            ignore.save()?;
        }
        receipt.save()
    }

    /// Decides whether a file is one person's, and if so keeps it out of git.
    ///
    /// A file that git tracks, or would add, reaches people who may not have the binary.
    fn claim(&mut self, client: &Client, file: &'static str, scope: Scope) -> bool {
        if scope == Scope::Shared {
            self.share(file, true);
            return false;
        }
        let Some((git, excludes)) = &mut self.git else { return true };
        if git.ignores(file) {
            return true;
        }
        let personal_by_name = file == client.personal_file && file != client.shared_file;
        let personal = !git.tracks(file) && (personal_by_name || !self.root.join(file).exists());
        if personal {
            excludes.remove_lines(&git.exclusion(file));
            excludes.append_lines(&git.exclusion(file));
        }
        personal
    }

    /// Lets git see a file again; unless `always`, only if no other worktree has one to hide.
    fn share(&mut self, file: &str, always: bool) {
        let Some((git, excludes)) = &mut self.git else { return };
        let here = self.root.canonicalize().ok();
        let elsewhere = |tree: &Path| tree.canonicalize().ok() != here && tree.join(file).exists();
        if always || !git.worktrees().iter().any(|tree| elsewhere(tree)) {
            excludes.remove_lines(&git.exclusion(file));
        }
    }

    fn remove_hooks(
        &mut self,
        client: &Client,
        file: &'static str,
        unwanted: impl Fn(&Entry) -> bool,
    ) -> Result<(), SetupError> {
        // One at a time, because each removal moves the entries after it.
        for _ in 0..self.entries(client, file)?.len() {
            let Some(entry) = self.entries(client, file)?.into_iter().rfind(&unwanted) else {
                break;
            };
            self.settings(client, file)?.remove(&entry.pointer())?;
        }
        Ok(())
    }

    fn entries(&mut self, client: &Client, file: &'static str) -> Result<Vec<Entry>, SetupError> {
        Ok(Entry::all(&self.settings(client, file)?.json()?, file, client.name))
    }

    fn settings(
        &mut self,
        client: &Client,
        file: &'static str,
    ) -> Result<&mut Settings, SetupError> {
        Ok(match self.files.entry(file) {
            Slot::Occupied(slot) => slot.into_mut(),
            Slot::Vacant(slot) => {
                let mut settings = Settings::open(self.root.join(file), client.comments)?;
                settings.empties = self.receipt.get(file).cloned().unwrap_or_default();
                slot.insert(settings)
            }
        })
    }
}
