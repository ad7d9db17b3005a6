use anyhow::Result;
use chainward_formats::schema;

use super::{Context, Exit};

/// Print the JSON Schema of a config file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chainward schema > chainward.schema.json")]
pub struct Args {
    /// The format
    #[arg(default_value = "chainward")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// chainward.yaml
    Chainward,
    /// chain.yaml
    Chain,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let schema = match self.format {
            Format::Chainward => schema::native(),
            Format::Chain => schema::chain(),
        };
        context.show(&schema, |schema| format!("{schema:#}"))?;
        Ok(Exit::Success)
    }
}
