use std::fs;
use std::path::{Path, PathBuf};

use chainward_engine::{Agent, Workflow};
use clap::ValueEnum;
use minijinja::context;
use minijinja::value::Serde;

use super::artifact::tag_of;
use super::{Artifact, Error, Language, escape, templates};

const SKILL_FILE: &str = "SKILL.md";
const SCRIPTS: [&str; 3] = ["state", "guard", "handoff"];

/// The longest description that the Agent Skills format allows, in characters.
const DESCRIPTION_LIMIT: usize = 1024;

/// How skills are written. A skill that is there already keeps its language and its scripts.
#[derive(Clone, Debug, Default)]
pub struct Generator {
    /// The folder whose templates take the place of the built-in ones.
    pub templates: PathBuf,
    /// The language of the text.
    pub language: Option<Language>,
    /// Whether to add launchers for the state, the guard and the handoff.
    pub scripts: bool,
}

impl Generator {
    /// The files of a workflow's skill, for `folder`.
    pub fn skill(&self, workflow: &Workflow, folder: &Path) -> Result<Vec<Artifact>, Error> {
        let name = escape::skill_name(&workflow.name);
        let page = folder.join(SKILL_FILE);
        let script = |role| folder.join(format!("scripts/{name}-{role}.sh"));
        let earlier_language = || Language::from_str(&tag_of(&page)?, false).ok();
        let language = self.language.or_else(earlier_language).unwrap_or_default();
        let scripts = self.scripts || SCRIPTS.iter().any(|role| tag_of(&script(role)).is_some());

        let environment = templates::environment(language, &self.templates)?;
        let context = context! {
            name => name.as_str(),
            description => workflow.description.chars().take(DESCRIPTION_LIMIT).collect::<String>(),
            workflow => Serde(workflow),
            retries => workflow.retry_limit(),
            scripts,
        };
        let render = |name: &str| environment.get_template(name)?.render(context.clone());

        let mut files = vec![Artifact::markdown(page, &render("skill.md.j2")?, language.tag())];
        for role in SCRIPTS.iter().filter(|_| scripts) {
            let text = render(&format!("scripts/{role}.sh.j2"))?;
            files.push(Artifact::commented(script(role), &text, "script"));
        }
        Ok(files)
    }
}

/// The folder for a workflow's skill, among others in `parent`.
pub fn skill_folder(workflow: &Workflow, parent: &Path) -> PathBuf {
    parent.join(escape::skill_name(&workflow.name))
}

/// The folders of the generated skills that the agents find in a project.
pub fn generated_skills(root: &Path) -> Vec<PathBuf> {
    let shelves = [Agent::Claude, Agent::Codex].map(|agent| shelf(root, agent));
    let entries = shelves.iter().flat_map(fs::read_dir).flatten().flatten();
    let mut folders: Vec<_> = entries.map(|entry| entry.path()).collect();
    folders.retain(|folder| tag_of(&folder.join(SKILL_FILE)).is_some());
    folders.sort();
    folders
}

/// Where an agent looks for a project's skills.
pub fn shelf(root: &Path, agent: Agent) -> PathBuf {
    root.join(if agent == Agent::Claude { ".claude/skills" } else { ".agents/skills" })
}
