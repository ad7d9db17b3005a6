//! The folders in which each agent looks for skills.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::path::Path;

use chainward_engine::Agent::{self, Claude, Codex, Gemini};
use chainward_engine::UserFolders;
use serde_json::Value;

use super::Scope;
use crate::disk;

/// Looking for this many names costs about as much as listing a folder.
const LOOKS_BEFORE_LISTING: usize = 16;

/// A folder that holds `skills/`, and for Claude Code `agents/`.
pub(super) struct Shelf {
    pub(super) folder: String,
    pub(super) scope: Scope,
    pub(super) agents: &'static [Agent],
    /// The plugin whose name comes before those of its skills.
    pub(super) plugin: Option<String>,
    looks: Cell<usize>,
    /// The names in `skills/`, in lower case, since some file systems ignore it.
    listed: RefCell<Option<HashSet<String>>>,
}

impl Shelf {
    fn new(folder: String, scope: Scope, agents: &'static [Agent]) -> Self {
        Self {
            folder,
            scope,
            agents,
            plugin: None,
            looks: Cell::default(),
            listed: RefCell::default(),
        }
    }

    fn of_plugin(plugin: &str, folder: String, agents: &'static [Agent]) -> Self {
        Self { plugin: Some(plugin.to_owned()), ..Self::new(folder, Scope::Plugin, agents) }
    }

    /// The `SKILL.md` of one of its skills.
    pub(super) fn file_of(&self, skill: &str) -> Option<String> {
        let folder = || disk::child(&self.folder, "skills");
        self.looks.update(|looks| looks + 1);
        if self.looks.get() > LOOKS_BEFORE_LISTING {
            let list = || inside(&folder()).map(|(name, _)| name.to_lowercase()).collect();
            self.listed.borrow_mut().get_or_insert_with(list).get(&skill.to_lowercase())?;
        }
        Some(format!("{}/{skill}/SKILL.md", folder())).filter(|path| Path::new(path).is_file())
    }

    pub(super) fn forget_listing(&self) {
        self.looks.take();
        self.listed.take();
    }

    /// Any other harness may read any of them.
    pub(super) fn serves(&self, agent: Agent) -> bool {
        agent == Agent::Other || self.agents.contains(&agent)
    }

    /// The name that an agent loads one of its skills by.
    pub(super) fn name_of(&self, skill: &str) -> String {
        self.plugin.as_ref().map_or_else(|| skill.to_owned(), |plugin| format!("{plugin}:{skill}"))
    }

    /// What is left of a name without this shelf's plugin.
    pub(super) fn bare<'a>(&self, name: &'a str) -> &'a str {
        let rest = self.plugin.as_ref().and_then(|it| name.strip_prefix(it)?.strip_prefix(':'));
        rest.unwrap_or(name)
    }
}

pub(super) fn of_project(root: &str) -> [Shelf; 4] {
    [
        (".claude", &[Claude][..]),
        (".agents", &[Codex, Gemini]),
        (".codex", &[Codex]),
        (".gemini", &[Gemini]),
    ]
    .map(|(name, agents)| Shelf::new(disk::child(root, name), Scope::Project, agents))
}

pub(super) fn of_user(user: &UserFolders) -> [Shelf; 4] {
    [
        (user.claude.clone(), &[Claude][..]),
        (disk::child(&user.home, ".agents"), &[Codex, Gemini]),
        (user.codex.clone(), &[Codex]),
        (disk::child(&user.home, ".gemini"), &[Gemini]),
    ]
    .map(|(folder, agents)| Shelf::new(folder, Scope::User, agents))
}

pub(super) fn of_plugins(roots: &[String], user: &UserFolders) -> Vec<Shelf> {
    let mut shelves = claude_plugins(roots, user);
    for (_, market) in inside(&disk::child(&user.codex, "plugins/cache")) {
        for (plugin, folder) in inside(&market) {
            let latest = inside(&folder).last();
            shelves.extend(latest.map(|(_, folder)| Shelf::of_plugin(&plugin, folder, &[Codex])));
        }
    }
    let extensions = inside(&disk::child(&user.home, ".gemini/extensions"));
    shelves.extend(extensions.map(|(_, folder)| Shelf::new(folder, Scope::Plugin, &[Gemini])));
    shelves
}

/// Claude Code keeps old versions in its cache, so its own list says which plugins count.
fn claude_plugins(roots: &[String], user: &UserFolders) -> Vec<Shelf> {
    let json = |folder: &str, name: &str| -> Option<Value> {
        serde_json::from_str(&disk::read_text(&disk::child(folder, name))?).ok()
    };
    let Some(installed) = json(&user.claude, "plugins/installed_plugins.json") else {
        return Vec::new();
    };
    let of_project = [".claude/settings.local.json", ".claude/settings.json"]
        .into_iter()
        .flat_map(|name| roots.iter().filter_map(move |root| json(root, name)));
    let settings: Vec<_> = of_project.chain(json(&user.claude, "settings.json")).collect();

    let mut shelves = Vec::new();
    for (id, installs) in installed["plugins"].as_object().into_iter().flatten() {
        let enabled = settings.iter().find_map(|it| it["enabledPlugins"][id].as_bool());
        let installs = installs.as_array().map_or(std::slice::from_ref(installs), Vec::as_slice);
        let is_for_here = |install: &&Value| {
            let project = install["projectPath"].as_str();
            project.is_none_or(|project| roots.contains(&disk::real(project.as_ref())))
        };
        let folder = installs.iter().find(is_for_here).and_then(|it| it["installPath"].as_str());
        if let Some(folder) = folder.filter(|_| enabled != Some(false)) {
            let name = id.split_once('@').map_or(id.as_str(), |(name, _)| name);
            shelves.push(Shelf::of_plugin(name, disk::text(folder.as_ref()), &[Claude]));
        }
    }
    shelves
}

/// The name and the path of everything in a folder.
pub(super) fn inside(folder: &str) -> impl Iterator<Item = (String, String)> + use<> {
    let folder = folder.to_owned();
    disk::list(&folder).into_iter().map(move |child| {
        let path = disk::child(&folder, &child.name);
        (child.name, path)
    })
}
