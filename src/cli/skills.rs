use anyhow::Result;
use chainward::generate::{search, web_searches};
use chainward_agents::Setup;
use chainward_checkout::SkillFile;
use chainward_engine::brief;
use serde_json::json;

use super::{Context, Exit, Tone};

/// How much of a description a line shows, in characters.
const DESCRIPTION_WIDTH: usize = 80;

/// List the installed skills, or those that meet a need
#[derive(clap::Args)]
#[command(
    visible_alias = "discover",
    after_help = "Examples:\n  chainward skills\n  chainward skills code review\n  \
                  chainward skills --web \"release notes\""
)]
pub struct Args {
    /// What you need a skill for
    need: Vec<String>,
    /// List what is installed; the default, except beside --web
    #[arg(long)]
    local: bool,
    /// Print the searches that find a published skill; uses no network
    #[arg(long, value_name = "NEED")]
    web: Option<String>,
    /// How to print
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let need = Some(self.need.join(" ")).filter(|need| !need.is_empty());
        let is_local = self.local || self.web.is_none() || need.is_some();
        let all = if is_local { context.project().skills().all() } else { Vec::new() };
        let found = need.as_ref().map_or_else(|| all.iter().collect(), |need| search(need, &all));
        let searches = self.web.as_deref().map(web_searches);

        if context.json || self.format == Format::Json {
            context.print_json(&match searches {
                Some(searches) => json!({"skills": found, "searches": searches}),
                None => json!(found),
            })?;
            return Ok(Exit::Success);
        }
        if !found.is_empty() {
            context.print(table(&found));
        } else if is_local {
            let none =
                if need.is_some() { "No installed skill fits" } else { "No skill is installed" };
            context.print(format!("{none}. `chainward skills --web NEED` shows where to look."));
        }
        for search in searches.iter().flatten() {
            context.print(search);
        }
        Ok(Exit::Success)
    }
}

fn table(skills: &[&SkillFile]) -> String {
    let agents = |skill: &SkillFile| {
        skill.agents.iter().copied().map(Setup::name).collect::<Vec<_>>().join(",")
    };
    let name_width = skills.iter().map(|it| it.name.chars().count()).max().unwrap_or(0);
    let agents_width = skills.iter().map(|it| agents(it).len()).max().unwrap_or(0);
    let line = |skill: &&SkillFile| {
        let line = format!(
            "{:name_width$}  {:7}  {:agents_width$}  {}",
            Tone::Strong.paint(&skill.name),
            Tone::Faint.paint(skill.scope.to_string()),
            Tone::Faint.paint(agents(skill)),
            brief(&skill.description, DESCRIPTION_WIDTH),
        );
        line.trim_end().to_owned()
    };
    skills.iter().map(line).collect::<Vec<_>>().join("\n")
}
