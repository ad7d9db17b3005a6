use anyhow::Result;

use super::run_choice::RunChoice;
use super::{Context, Exit};

/// Give values to the variables that conditions read
///
/// They count as claimed. Measured variables and answers cannot be set.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chainward set review_result=pass")]
pub struct Args {
    /// `true`, `false` and whole numbers are read as such
    #[arg(required = true, value_name = "NAME=VALUE", value_parser = assignment)]
    values: Vec<(String, String)>,
    #[command(flatten)]
    run: RunChoice,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let project = context.project();
        let runs = project.runs(context.actor());
        context.show_briefing(&runs.set(self.run.id(), &self.values)?)
    }
}

pub fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let is_name =
        |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    let (name, value) =
        text.split_once('=').filter(|(name, _)| is_name(name)).ok_or("write it as NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}
