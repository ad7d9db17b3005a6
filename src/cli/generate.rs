use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail, ensure};
use chainward::generate::{
    Adoption, Artifact, Generator, Language, Reuse, Selection, Standing, generated_skills, shelf,
    skill_folder, web_searches,
};
use chainward_agents::surrounding_agent;
use chainward_engine::{Agent, Workflow};
use chainward_formats::Inputs;
use serde::Serialize;

use super::agent_choice::AgentChoice;
use super::{Context, Exit, Tone, Usage};

/// Write an agent skill that runs a workflow
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  chainward generate bug-fix\n  \
    chainward generate release.yaml --language zh-CN --scripts\n  chainward generate --check")]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct Args {
    /// A workflow, or a file of workflows [default: those of the project's generated skills]
    #[arg(value_name = "WORKFLOW|FILE")]
    source: Option<String>,
    /// Where SKILL.md goes [default: a folder of its own among the skills of --agent, or of Claude Code]
    dir: Option<PathBuf>,
    #[command(flatten)]
    agents: AgentChoice,
    /// The language of the text [default: that of the skill already there, or en]
    #[arg(long, ignore_case = true)]
    language: Option<Language>,
    /// Add launchers for the state, the guard and the handoff
    #[arg(long)]
    scripts: bool,
    /// Templates to use in place of the built-in ones [default: chains/templates]
    #[arg(long, value_name = "DIR")]
    templates: Option<PathBuf>,
    /// Print a built-in template, to start your own from
    #[arg(long, value_name = "NAME", conflicts_with = "source")]
    print_template: Option<String>,
    /// Write nothing, and fail if a skill is missing or stale
    #[arg(long, conflicts_with = "force")]
    check: bool,
    /// Overwrite files that were edited, or that chainward did not write
    #[arg(long)]
    force: bool,
    /// Write the reuse report even where `reuse_check` is false
    #[arg(long)]
    check_reuse: bool,
    /// Print the searches that find each missing skill; uses no network
    #[arg(long)]
    online_search: bool,
}

/// A workflow, and the folder of its skill.
type Target = (Workflow, PathBuf);

#[derive(Default, Serialize)]
struct Outcome {
    /// Under `--check`, whether all is as it would be generated.
    ok: bool,
    files: Vec<File>,
    reuse: Vec<Reuse>,
    searches: Vec<String>,
}

#[derive(Serialize)]
struct File {
    path: PathBuf,
    /// What was there before.
    found: Standing,
    written: bool,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        if let Some(name) = &self.print_template {
            return self.print_template(name, context);
        }
        let project = context.project();
        let root = project.config_root();
        let generator = self.generator(context.cwd(), root)?;
        let (mut artifacts, mut outcome) = (Vec::new(), Outcome::default());
        let (skills, adoption) = self.select(project.inputs(), root, context.cwd())?;
        artifacts.extend(adoption.map(|it| self.adopt(it)).transpose()?);
        for (workflow, folder) in skills {
            artifacts.extend(generator.skill(&workflow, &folder)?);
            let wanted =
                self.check_reuse || self.online_search || workflow.reuse_check != Some(false);
            // What is installed differs between machines, so it cannot make a skill stale.
            if wanted && !self.check {
                let reuse = Reuse::of(&workflow, project.skills());
                artifacts.push(reuse.report(&folder)?);
                let missing = reuse.missing_skills.iter().filter(|_| self.online_search);
                outcome.searches.extend(missing.flat_map(|name| web_searches(name)));
                outcome.reuse.push(reuse);
            }
        }
        outcome.files = self.apply(&artifacts, context.cwd())?;
        outcome.ok = outcome.files.iter().all(|it| it.written || it.found == Standing::Current);
        context.show(&outcome, Outcome::text)?;
        Ok(if outcome.ok { Exit::Success } else { Exit::Refused })
    }

    fn print_template(&self, name: &str, context: &Context) -> Result<Exit> {
        let text = self.language.unwrap_or_default().template(name);
        let text =
            text.ok_or_else(|| Usage(format!("no template is named {name}; try skill.md.j2")))?;
        context.show(&serde_json::json!({"template": text}), |_| text)?;
        Ok(Exit::Success)
    }

    fn generator(&self, cwd: &Path, root: &Path) -> Result<Generator> {
        let templates = self.templates.as_ref().map(|folder| cwd.join(folder));
        if let Some(folder) = &templates {
            ensure!(folder.is_dir(), Usage(format!("{} is not a folder", folder.display())));
        }
        let templates = templates.unwrap_or_else(|| root.join("chains/templates"));
        Ok(Generator { templates, language: self.language, scripts: self.scripts })
    }

    fn select(
        &self,
        inputs: &Inputs,
        root: &Path,
        cwd: &Path,
    ) -> Result<(Vec<Target>, Option<Adoption>)> {
        let Some(source) = &self.source else {
            let folders = generated_skills(root);
            ensure!(
                !folders.is_empty(),
                Usage("no skill was generated here; name a workflow".into())
            );
            let behind = |folder: PathBuf| Ok((Selection::behind(inputs, &folder)?, folder));
            return Ok((folders.into_iter().map(behind).collect::<Result<_>>()?, None));
        };
        let Selection { workflows, adoption } = match cwd.join(source) {
            path if path.is_file() => Selection::in_file(inputs, root, &path)?,
            _ => Selection::named(inputs, source)?,
        };
        let mut parents: Vec<_> = if let Some(dir) = &self.dir {
            vec![cwd.join(dir)]
        } else {
            let agents = self.agents.or(|agent| agent == Agent::Claude);
            agents.into_iter().map(|agent| shelf(root, agent)).collect()
        };
        parents.dedup();
        let fills_dir = self.dir.is_some() && workflows.len() == 1;
        let pairs = parents.iter().flat_map(|parent| workflows.iter().map(move |it| (it, parent)));
        let with_folder = |(workflow, parent): (&Workflow, &PathBuf)| {
            let folder = if fills_dir { parent.clone() } else { skill_folder(workflow, parent) };
            (workflow.clone(), folder)
        };
        Ok((pairs.map(with_folder).collect(), adoption))
    }

    /// The copy is config, so what loosens the rules by way of it is a person's to do.
    fn adopt(&self, adoption: Adoption) -> Result<Artifact> {
        let Adoption { copy, displaces, only_adds } = adoption;
        if self.check || copy.standing()? == Standing::Current {
            return Ok(copy);
        }
        ensure!(
            only_adds || surrounding_agent(&|name| env::var(name).ok()).is_none(),
            "this would change the project's rules; ask the user to run it in their own terminal"
        );
        if let Some(name) = displaces.filter(|_| !self.force) {
            bail!("this would change the workflow `{name}`; rename yours, or pass --force");
        }
        Ok(copy)
    }

    /// Writes nothing unless every file may be written.
    fn apply(&self, artifacts: &[Artifact], cwd: &Path) -> Result<Vec<File>> {
        let mut files = Vec::new();
        for artifact in artifacts {
            let path = artifact.path.strip_prefix(cwd).unwrap_or(&artifact.path).to_owned();
            let found =
                artifact.standing().with_context(|| format!("cannot read {}", path.display()))?;
            let objection = match found {
                Standing::Edited => Some("was edited after it was generated"),
                Standing::Foreign => Some("was not written by chainward"),
                Standing::Current | Standing::Missing | Standing::Stale => None,
            };
            if let Some(objection) = objection.filter(|_| !self.check && !self.force) {
                bail!("{} {objection}; pass --force to overwrite it", path.display());
            }
            files.push(File { path, found, written: !self.check && found != Standing::Current });
        }
        for (artifact, file) in artifacts.iter().zip(&files).filter(|(_, file)| file.written) {
            artifact.write().with_context(|| format!("cannot write {}", file.path.display()))?;
        }
        Ok(files)
    }
}

impl Outcome {
    fn text(&self) -> String {
        let mut lines = Vec::new();
        for File { path, found, written } in &self.files {
            let (tone, word) = match found {
                _ if *written => (Tone::Good, "wrote".to_owned()),
                Standing::Current => (Tone::Faint, found.to_string()),
                _ => (Tone::Bad, found.to_string()),
            };
            lines.push(format!("{:7} {}", tone.paint(word), path.display()));
        }
        for reuse in self.reuse.iter().filter(|reuse| !reuse.missing_skills.is_empty()) {
            lines.push(format!(
                "\n{} has {}% of its skills. Missing:",
                reuse.workflow, reuse.reuse_rate
            ));
            lines.extend(reuse.hints.iter().map(|(name, hint)| format!("  {name}: {hint}")));
        }
        if !self.searches.is_empty() {
            lines.push("\nTo find them:".to_owned());
            lines.extend(self.searches.iter().map(|search| format!("  {search}")));
        }
        if !self.ok {
            lines.push("Run this again without --check.".to_owned());
        }
        lines.join("\n")
    }
}
