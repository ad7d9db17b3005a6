use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use chainward_checkout::{SkillFile, Skills};
use chainward_engine::{Evidence, Workflow, shared_words};
use serde::Serialize;

use super::{Artifact, Error, escape};

const MOST_ALTERNATIVES: usize = 3;

/// Which of the skills that a workflow names are there to be reused.
#[derive(Clone, Debug, Serialize)]
pub struct Reuse {
    /// The workflow's name.
    pub workflow: String,
    /// Those that an agent can load.
    pub installed_skills: Vec<String>,
    /// Those to find or to write.
    pub missing_skills: Vec<String>,
    /// For each missing skill, the closest installed ones.
    pub suggested_alternatives: BTreeMap<String, Vec<String>>,
    /// The installed share, in whole percent; 100 where it names none.
    pub reuse_rate: usize,
    /// For each missing skill, what to do.
    pub hints: BTreeMap<String, String>,
}

impl Reuse {
    /// Looks up every skill that the workflow's steps, contracts and gates name.
    pub fn of(workflow: &Workflow, skills: &Skills) -> Self {
        let awaited = workflow.all_evidence().filter_map(|(_, evidence)| match evidence {
            Evidence::Skill(name) => Some(name),
            _ => None,
        });
        let of_steps = workflow.steps.iter().filter_map(|step| step.skill.as_ref());
        let named: BTreeSet<_> = of_steps.chain(awaited).cloned().collect();
        let count = named.len();
        let (installed_skills, missing_skills): (Vec<_>, Vec<_>) =
            named.into_iter().partition(|name| skills.is_installed(name));

        let mut candidates = skills.all();
        candidates.retain(|skill| skill.name != escape::skill_name(&workflow.name));
        let suggested_alternatives: BTreeMap<_, _> = missing_skills
            .iter()
            .map(|name| (name.clone(), alternatives(name, &candidates)))
            .collect();
        let hints = suggested_alternatives.iter().map(|(name, it)| (name.clone(), hint(name, it)));
        Self {
            workflow: workflow.name.clone(),
            reuse_rate: (100 * installed_skills.len()).checked_div(count).unwrap_or(100),
            hints: hints.collect(),
            installed_skills,
            missing_skills,
            suggested_alternatives,
        }
    }

    /// As `reuse_report.json` in a skill's folder.
    pub fn report(&self, folder: &Path) -> Result<Artifact, Error> {
        Ok(Artifact::json(folder.join("reuse_report.json"), self)?)
    }
}

/// The skills that may meet a need, the closest first. A word counts most in a name.
pub fn search<'a>(need: &str, skills: &'a [SkillFile]) -> Vec<&'a SkillFile> {
    let closeness = |skill: &SkillFile| {
        let is_part_of_name = skill.name.to_lowercase().contains(&need.to_lowercase());
        2 * (usize::from(is_part_of_name) + shared_words(need, &skill.name))
            + shared_words(need, &skill.description)
    };
    let mut found: Vec<_> = skills.iter().map(|skill| (closeness(skill), skill)).collect();
    found.retain(|(closeness, _)| *closeness > 0);
    found.sort_by_key(|(closeness, _)| Reverse(*closeness));
    found.into_iter().map(|(_, skill)| skill).collect()
}

/// Commands that look for a published skill. They are for the user to run.
pub fn web_searches(need: &str) -> [String; 3] {
    let words = escape::shell(need);
    [
        format!("npx skills find {words}"),
        format!("gh search code --filename SKILL.md {words}"),
        format!("/skill-find {}", serde_json::Value::from(format!("{need} agent skill github"))),
    ]
}

fn alternatives(name: &str, skills: &[SkillFile]) -> Vec<String> {
    let bare = name.rsplit(':').next().unwrap_or(name);
    let mut names: Vec<_> = search(bare, skills).into_iter().map(|it| it.name.clone()).collect();
    names.dedup();
    names.truncate(MOST_ALTERNATIVES);
    names
}

fn hint(name: &str, alternatives: &[String]) -> String {
    let remedy = match name.split_once(':') {
        Some((plugin, _)) => format!("install the plugin with `/plugin install {plugin}`"),
        None => format!("find it with `--online-search`, or write .claude/skills/{name}/SKILL.md"),
    };
    if alternatives.is_empty() {
        remedy
    } else {
        format!("{remedy}; close to it: {}", alternatives.join(", "))
    }
}
