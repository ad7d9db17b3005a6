mod front_matter;
mod shelf;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::fmt;

use chainward_engine::{Agent, InstalledSkill, UserFolders};
use serde::Serialize;

use self::shelf::Shelf;
use crate::{WorkTree, disk};

/// The skills that the agents can load in a project.
pub struct Skills {
    roots: Vec<String>,
    user: UserFolders,
    plain: OnceCell<Vec<Shelf>>,
    plugins: OnceCell<Vec<Shelf>>,
}

/// One skill on disk.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SkillFile {
    /// The name that it is loaded by: its folder's, after `plugin:` if a plugin brings it.
    pub name: String,
    /// What it says about itself, on one line.
    pub description: String,
    /// Its `SKILL.md`.
    pub path: String,
    /// Whose it is.
    pub scope: Scope,
    /// The agents that can load it.
    pub agents: Vec<Agent>,
}

/// Whose a skill is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    /// The project's.
    Project,
    /// The user's, in every project.
    User,
    /// A plugin's or an extension's.
    Plugin,
}

impl Skills {
    /// Reads nothing yet.
    pub fn new(tree: &WorkTree, user: &UserFolders) -> Self {
        let mut roots = vec![tree.root().to_owned(), tree.main_root()];
        roots.dedup();
        Self { roots, user: user.clone(), plain: OnceCell::new(), plugins: OnceCell::new() }
    }

    /// Every skill, by name. One that is linked into several agents' folders is listed once.
    pub fn all(&self) -> Vec<SkillFile> {
        let mut by_name = BTreeMap::<String, Vec<SkillFile>>::new();
        for shelf in self.shelves() {
            for (name, folder) in shelf::inside(&disk::child(&shelf.folder, "skills")) {
                let path = disk::child(&folder, "SKILL.md");
                let Some(text) = disk::read_text(&path) else { continue };
                let name = shelf.name_of(&name);
                let namesakes = by_name.entry(name.clone()).or_default();
                let mut agents = shelf.agents.to_vec();
                agents.retain(|agent| namesakes.iter().all(|it| !it.agents.contains(agent)));
                let is_same = |other: &str| disk::real(other.as_ref()) == disk::real(path.as_ref());
                if let Some(same) = namesakes.iter_mut().find(|it| is_same(&it.path)) {
                    same.agents.extend(agents);
                } else if !agents.is_empty() {
                    let description = front_matter::text(&text, "description").unwrap_or_default();
                    namesakes.push(SkillFile {
                        name,
                        description,
                        path,
                        scope: shelf.scope,
                        agents,
                    });
                }
            }
        }
        by_name.into_values().flatten().collect()
    }

    /// The skill that an agent would load for a required name: `tdd` is found as `tdd`, `cm-tdd`
    /// or `plugin:tdd`. [`Agent::Other`] stands for any agent.
    pub fn find(&self, name: &str, agent: Agent) -> Option<InstalledSkill> {
        self.find_on(name, |shelf| shelf.serves(agent))
    }

    /// The same, or else the skill that the project keeps for another agent.
    pub fn find_or_borrow(&self, name: &str, agent: Agent) -> Option<InstalledSkill> {
        self.find(name, agent).or_else(|| {
            let skill = self.find_on(name, |shelf| shelf.scope == Scope::Project)?;
            Some(InstalledSkill { borrowed: true, ..skill })
        })
    }

    fn find_on(&self, name: &str, is_open: impl Fn(&Shelf) -> bool) -> Option<InstalledSkill> {
        if name.contains(['/', '\\']) || name.trim_matches('.').is_empty() {
            return None;
        }
        ["", "cm-"].into_iter().find_map(|prefix| {
            self.shelves().filter(|shelf| is_open(shelf)).find_map(|shelf| {
                let skill = format!("{prefix}{}", shelf.bare(name));
                let path = shelf.file_of(&skill)?;
                Some(InstalledSkill { name: shelf.name_of(&skill), path, borrowed: false })
            })
        })
    }

    /// Whether any agent can load a skill for this required name.
    pub fn is_installed(&self, name: &str) -> bool {
        self.find(name, Agent::Other).is_some()
    }

    /// The skills that Claude Code gives a subagent of this kind at its start.
    pub fn preloaded(&self, kind: &str) -> Vec<String> {
        let definition = self.shelves().filter(|it| it.serves(Agent::Claude)).find_map(|shelf| {
            shelf::inside(&disk::child(&shelf.folder, "agents")).find_map(|(file, path)| {
                let (stem, text) = (file.strip_suffix(".md")?, disk::read_text(&path)?);
                let name = front_matter::text(&text, "name");
                (name.as_deref().unwrap_or(stem) == shelf.bare(kind)).then_some(text)
            })
        });
        definition.map(|text| front_matter::list(&text, "skills")).unwrap_or_default()
    }

    pub(crate) fn forget_listings(&self) {
        let shelves = self.plain.get().into_iter().chain(self.plugins.get()).flatten();
        shelves.for_each(Shelf::forget_listing);
    }

    /// Plugins come last, and are looked for only by a search that gets that far.
    fn shelves(&self) -> impl Iterator<Item = &Shelf> {
        let plain = self.plain.get_or_init(|| {
            let of_project = self.roots.iter().flat_map(|root| shelf::of_project(root));
            of_project.chain(shelf::of_user(&self.user)).collect()
        });
        let plugins = || self.plugins.get_or_init(|| shelf::of_plugins(&self.roots, &self.user));
        plain.iter().chain(std::iter::once_with(plugins).flatten())
    }
}

impl fmt::Display for Scope {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}
